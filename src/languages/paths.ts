/**
 * What a path claims about its file. The names that all languages share are here, and each language adds its own.
 * A claim is not a role: `engine/ingest/roles` weighs it against the evidence.
 */
import { baseName, type FileRole, folderOf } from "../shared/paths.ts";
import { wordsOf } from "../shared/wording.ts";
import type { PathPatterns } from "./language.ts";

/** Whether any language's pattern of this kind fits the path. */
export type PathMatcher = (kind: keyof PathPatterns, path: string) => boolean;

export const UNREVIEWABLE = ["lock file", "vendored", "minified", "generated"] as const;
export type Unreviewable = (typeof UNREVIEWABLE)[number];

export interface Claim<Kind> {
  kind: Kind;
  /**
   * `certain`: a tool sees to it. `layout`: the folder is where projects keep such files. `usual`: such files are
   * often named so. `loose`: real code is named so just as often.
   */
  strength: "certain" | "layout" | "usual" | "loose";
  /** The folder that makes the claim; null if the file's own name does. */
  folder: string | null;
}

/** Whether a folder is the top of the repository or of a package in it. */
export type IsTop = (folder: string) => boolean;

export const isUsualTop: IsTop = (folder) => /^((packages|crates|libs|modules|gems)\/(@[^/]+\/)?[^/]+)?$/.test(folder);

const TOP_TEST_FOLDER = /^(tests?|spec|e2e|cypress|playwright|(unit|integration|e2e|runtime|functional)[-_]?tests?)$/i;
const RESERVED_TEST_FOLDER = /^(__(tests?|mocks|fixtures|snapshots)__|testdata)$/;
const TEST_FOLDER =
  /^(tests?|specs?|fixtures?|mocks|e2e|cypress|playwright|test[-_]?(data|utils?|helpers?|fixtures|support)|(unit|integration)[-_]?tests?)$/i;
const TEST_WORD = /^(tests?|testing|specs?)$/;
const TEST_FILE = /(^|[._-])(tests?|spec|e2e)\.\w+$/;
const TOP_EXAMPLE_FOLDER = /^(_?examples?|bench(es|marks?)?)$/i;
const EXAMPLE_FOLDER = /^(samples?|demos?|playground|tutorials?|docs?)$/i;
const EXAMPLE_FILE = /\.(stories|bench)\.\w+$/;
const SCRIPT_FOLDER = /^(tools?|bin|hack|build|ci|scripts?)$/;
const DOCUMENTATION = /\.(md|mdx|markdown|rst|txt|adoc|rdoc)$|(^|\/)(LICEN[CS]E|NOTICE|CHANGELOG|AUTHORS|README)$/i;
const BUILD_TEXT = /(^|\/)(requirements|constraints)([^/]*|\/[^/]+)\.txt$|CMakeLists\.txt$/;

export function isDocumentation(path: string): boolean {
  return DOCUMENTATION.test(path) && !BUILD_TEXT.test(path);
}

/** What the folders above a file claim, the outermost of each kind. */
interface FolderClaims {
  testRoot: Claim<FileRole> | null;
  exampleRoot: Claim<FileRole> | null;
  test: Claim<FileRole> | null;
  example: Claim<FileRole> | null;
  script: Claim<FileRole> | null;
  loose: Claim<FileRole> | null;
  vendor: string | null;
  output: string | null;
}

function claimsOfFolder(folder: string, matches: PathMatcher, isTop: IsTop): FolderClaims {
  const above =
    folder === "" ? [] : folder.split("/").map((name, at, names) => ({ name, parent: names.slice(0, at).join("/") }));
  type Fits = (name: string, parent: string) => boolean;
  const outermost = (fits: Fits): string | null => {
    const found = above.find(({ name, parent }) => fits(name, parent));
    return found ? (found.parent && `${found.parent}/`) + found.name : null;
  };
  const within = (kind: FileRole, strength: Claim<FileRole>["strength"], fits: Fits): Claim<FileRole> | null => {
    const found = outermost(fits);
    return found === null ? null : { kind, strength, folder: found };
  };
  const atTop =
    (pattern: RegExp): Fits =>
    (name, parent) =>
      pattern.test(name) && isTop(parent);
  const isTestRoot: Fits = (name, parent) =>
    RESERVED_TEST_FOLDER.test(name) ||
    atTop(TOP_TEST_FOLDER)(name, parent) ||
    matches("testFolder", `${parent}/${name}`);
  return {
    testRoot: within("test", "layout", isTestRoot),
    exampleRoot: within("example", "layout", atTop(TOP_EXAMPLE_FOLDER)),
    test: within("test", "usual", (name) => TEST_FOLDER.test(name)),
    example: within("example", "usual", atTop(EXAMPLE_FOLDER)),
    script: within(
      "script",
      "usual",
      (name, parent) => atTop(SCRIPT_FOLDER)(name, parent) || (parent === "" && name.startsWith(".")),
    ),
    loose:
      within("test", "loose", (name) => /test|spec/i.test(name) && TEST_WORD.test(wordsOf(name).at(-1) ?? "")) ??
      within("script", "loose", (name) => /^scripts?$/.test(name)),
    vendor: outermost(
      (name, parent) => VENDOR_FOLDER.test(name) || (LIBRARIES.test(name) && ASSET_FOLDER.test(parent)),
    ),
    output: outermost((name, parent) => name === "dist" && isTop(parent)),
  };
}

