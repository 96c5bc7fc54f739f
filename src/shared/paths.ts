import { wordsOf } from "./wording.ts";

/** What a file is for, which decides how strictly it is judged. */
export type FileRole = "source" | "test" | "example" | "script" | "documentation";

const TEST_FOLDER =
  /(^|\/)(tests?|__tests__|__mocks__|__fixtures__|__snapshots__|specs?|testdata|test[-_]?(data|utils?|helpers?|fixtures|support)|fixtures?|mocks|e2e|cypress|playwright|[\w.-]+[-_.](tests?|specs?)|\w*(Unit|Integration)Tests?|[a-z]+Test)\//i;
const TEST_FILE =
  /(^|\/)(test_[^/]*\.py|tests?\.(py|rs)|conftest\.py|[^/]*([._-](test|spec|e2e|test-d)\.\w+|[a-z\d](Tests?|IT|Spec)\.(java|cs|php)))$/;
const EXAMPLE =
  /(^|\/)(_?examples?|samples?|demos?|bench(es|marks?)?|playground|tutorials?)\/|\.(stories|bench)\.\w+$/i;
const SCRIPT =
  /^(tools?|bin|hack|build|ci|extras?|\.\w+)\/|(^|\/)(scripts?\/|(setup|noxfile|fabfile)\.py$|build\.rs$|Rakefile$|gulpfile\.\w+$)|\.rake$|^[^/]*\.config\.[cm]?[jt]s$/;
const DOCUMENTATION = /\.(md|mdx|markdown|rst|txt|adoc|rdoc)$|(^|\/)(LICEN[CS]E|NOTICE|CHANGELOG|AUTHORS|README)$/i;

export function roleOf(path: string): FileRole {
  // `com/example/` and `com/acme/demo/` are Java packages, not folders of examples.
  const outsidePackages = path.replace(/(^|\/)(src\/\w+\/(java|kotlin)|com|org)\/.*\//, "$1$2/");
  if (TEST_FILE.test(path) || isInTestFolder(outsidePackages)) return "test";
  if (DOCUMENTATION.test(path) && !/(^|\/)(requirements|constraints)([^/]*|\/[^/]+)\.txt$|CMakeLists\.txt$/.test(path))
    return "documentation";
  if (EXAMPLE.test(outsidePackages) || /^docs?\//.test(path)) return "example";
  return SCRIPT.test(outsidePackages) ? "script" : "source";
}

function isInTestFolder(path: string): boolean {
  const folder = TEST_FOLDER.exec(path)?.[2];
  // The pattern ignores case, so `latest` and `contest` need telling from `androidTest`.
  return (
    folder !== undefined &&
    wordsOf(folder).some((word) => /^(test|spec|fixture|mock|snapshot|cypress|playwright|e$)/.test(word))
  );
}

const LOCK_FILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go\.(work\.)?sum|packages\.lock\.json|[^/]*\.lock(file)?)$/;
const VENDORED = /(^|\/)(node_modules|bower_components|third[_-]party|site-packages|\.yarn)\/|^(\w+\/)?vendor(ed)?\//;
/** A bundler puts a hash of the content into the name. */
const MINIFIED =
  /[.-]min\.(js|css|mjs)$|\.(js|css)\.map$|[.-](?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,32}(\.chunk)?\.(m?js|css)$|(^|\/)assets\/[^/]+-(?=\w*[A-Z]\w*[A-Z\d])\w{8}\.(js|css)$/;
const GENERATED =
  /\.(pb|pb\.gw|gen|generated|g|[dD]esigner)\.\w+$|_(pb2|pb2_grpc|pb|generated|gen)\.\w+$|\.snap$|(^|\/)(__generated__|generated|dist)\//;

export type Unreviewable = "lock file" | "vendored" | "minified" | "generated";

/** Why nobody would review a file of this name by hand. */
export function unreviewableByName(path: string): Unreviewable | null {
  if (LOCK_FILE.test(path)) return "lock file";
  if (VENDORED.test(path)) return "vendored";
  if (MINIFIED.test(path)) return "minified";
  return GENERATED.test(path) ? "generated" : null;
}

export function isMigration(path: string): boolean {
  return /(^|\/)((\w+_)?migrations?|migrate|alembic\/versions|flyway|liquibase)\/|(^|\/)V\d[\d._]*__[^/]*\.sql$/i.test(
    path,
  );
}

const CRITICAL_WORDS = new Set(
  "auth authn authz authentication authorization authorisation authenticate authorize oauth payment payments billing admin secret secrets crypto".split(
    " ",
  ),
);

/** A path or a symbol names authentication, money, administration or secrets, as a whole word. */
export function namesCriticalFlow(text: string): boolean {
  return wordsOf(text).some((word) => CRITICAL_WORDS.has(word));
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
