/** What a path says about its file. The names that all languages share are here, and each language adds its own. */
import type { FileRole } from "../shared/paths.ts";
import { wordsOf } from "../shared/wording.ts";
import type { PathPatterns } from "./language.ts";

/** Whether any language's pattern of this kind fits the path. */
export type PathMatcher = (kind: keyof PathPatterns, path: string) => boolean;

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|__fixtures__|__snapshots__|specs?|testdata|test[-_]?(data|utils?|helpers?|fixtures|support)|fixtures?|mocks|e2e|cypress|playwright|[\w.-]+[-_.](tests?|specs?)|\w*(Unit|Integration)Tests?|[a-z]+Test)\//i;
const TEST_FILE = /[._-](test|spec|e2e|test-d)\.\w+$/;
const EXAMPLE =
  /(^|\/)(_?examples?|samples?|demos?|bench(es|marks?)?|playground|tutorials?)\/|\.(stories|bench)\.\w+$/i;
const SCRIPT = /^(tools?|bin|hack|build|ci|extras?|\.\w+)\/|(^|\/)scripts?\//;
const DOCUMENTATION = /\.(md|mdx|markdown|rst|txt|adoc|rdoc)$|(^|\/)(LICEN[CS]E|NOTICE|CHANGELOG|AUTHORS|README)$/i;

export function roleOf(path: string, matches: PathMatcher): FileRole {
  // `com/example/` and `com/acme/demo/` are Java packages, not folders of examples.
  const outsidePackages = path.replace(/(^|\/)(src\/\w+\/(java|kotlin)|com|org)\/.*\//, "$1$2/");
  if (TEST_FILE.test(path) || matches("test", path) || isInTestFolder(outsidePackages)) return "test";
  if (DOCUMENTATION.test(path) && !/(^|\/)(requirements|constraints)([^/]*|\/[^/]+)\.txt$|CMakeLists\.txt$/.test(path))
    return "documentation";
  if (EXAMPLE.test(outsidePackages) || /^docs?\//.test(path)) return "example";
  return SCRIPT.test(outsidePackages) || matches("script", outsidePackages) ? "script" : "source";
}

function isInTestFolder(path: string): boolean {
  const folder = TEST_FOLDER.exec(path)?.[2];
  // The pattern ignores case, so `latest` and `contest` need telling from `androidTest`.
  return (
    folder !== undefined &&
    wordsOf(folder).some((word) => /^(test|spec|fixture|mock|snapshot|cypress|playwright|e$)/.test(word))
  );
}

const LOCK_FILE = /\.lock(file)?$/;
const VENDORED = /(^|\/)(node_modules|bower_components|third[_-]party|site-packages|\.yarn)\/|^(\w+\/)?vendor(ed)?\//;
/** A bundler puts a hash of the content into the name. */
const MINIFIED =
  /[.-]min\.(js|css|mjs)$|\.(js|css)\.map$|[.-](?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,32}(\.chunk)?\.(m?js|css)$|(^|\/)assets\/[^/]+-(?=\w*[A-Z]\w*[A-Z\d])\w{8}\.(js|css)$/;
const GENERATED =
  /\.(pb|pb\.gw|gen|generated|g|[dD]esigner)\.\w+$|_(pb2|pb2_grpc|pb|generated|gen)\.\w+$|\.snap$|(^|\/)(__generated__|generated|dist)\//;

export type Unreviewable = "lock file" | "vendored" | "minified" | "generated";

/** Why nobody would review a file of this name by hand. */
export function unreviewableByName(path: string, matches: PathMatcher): Unreviewable | null {
  if (LOCK_FILE.test(path) || matches("lockFile", path)) return "lock file";
  if (VENDORED.test(path)) return "vendored";
  if (MINIFIED.test(path)) return "minified";
  return GENERATED.test(path) ? "generated" : null;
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