const MAX_FOLDERS_KEPT = 1000;
/** A repository has ten files for each folder, and each file is asked about several times. */
const knownFolders = new WeakMap<IsTop, { matches: PathMatcher; claims: Map<string, FolderClaims> }>();

function claimsAbove(path: string, matches: PathMatcher, isTop: IsTop): FolderClaims {
  let known = knownFolders.get(isTop);
  if (known?.matches !== matches || known.claims.size === MAX_FOLDERS_KEPT) {
    known = { matches, claims: new Map() };
    knownFolders.set(isTop, known);
  }
  const folder = folderOf(path);
  const found = known.claims.get(folder);
  if (found) return found;
  // A path may be a slice of a whole diff, which must not outlive its review.
  const own = JSON.parse(JSON.stringify(folder)) as string;
  const claims = claimsOfFolder(own, matches, isTop);
  known.claims.set(own, claims);
  return claims;
}

/** The strongest claim that the file is not ordinary code. */
export function roleClaimOf(path: string, matches: PathMatcher, isTop: IsTop): Claim<FileRole> | null {
  const named = (fits: boolean, kind: FileRole, strength: Claim<FileRole>["strength"]): Claim<FileRole> | null =>
    fits ? { kind, strength, folder: null } : null;
  if (matches("testOnly", path)) return named(true, "test", "certain");
  if (/^\.\w+\/workflows\/[^/]+\.ya?ml$/.test(path)) return named(true, "script", "certain");
  const isProse = isDocumentation(path);
  const above = claimsAbove(path, matches, isTop);
  // A framework serves these for where they lie, unless the whole application lies among tests or examples.
  if (matches("shipped", path) && !isProse) {
    const root = above.testRoot ?? above.exampleRoot;
    return root && matches("shipped", path.slice((root.folder ?? "").length + 1)) ? root : null;
  }
  return (
    above.testRoot ??
    named(matches("test", path), "test", "usual") ??
    above.test ??
    named(isProse, "documentation", "certain") ??
    above.exampleRoot ??
    above.example ??
    named(EXAMPLE_FILE.test(path), "example", "usual") ??
    above.script ??
    named(matches("script", path), "script", "usual") ??
    named(TEST_FILE.test(baseName(path)), "test", "loose") ??
    above.loose
  );
}

const LOCK_FILE = /\.lock(file)?$/;
/** Among assets, these hold copied libraries as often as the project's own code. */
const LIBRARIES = /(^|\/)(libs?|plugins)$/;
const VENDOR_FOLDER = /^(_?vendor(ed|s)?|third[_-]?party)$/;
/** A bundler puts a hash of the content into the name. */
const MINIFIED =
  /[.-]min\.(js|css|mjs)$|[.-](?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,32}(\.chunk)?\.(m?js|css)$|(^|\/)assets\/[^/]+-(?=\w*[A-Z]\w*[A-Z\d])\w{8}\.(js|css)$/;
const ASSET_FOLDER = /(^|\/)(static|public|assets|wwwroot)(\/|$)/;
const GENERATED = /\.(pb|pb\.gw|gen|generated)\.\w+$|(^|\/)__generated__\//;
const PERHAPS_GENERATED = /[_-](pb|generated|gen)\.\w+$|(^|\/)(generated|gen|dist|mocks)\//i;

