import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag, type ImportFact } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { joinPath } from "../../code/graph/modules/project.ts";
import { declaredAfter, ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
import {
  firstFound,
  foreign,
  isFound,
  type Meaning,
  MISSING,
  type Module,
  named,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { folderOf } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";

const mayDeclare = declaredAfter(/(\b(func|type|var|const)|[),])\s+$|\n\s*$/);

/** A package is a folder, and a module's path comes from its `go.mod`. */
export class GoModules extends ModuleSystem {
  override readonly memberTable = memberTable;
  override readonly cycles = "error";
  override readonly outsideStaysOutside = true;
  override readonly inheritance = "embedding";
  protected override readonly builtins =
    /^(append|cap|clear|close|copy|delete|len|make|max|min|new|panic|print|println|recover|any|bool|byte|error|rune|string|u?int\d*|uintptr|float\d+)$/;
  readonly #roots = this.resolver.project
    .named(/^go\.mod$/)
    .map((path) => ({
      folder: folderOf(path),
      prefix: /^module\s+"?([^\s"]+)/m.exec(this.resolver.project.text(path) ?? "")?.[1] ?? "",
    }))
    .sort((a, b) => b.prefix.length - a.prefix.length);

  moduleOf(_file: GraphFile, { module }: ImportFact): Meaning {
    const folder = this.#folderOf(module ?? "");
    return folder === undefined ? foreign("") : moduleMeaning(this.#package(folder, null));
  }

  lookUp(file: GraphFile, _scope: CodeSymbol | null, name: string, want: Want): Meaning {
    const own = this.#package(folderOf(file.path), file.facts.package);
    const meaning = firstFound([() => own.member(name, want), ...this.wildcardLookUps(file, name, want)]);
    if (isFound(meaning)) return meaning;
    // A package's name need not be that of its folder.
    for (const fact of want === "call"
      ? []
      : file.facts.imports.filter(({ modifiers }) => modifiers.includes("implicit"))) {
      const [path] = this.importedPaths(file, fact);
      if (path && !this.builtins.test(name) && this.resolver.side.file(path)?.facts.package === name)
        return this.moduleOf(file, fact);
    }
    return this.undeclared(name, meaning);
  }

  override attachmentScope(type: CodeSymbol): SearchScope {
    return this.#scope(folderOf(type.file.path));
  }

  isPublished(symbol: CodeSymbol): boolean {
    const { path, facts } = symbol.file;
    const isImportable = facts.package !== "main" && !/(^|\/)(internal|cmd)\//.test(path);
    const isLibrary = this.#roots.some(
      ({ folder, prefix }) =>
        prefix.includes(".") && !this.resolver.side.has(joinPath(folder, "main.go")) && path.startsWith(folder),
    );
    return (
      isImportable &&
      isLibrary &&
      symbol.path.split(".").every((part) => /^\p{Lu}/u.test(part)) &&
      symbol.has(Flag.Public)
    );
  }

  #folderOf(module: string): string | undefined {
    const root = this.#roots.find(({ prefix }) => prefix !== "" && `${module}/`.startsWith(`${prefix}/`));
    if (root) return joinPath(root.folder, module.slice(root.prefix.length));
    if (this.#roots.length > 0 || !module.includes("/")) return undefined;
    // With no go.mod among the files, the longest tail of the path that is a folder of theirs.
    const parts = module.split("/");
    return parts
      .slice(1)
      .map((_, at) => parts.slice(at + 1).join("/"))
      .find((tail) => this.resolver.side.inFolder(tail).length > 0);
  }

  #scope(folder: string): SearchScope {
    return {
      key: `package ${folder}`,
      paths: this.resolver.side.inFolder(folder).filter((path) => path.endsWith(".go")),
      mayDeclare,
    };
  }

  /** From outside, `own` is null and the package's test files are not part of it. */
  #package(folder: string, own: string | null): Module {
    const scope = this.#scope(folder);
    const member = (name: string, want: Want): Meaning => {
      const belongs = ({ file, parent, kind }: CodeSymbol): boolean =>
        !parent &&
        kind !== "method" &&
        folderOf(file.path) === folder &&
        (own === null ? !file.facts.package.endsWith("_test") : file.facts.package === own);
      return named(this.resolver.side.definitions(name, "go", scope).filter(belongs), want) ?? MISSING;
    };
    return { key: folder, paths: scope.paths.filter((path) => !path.endsWith("_test.go")), member };
  }
}
