import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import { type FileText, type NameTable, type Repository, wordPattern, wordSet } from "../../code/names/table.ts";
import { pathOf } from "../../code/syntax/truth.ts";
import { folderOf } from "../../shared/paths.ts";
import { scopesOf } from "./scopes.ts";
import { isBuiltIn, STANDARD_MODULES } from "./standard-library.ts";

const PYTHON_2 = wordSet(
  "basestring buffer cmp execfile file long raw_input reduce reload unichr unicode xrange StandardError",
);
/** What `gettext.install`, notebooks, Sphinx and profilers put in scope. */
const OFTEN_INJECTED = wordSet("_ ngettext display spark sc dbutils snakemake tags get_config profile");

/** Standard modules that their package does not load. */
const LOADED_APART =
  /^((urllib|http|xml|xmlrpc|concurrent|wsgiref|email\.mime)\.[\w.]+|importlib\.(util|metadata|resources|abc)|logging\.(config|handlers)|html\.(parser|entities)|unittest\.mock|ctypes\.(util|wintypes)|multiprocessing\.(pool|dummy))$/;

const WILDCARD = /\bfrom\s+(\.*)([\w.]*)\s+import\s*\*/g;
const MAX_WILDCARD_DEPTH = 3;

/** Only a module of the repository that never spells the name is sure not to give it. */
async function mayComeByWildcard(name: string, file: FileText, repository: Repository, depth = 0): Promise<boolean> {
  for (const [, dots = "", dotted = ""] of file.text.matchAll(WILDCARD)) {
    // The `future` package has a module of this name too, which gives only what is built in.
    if (!dots && dotted === "builtins") continue;
    if (!repository.isWhole || depth === MAX_WILDCARD_DEPTH || (!dots && STANDARD_MODULES.has(dotted))) return true;
    const folder = folderOf(file.path);
    const roots = dots ? [joinPath(folder, "../".repeat(dots.length - 1))] : [...foldersUp(folder)];
    const bases = roots.map((root) => joinPath(root, dotted.replaceAll(".", "/")));
    const path = bases
      .flatMap((base) => [joinPath(base, "__init__.py"), `${base}.py`])
      .find((one) => repository.has(one));
    // A package also gives the modules of its own that happen to be loaded.
    if (!path || path === file.path || [".py", "/"].some((end) => repository.has(joinPath(folderOf(path), name) + end)))
      return true;
    const text = await repository.read(path);
    if (
      new RegExp(`${wordPattern(name)}|\\b(globals|locals|vars|exec|setattr)\\(|sys\\.modules|__getattr__`).test(text)
    )
      return true;
    if (await mayComeByWildcard(name, { path, text }, repository, depth + 1)) return true;
  }
  return false;
}

/** From 3.14 on, all are. */
async function mayDeferAnnotations(repository: Repository): Promise<boolean> {
  const manifests = repository.paths.filter((path) => /(^|\/)(pyproject\.toml|\.python-version)$/.test(path));
  const texts = await Promise.all(manifests.map((path) => repository.read(path)));
  return !repository.isWhole || texts.some((text) => /^((requires-)?python *= *\W*)?3\.(1[4-9]|[2-9]\d)/m.test(text));
}

export const names: NameTable = {
  scopesOf,
  isBuiltIn: ({ name }) => isBuiltIn(name),
  async suspicionOf({ path, text, use, wasBound, elsewhere, nearest }, repository) {
    const { name } = use;
    if (await mayComeByWildcard(name, { path, text }, repository)) return "none";
    if (PYTHON_2.has(name) && /version_info|\bPY[23]\b|\bsix\b|\bpython2|^\s*print [^(]/m.test(text)) return "none";
    // Python 2 names what it catches after a comma.
    if (new RegExp(`^\\s*except [\\w.]+, ${name}:`, "m").test(text) && /^[a-z]/.test(name)) return "none";
    // A package's `__all__` may list its modules.
    const module = joinPath(folderOf(path), name);
    const mayBeModule = !repository.isWhole || repository.has(`${module}.py`) || repository.has(`${module}/`);
    if (use.role === "type" && path.endsWith("__init__.py") && mayBeModule && !/[A-Z]/.test(name)) return "none";
    // Loading a module of the package binds its name in the package.
    const isLoaded = new RegExp(`^\\s*(from|import) [\\w.]*\\.${name}\\b`, "m").test(text);
    if (path.endsWith("__init__.py") && mayBeModule && (isLoaded || use.scope.kind !== "file")) return "none";
    if (elsewhere?.isForTypes && use.role === "annotation" && (await mayDeferAnnotations(repository))) return "none";
    if (wasBound) return "strong";
    if (OFTEN_INJECTED.has(name)) return "if-imported";
    // A file that imports nothing may be a fragment, which other code runs with names of its own.
    if (!/^\s*(from|import) /m.test(text) && use.scope.kind === "file") return "none";
    const isPlain = elsewhere !== null || nearest !== null || STANDARD_MODULES.has(name);
    return isPlain || repository.isWhole ? "strong" : "if-imported";
  },
  supplies({ path, text }, { use, wasBound }) {
    const name = wordPattern(use.name);
    if (path.endsWith("__builtins__.pyi")) return true;
    // A loader may hang names on the modules that it loads.
    const injects = `\\b\\w*(?:module|mod|engine|plugin)(?:\\.${name} =|, *["']${name}["'],)`;
    if (!wasBound && path.endsWith(".py") && new RegExp(injects).test(text)) return true;
    const pattern = /\.pyi?$/.test(path)
      ? `builtins?_*(?:\\.|(?:\\.__dict__)?\\[["']|, *["'])${name}["'\\]]*\\s*[=,]`
      : `^\\s*(?:additional-)?builtins\\s*=[^=]*${name}`;
    return new RegExp(pattern, "m").test(text) || (use.name === "_" && /\bgettext\b[\s\S]*\.install\(/.test(text));
  },
  importOf: (name) => new RegExp(`^(?:from \\S+ )?import (?:.*[, ])?${name}(?! as |\\.).*`, "m"),
  async leftUnloaded({ module }, tree) {
    const loaded = tree.all("import").map((one) => one.module ?? "");
    const isLoaded = (one: string): boolean =>
      `${one}.`.startsWith(`${module}.`) || (one === "urllib.request" && /^urllib\.(parse|error)$/.test(module ?? ""));
    // Without its package the name is unbound, which is a finding of its own.
    const hasPackage = loaded.some((one) => one.split(".", 1).join() === module?.split(".", 1).join());
    if (!LOADED_APART.test(module ?? "") || loaded.some(isLoaded) || !hasPackage) return undefined;
    return tree.all("member").find((one) => pathOf(one) === module);
  },
  outcomeOf: ({ role }) =>
    role === "value"
      ? { text: "it raises `NameError`", isFatal: true }
      : role === "type"
        ? { text: "importing that name from this module fails", isFatal: true }
        : { text: "it raises `NameError`, unless annotations are deferred", isFatal: false },
  unset: { text: "it raises `UnboundLocalError`", isFatal: true },
  excuse: /#\s*(noqa(?!:)|noqa:.*\bF82|type:\s*ignore|pylint:.*(undefined|used-before|E060)|pyright:\s*ignore)/i,
};
