import type { ImportFact } from "../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../code/graph/file.ts";
import { foldersUp, joinPath } from "../../code/graph/modules/project.ts";
import type { NameResolver } from "../../code/graph/modules/system.ts";
import type { ImportChecker } from "../../code/names/imports.ts";
import { type Repository, wordPattern } from "../../code/names/table.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { STANDARD_MODULES } from "./standard-library.ts";

/** Modules that a build writes, or that each installation adds. */
const MADE_LATER = /(^|\.)(_?version|_\w+|\w+_pb2\w*|local_\w+|\w+_local|local|secrets?)$/;
/** A module that does this may have any name, and any module below it. */
const MAKES_NAMES =
  /\b(__path__|__getattr__|globals\(\)|locals\(\)|vars\(\)|sys\.modules|sys\.meta_path|(?<!\.)exec\(|declare_namespace)/;
const MAKES_MODULES = /__path__|sys\.meta_path|declare_namespace|sys\.modules\b(?!\[["']__main__|\.get\()/;
const MANIFEST =
  /(^|\/)(pyproject\.toml|Pipfile|setup\.(py|cfg)|environment\.ya?ml|([^/]*requirements[^/]*|requirements\/[^/]+)\.(txt|in))$/;
const ALSO_INSTALLS = /(^|\/)((uv|poetry|pdm|Pipfile)\.lock|tox\.ini|Dockerfile[^/]*)$/;
/** A module and its package need not share a name, so only these are judged: each with what its package's name holds. */
const KNOWN_PACKAGES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    `aiofiles aiohttp anthropic arrow bcrypt bleach boto3 cachetools celery chardet croniter cryptography django fastapi
    feedparser flask gevent httpx humanize jsonschema loguru lxml markdown matplotlib numpy openai openpyxl orjson pandas
    paramiko pendulum psutil psycopg psycopg2 pydantic pymongo pymysql pytz qrcode redis requests scipy selenium sqlalchemy
    stripe structlog sympy tabulate tenacity tiktoken toml tqdm ujson xmltodict yaml dateutil dotenv jwt`
      .split(/\s+/)
      .map((name) => [name, name]),
  ),
  PIL: "pillow",
  bs4: "soup",
  cv2: "opencv",
  sklearn: "scikit-learn",
  sentry_sdk: "sentry",
};
/** Packages whose own documentation has its users import another, which therefore comes with them for good. */
const COMES_WITH: Readonly<Record<string, RegExp>> = {
  pydantic: /\b(fastapi|sqlmodel|django-ninja)\b/,
  numpy: /\b(pandas|scipy|scikit-learn|opencv)\b/,
  sqlalchemy: /\b(sqlmodel|alembic)\b/,
};

const importOf = (top: string): RegExp => new RegExp(`^\\s*(from|import) ${top}\\b`, "m");

function filesFor(base: string): string[] {
  return [...["py", "pyi", "pyx", "so", "pyd", "c", "py.in"].map((extension) => `${base}.${extension}`), `${base}/`];
}

export class PythonImports implements ImportChecker {
  readonly #resolver: NameResolver;
  readonly #repository: Repository;

  constructor(resolver: NameResolver, repository: Repository) {
    this.#resolver = resolver;
    this.#repository = repository;
  }

  async targetsOf(file: GraphFile, fact: ImportFact): Promise<string[]> {
    const base = MADE_LATER.test(fact.module ?? "") ? null : await this.#baseOf(file, fact);
    if (base === null || base === "") return [];
    const isPackage = this.#isPackage(base);
    // `from . import name` needs a module of that name, unless the package defines it.
    const inner = isPackage && fact.name && fact.name !== "*" && !MADE_LATER.test(fact.name) ? fact.name : null;
    const init = inner === null ? "" : await this.#repository.read(joinPath(base, "__init__.py"));
    const needsModule =
      inner !== null && !init.includes(inner) && !init.includes("import *") && !MAKES_NAMES.test(init);
    return filesFor(needsModule ? joinPath(base, inner) : base);
  }

  async lackingModule(file: GraphFile, fact: ImportFact, isUnresolved: boolean): Promise<string | null> {
    const { name } = fact;
    const base = isUnresolved && name && name !== "*" && !name.startsWith("__") ? await this.#baseOf(file, fact) : null;
    if (base === null || name === null) return null;
    const path = [joinPath(base, "__init__.py"), `${base}.py`].find((one) => this.#repository.has(one));
    if (!path || filesFor(joinPath(base, name)).some((one) => this.#repository.has(one))) return null;
    if (path.endsWith("__init__.py") && MADE_LATER.test(name)) return null;
    const text = await this.#repository.read(path);
    const word = wordPattern(name);
    // Ways to bind a name that the graph does not record.
    const binds = `\\b(?:global|for|type)\\b[\\w, (]*${word}|\\bas ${word}|${word}[\\w, )]*(?::[^=\\n]*)?=(?!=)|^${word}:`;
    const isNested = new RegExp(`^\\s+(?:async )?(?:def|class) ${word}(?!\\((?:self|cls)\\b)`, "m").test(text);
    return MAKES_NAMES.test(text) || isNested || new RegExp(binds, "m").test(text) ? null : path;
  }

  async undeclared(file: GraphFile, { module }: ImportFact): Promise<{ name: string; manifest: string } | null> {
    const name = module?.split(".", 1).join() ?? "";
    const held = Object.hasOwn(KNOWN_PACKAGES, name) ? KNOWN_PACKAGES[name] : undefined;
    const { paths } = this.#repository;
    if (!held || paths.some((path) => baseName(path) === `${name}.py` || `/${path}`.endsWith(`/${name}/__init__.py`)))
      return null;
    const around = new Set(foldersUp(folderOf(file.path)));
    let manifest: string | undefined;
    for (const path of paths.filter((one) => MANIFEST.test(one) || ALSO_INSTALLS.test(one))) {
      const text = (await this.#repository.read(path)).toLowerCase();
      if (text.includes(held) || COMES_WITH[name]?.test(text) || (text === "" && ALSO_INSTALLS.test(path))) return null;
      const listsPackages = /\.(txt|in)$/.test(path) || /dependencies|install_requires|\[packages\]/.test(text);
      if (MANIFEST.test(path) && listsPackages && around.has(folderOf(path))) manifest ??= path;
    }
    // A script may list its own packages in a comment.
    const isOwnList = (await this.#repository.read(file.path)).includes("# /// script");
    return manifest && !isOwnList ? { name, manifest } : null;
  }

  #isPackage(base: string): boolean {
    return this.#repository.has(joinPath(base, "__init__.py"));
  }

  /** A package in a folder of recipes or fixtures only shares the name of the installed one. */
  #mayBeOnPath(folder: string, importer: GraphFile): boolean {
    const isProject = ["pyproject.toml", "setup.py", "setup.cfg"].some((one) =>
      this.#repository.has(joinPath(folder, one)),
    );
    return isProject || /^(src|lib)?$/.test(baseName(folder)) || importer.path.startsWith(`${folder}/`);
  }

  /** The path of an import's module without its extension, if it must lie in the repository. */
  async #baseOf(file: GraphFile, fact: ImportFact): Promise<string | null> {
    const [, dots = "", dotted = ""] = /^(\.*)(.*)$/s.exec(fact.module ?? "") ?? [];
    const [top = "", ...rest] = dotted.split(".");
    const base = dots
      ? joinPath(folderOf(file.path), `${"../".repeat(dots.length - 1)}${dotted.replaceAll(".", "/")}`)
      : this.#absolute(file, fact, top, rest);
    if (base === null && !dots && (await this.#lacksPackage(file, dotted))) return dotted.replaceAll(".", "/");
    if (base === null || base.startsWith("..")) return null;
    if (!dots && (await this.#wrapsNamesake(base, top))) return null;
    if (filesFor(base).some((path) => this.#repository.has(path))) return base;
    for (const folder of foldersUp(folderOf(base)))
      for (const path of [joinPath(folder, "__init__.py"), `${folder}.py`])
        if (MAKES_MODULES.test(await this.#repository.read(path))) return null;
    return base;
  }

  /** `from browser.views import …` for `app.browser.views`, in a file and a project that otherwise start at `app`. */
  async #lacksPackage(file: GraphFile, dotted: string): Promise<boolean> {
    const [top = "", ...rest] = dotted.split(".");
    const holdsIt = (folder: string): boolean =>
      this.#isPackage(folder) && this.#repository.has(joinPath(folder, `${dotted.replaceAll(".", "/")}.py`));
    // Beside the file it may be meant, if the file is run as a script.
    const home =
      rest.length > 0 && !STANDARD_MODULES.has(top) && [...foldersUp(folderOf(file.path))].slice(1).find(holdsIt);
    if (!home || !file.facts.imports.some(({ module }) => module?.startsWith(`${baseName(home)}.`))) return false;
    const reaches = importOf(top);
    const listed = new RegExp(`^[\\s"']*${top}\\s*([=<>~"']|$)`, "im");
    for await (const { path, text } of this.#repository.mentioning(top))
      if (
        path === file.path
          ? text.includes("sys.path")
          : reaches.test(text) || (MANIFEST.test(path) && listed.test(text))
      )
        return false;
    return true;
  }

  /** A module that imports its own name gets an installed package, and so do the files beside it. */
  async #wrapsNamesake(base: string, top: string): Promise<boolean> {
    const text = baseName(base) === top ? await this.#repository.read(`${base}.py`) : "";
    return importOf(top).test(text);
  }

  #absolute(file: GraphFile, fact: ImportFact, top: string, rest: string[]): string | null {
    const found = this.#resolver.systemOf(file).moduleOf(file, { ...fact, module: top, modifiers: [] });
    if (found.is !== "module" || STANDARD_MODULES.has(top)) return null;
    const root = found.module.key;
    // A folder without `__init__.py` yields to an installed package of its name, and a module to its own importer.
    const isOwn = rest.length === 0 ? found.module.paths.length > 0 : this.#isPackage(root);
    if (!isOwn || found.module.paths.includes(file.path) || !this.#mayBeOnPath(folderOf(root), file)) return null;
    // With a second module of that name, which one is meant depends on how the program is started.
    const twins = this.#repository.paths.filter(
      (path) => `/${path}`.endsWith(`/${top}/__init__.py`) || baseName(path) === `${top}.py`,
    );
    const tops = twins.map((path) => path.replace(/(\/__init__)?\.py$/, ""));
    const isRival = (path: string): boolean =>
      path !== root && !this.#repository.has(joinPath(folderOf(path), "__init__.py"));
    return tops.some(isRival) ? null : joinPath(root, rest.join("/"));
  }
}