/** The strongest claim that nobody wrote the file by hand for this project. */
export function originClaimOf(path: string, matches: PathMatcher, isTop: IsTop): Claim<Unreviewable> | null {
  const named = (kind: Unreviewable, strength: Claim<Unreviewable>["strength"]): Claim<Unreviewable> => ({
    kind,
    strength,
    folder: null,
  });
  if (LOCK_FILE.test(path) || matches("lockFile", path)) return named("lock file", "certain");
  if (matches("installed", path)) return named("vendored", "certain");
  // No program runs these.
  if (/\.snap$/.test(path)) return named("generated", "certain");
  if (/\.(js|css)\.map$/.test(path) || (path.endsWith(".css") && MINIFIED.test(path)))
    return named("minified", "certain");
  if (MINIFIED.test(path)) return named("minified", "usual");
  const { vendor, output } = claimsAbove(path, matches, isTop);
  if (vendor !== null) {
    const isUsual = isTop(folderOf(vendor)) || ASSET_FOLDER.test(vendor) || /party$|_vendor$|vendored$/.test(vendor);
    return {
      kind: "vendored",
      strength: isUsual && !vendor.endsWith("s") && !LIBRARIES.test(vendor) ? "usual" : "loose",
      folder: vendor,
    };
  }
  if (output !== null) return { kind: "generated", strength: "layout", folder: output };
  if (GENERATED.test(path) || matches("generated", path)) return named("generated", "usual");
  if (PERHAPS_GENERATED.test(path)) return named("generated", "loose");
  return ASSET_FOLDER.test(path) && matches("bundle", path) ? named("minified", "loose") : null;
}

export function isMigration(path: string, matches: PathMatcher): boolean {
  return (
    /(^|\/)((\w+_)?migrations?|migrate|alembic\/versions|flyway|liquibase)\//i.test(path) || matches("migration", path)
  );
}

/** Also languages that have no folder here. */
const PROGRAM_TEXT =
  /\.(?:[cm]?[jt]sx?|pyi?|rb|go|rs|java|kts?|scala|cs|php|swift|dart|[ch](?:pp)?|cc|exs?|lua|vue|svelte|tf)$/i;

/** Its strings are quoted, so a bare word in it is a name and not a value. */
export function isProgramText(path: string): boolean {
  return PROGRAM_TEXT.test(path);
}

const OTHER_CODE =
  /\.(c|h|cc|cpp|cxx|hh|hpp|m|mm|kts?|swift|scala|sc|dart|lua|pl|pm|cgi|r|jl|exs?|erl|hs|ml|clj[sc]?|groovy|gradle|fsx?|vbs?|zig|nim|sol|cr|elm|d|tcl|pas|f90|cob|asm|s|cu|coffee|pyw|pyx|inc|php\d|sh|bash|zsh|fish|psm?1|bat|cmd|awk|mk|cmake|nix|bzl|tf|hcl|bicep|ipynb|vue|svelte|astro|x?html?|erb|haml|slim|jspx?|as[pch]x?|cshtml|razor|ejs|hbs|pug|twig|liquid|njk|j2|jinja2?|tmpl|gohtml|templ|heex|ftl|vm|pls|pk[bs]|psql|cls|trigger)$|(^|\/)(Docker|Container|Make|Jenkins|Vagrant)file[^/]*$/i;
const DATA =
  /\.(json[c5l]?|ndjson|ya?ml|toml|xml|ini|cfg|conf|config|[ct]sv|s?css|less|sass|svg|env|properties|pot?|qss|qrc|ui|xlf|xliff|arb|resx|plist|xcstrings|strings(dict)?|xcconfig|xcscheme|pbxproj|entitlements|resolved|tsbuildinfo|pem|crt|key|pub|mod|sum|work|csproj|props|sln|tfvars|reg|log|patch|diff|map|snap|lock|example|sample|dist|golden|eml|webmanifest)$|(^|\/)\.[^/]*$/i;
const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|svgz?|psd|ai|eps|pdf|woff2?|tt[fc]|otf|eot|mp[34]|mov|webm|wav|ogg|flac|zip|t?gz|jar)$/i;

/** What an extension says of a file in none of the registry's languages. */
export function formatOf(path: string): "code" | "data" | "prose" | "media" | "unknown" {
  if (MEDIA.test(path)) return "media";
  if (OTHER_CODE.test(path)) return "code";
  if (isDocumentation(path)) return "prose";
  return DATA.test(path) || BUILD_TEXT.test(path) ? "data" : "unknown";
}
