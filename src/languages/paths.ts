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

/** The outermost folder whose name fits. */
function folderNamed(path: string, fits: (name: string, parent: string) => boolean): string | null {
  let parent = "";
  for (const name of path.split("/").slice(0, -1)) {
    const folder = parent === "" ? name : `${parent}/${name}`;
    if (fits(name, parent)) return folder;
    parent = folder;
  }
  return null;
}

const TOP_TEST_FOLDER = /^(tests?|spec|e2e|cypress|playwright|(unit|integration|e2e|runtime|functional)[-_]?tests?)$/i;
const RESERVED_TEST_FOLDER = /^(__(tests?|mocks|fixtures|snapshots)__|testdata)$/;
const TEST_FOLDER =
  /^(tests?|specs?|fixtures?|mocks|e2e|cypress|playwright|test[-_]?(data|utils?|helpers?|fixtures|support)|(unit|integration)[-_]?tests?)$/i;
const TEST_WORD = /^(tests?|specs?)$/;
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

/** The strongest claim that the file is not ordinary code. */
export function roleClaimOf(path: string, matches: PathMatcher, isTop: IsTop): Claim<FileRole> | null {
  type Found = Claim<FileRole> | null;
  const named = (fits: boolean, kind: FileRole, strength: Claim<FileRole>["strength"]): Found =>
    fits ? { kind, strength, folder: null } : null;
  const within = (
    kind: FileRole,
    strength: Claim<FileRole>["strength"],
    fits: Parameters<typeof folderNamed>[1],
  ): Found => {
    const folder = folderNamed(path, fits);
    return folder === null ? null : { kind, strength, folder };
  };
  const atTop = (pattern: RegExp) => (name: string, parent: string) => pattern.test(name) && isTop(parent);
  const isProse = isDocumentation(path);
  const isTestRoot = (name: string, parent: string): boolean =>
    RESERVED_TEST_FOLDER.test(name) ||
    atTop(TOP_TEST_FOLDER)(name, parent) ||
    matches("testFolder", `${parent}/${name}`);
  if (matches("testOnly", path)) return named(true, "test", "certain");
  if (/^\.\w+\/workflows\/[^/]+\.ya?ml$/.test(path)) return named(true, "script", "certain");
  const testRoot = within("test", "layout", isTestRoot);
  const exampleRoot = within("example", "layout", atTop(TOP_EXAMPLE_FOLDER));
  // A framework serves these for where they lie, unless the whole application lies among tests or examples.
  if (matches("shipped", path) && !isProse) {
    const root = testRoot ?? exampleRoot;
    return root && matches("shipped", path.slice((root.folder ?? "").length + 1)) ? root : null;
  }
  return (
    testRoot ??
    named(matches("test", path), "test", "usual") ??
    within("test", "usual", (name) => TEST_FOLDER.test(name)) ??
    named(isProse, "documentation", "certain") ??
    exampleRoot ??
    within("example", "usual", atTop(EXAMPLE_FOLDER)) ??
    named(EXAMPLE_FILE.test(path), "example", "usual") ??
    within(
      "script",
      "usual",
      (name, parent) => atTop(SCRIPT_FOLDER)(name, parent) || (parent === "" && name.startsWith(".")),
    ) ??
    named(matches("script", path), "script", "usual") ??
    named(TEST_FILE.test(baseName(path)), "test", "loose") ??
    within("test", "loose", (name) => TEST_WORD.test(wordsOf(name).at(-1) ?? "")) ??
    within("script", "loose", (name) => /^scripts?$/.test(name))
  );
}

const LOCK_FILE = /\.lock(file)?$/;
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
  const vendor = folderNamed(path, (name) => VENDOR_FOLDER.test(name));
  if (vendor !== null) {
    const isUsual = isTop(folderOf(vendor)) || ASSET_FOLDER.test(vendor) || /party$|_vendor$|vendored$/.test(vendor);
    return { kind: "vendored", strength: isUsual && !vendor.endsWith("s") ? "usual" : "loose", folder: vendor };
  }
  const output = folderNamed(path, (name, parent) => name === "dist" && isTop(parent));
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
  /\.(json[c5l]?|ndjson|ya?ml|toml|xml|ini|cfg|conf|config|[ct]sv|s?css|less|sass|svg|env|properties|pot?|xlf|resx|plist|pem|crt|key|pub|mod|sum|work|csproj|props|sln|tfvars|reg|log|patch|diff|map|snap|lock|example|sample|dist|golden|eml|webmanifest)$|(^|\/)\.[^/]*$/i;
const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|svgz?|psd|ai|eps|pdf|woff2?|tt[fc]|otf|eot|mp[34]|mov|webm|wav|ogg|flac|zip|t?gz|jar)$/i;

/** What an extension says of a file in none of the registry's languages. */
export function formatOf(path: string): "code" | "data" | "prose" | "media" | "unknown" {
  if (MEDIA.test(path)) return "media";
  if (OTHER_CODE.test(path)) return "code";
  if (isDocumentation(path)) return "prose";
  return DATA.test(path) || BUILD_TEXT.test(path) ? "data" : "unknown";
}
