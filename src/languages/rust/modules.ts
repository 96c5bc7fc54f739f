import * as z from "zod";
import type { SearchScope } from "../../code/graph/corpus.ts";
import { Flag, type ImportFact, NONE } from "../../code/graph/facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../../code/graph/file.ts";
import { foldersUp, joinPath, optional } from "../../code/graph/modules/project.ts";
import { declaredAfter, ModuleSystem, moduleMeaning } from "../../code/graph/modules/system.ts";
import {
  firstFound,
  foreign,
  isFound,
  type Meaning,
  MISSING,
  type Module,
  named,
  UNKNOWN,
  type Want,
} from "../../code/graph/resolve/meaning.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { memberTable } from "./members.ts";

const CARGO_TOML = z.object({
  package: optional(z.object({ name: z.string(), publish: z.unknown().optional() })),
  lib: optional(z.object({ name: optional(z.string()), path: optional(z.string()) })),
});

const OWNS_FOLDER = /(^|\/)(mod|lib|main)\.rs$|(^|\/)(tests|examples|benches|bin)\/[^/]+\.rs$|(^|\/)build\.rs$/;

/** A module is a file or a `mod` block in one. Paths start at a crate, `self`, `super` or a name in scope. */
export class RustModules extends ModuleSystem {
  override readonly memberTable = memberTable;
  override readonly lexicalNamespaces = false;
  override readonly callsSkipFields = true;
  override readonly universalMethods =
    /^(clone|default|(try_)?(from|into)|fmt|to_string|to_owned|eq|ne|(partial_)?cmp|hash)$/;
  protected override readonly builtins =
    /^(drop|Some|None|Ok|Err|Box|Vec|String|Option|Result|Default|\w*Iterator|std|core|alloc|str|bool|char|[iuf](\d+|size)|\w+!)$/;
  readonly #asking = new Set<string>();
  readonly #crates = new Map(
    this.resolver.project
      .named(/^Cargo\.toml$/)
      .toReversed()
      .map((path) => {
        const manifest = this.resolver.project.manifest(CARGO_TOML, path);
        const name = (manifest?.lib?.name ?? manifest?.package?.name ?? "").replaceAll("-", "_");
        return [name, joinPath(folderOf(path), manifest?.lib?.path ?? "src/lib.rs")];
      }),
  );

  moduleOf(file: GraphFile, { module, scope }: ImportFact): Meaning {
    const [first = "", ...rest] = (module ?? "").replace(/^\./, "").split(".");
    const start = this.lookUp(file, file.symbol(scope), first, "type");
    if (!isFound(start)) return foreign(first);
    return rest.reduce(
      (meaning, part) => (meaning.is === "missing" ? meaning : this.resolver.member(meaning, part, "type", file)),
      start,
    );
  }

  override imported(file: GraphFile, fact: ImportFact, want: Want): Meaning {
    const module = this.moduleOf(file, fact);
    return module.is === "missing" ? module : super.imported(file, fact, want);
  }

  lookUp(file: GraphFile, scope: CodeSymbol | null, name: string, want: Want): Meaning {
    let block = scope;
    while (block && block.kind !== "namespace") block = block.parent;
    if (name.endsWith("!")) return this.#macro(file, name);
    if (name === "crate") return moduleMeaning(this.#module(this.#rootOf(file.path), null));
    const own = this.#module(file.path, block);
    if (name === "self" || name === "this") return moduleMeaning(own);
    const inFunction = scope && scope !== block ? file.facts.imports.filter((one) => one.scope === scope.number) : [];
    const meaning = firstFound([
      () => own.member(name, want),
      () =>
        this.#guarded(`${file.path}#${scope?.number}`, name, () =>
          firstFound(this.wildcardLookUps(file, name, want, inFunction)),
        ),
    ]);
    const crate = this.#crates.get(name);
    if (isFound(meaning)) return meaning;
    return crate && this.resolver.side.has(crate)
      ? moduleMeaning(this.#module(crate, null))
      : this.undeclared(name, meaning);
  }

  override namespace(symbol: CodeSymbol): Module {
    if (!symbol.has(Flag.Bodiless)) return this.#module(symbol.file.path, symbol);
    const { path } = symbol.file;
    const base = joinPath(
      OWNS_FOLDER.test(path) ? folderOf(path) : path.slice(0, -".rs".length),
      symbol.path.replaceAll(".", "/"),
    );
    return this.#module(this.resolver.side.has(`${base}.rs`) ? `${base}.rs` : `${base}/mod.rs`, null);
  }

  override attachmentScope(): SearchScope {
    return {
      key: "rust items",
      paths: this.resolver.side.corpus.ofFamily("rust"),
      mayDeclare: declaredAfter(/\b(fn|const)\s+$/),
    };
  }

  override implScope(): SearchScope {
    return {
      key: "rust impls",
      paths: this.resolver.side.corpus.ofFamily("rust"),
      mayDeclare: declaredAfter(/\bfor\s+[&\w:' ]*$/),
    };
  }

  isPublished(symbol: CodeSymbol): boolean {
    const root = this.#rootOf(symbol.file.path);
    const manifest = this.resolver.project.manifest(CARGO_TOML, this.resolver.project.nearest(root, /^Cargo\.toml$/));
    const item = symbol.parent?.kind === "impl" ? this.resolver.members.ownerOf(symbol) : symbol;
    if (
      !root.endsWith("lib.rs") ||
      !manifest?.package ||
      manifest.package.publish === false ||
      !symbol.has(Flag.Public) ||
      !item?.has(Flag.Public)
    )
      return false;
    const offered = this.#module(root, null).member(item.name, item.isType ? "type" : "call");
    return (offered.is === "named" && offered.symbols.includes(item)) || this.#isInPublicModule(item.file.path, root);
  }

  /** A macro is in scope by the order of `mod` lines, so its name alone is looked for: in the file, then in the crate. */
  #macro(file: GraphFile, name: string): Meaning {
    const { side } = this.resolver;
    const folder = folderOf(this.#rootOf(file.path));
    const paths = side.corpus.ofFamily("rust");
    // A search finds words, so it is given the name without its mark.
    side.corpus.probe(name.slice(0, -1), {
      key: "rust macros",
      paths,
      mayDeclare: declaredAfter(/\bmacro_rules!\s*$/),
    });
    const inCrate = side.definitions(name, "rust").filter((one) => one.file.path.startsWith(folder));
    return named(file.named(name), "call") ?? named(inCrate, "call") ?? foreign(name);
  }

  #isInPublicModule(path: string, root: string): boolean {
    if (path === root) return true;
    const parent = this.#parentOf(path);
    const name = baseName(path) === "mod.rs" ? baseName(folderOf(path)) : baseName(path).slice(0, -".rs".length);
    const declaration =
      parent === undefined ? undefined : this.resolver.side.file(parent)?.childrenNamed(null, name)[0];
    return parent !== undefined && declaration?.has(Flag.Public) === true && this.#isInPublicModule(parent, root);
  }

  #parentOf(path: string): string | undefined {
    if (/(^|\/)(lib|main)\.rs$/.test(path)) return undefined;
    const folder = baseName(path) === "mod.rs" ? folderOf(folderOf(path)) : folderOf(path);
    const guesses = [
      ...["mod.rs", "lib.rs", "main.rs", "tests.rs"].map((name) => joinPath(folder, name)),
      `${folder}.rs`,
    ];
    return guesses.find((guess) => guess !== path && this.resolver.side.has(guess));
  }

  #rootOf(path: string): string {
    if (/(^|\/)(lib|main)\.rs$|(^|\/)bin\/[^/]+\.rs$/.test(path)) return path;
    const manifest = folderOf(this.resolver.project.nearest(path, /^Cargo\.toml$/) ?? "");
    const folders = [...foldersUp(folderOf(path))].filter((folder) => folder.length >= manifest.length);
    const guesses = folders.flatMap((folder) =>
      ["lib.rs", "main.rs", ...(baseName(folder) === "tests" ? ["tests.rs"] : [])].map((name) =>
        joinPath(folder, name),
      ),
    );
    return guesses.find((guess) => this.resolver.side.has(guess)) ?? path;
  }

  #module(path: string, block: CodeSymbol | null): Module {
    const key = `${path}#${block?.number ?? NONE}`;
    const member = (name: string, want: Want): Meaning => {
      const file = this.resolver.side.file(path);
      if (name === "super") {
        const parent = block ? path : this.#parentOf(path);
        return parent === undefined ? UNKNOWN : moduleMeaning(this.#module(parent, block?.parent ?? null));
      }
      if (!file) return this.resolver.side.has(path) ? UNKNOWN : MISSING;
      const items = file.childrenNamed(block, name);
      // A module and a function may share a name.
      const others = named(
        items.filter(({ kind }) => kind !== "namespace"),
        want,
      );
      const inner = want === "call" && others ? undefined : items.find(({ kind }) => kind === "namespace");
      const own = inner ? moduleMeaning(this.namespace(inner)) : others;
      const facts = file.facts.imports.filter(({ scope }) => scope === (block?.number ?? NONE));
      const byName = facts
        .filter(({ alias }) => alias === name)
        .map((fact) => () => this.resolver.imported(file, fact, want));
      return (
        own ?? this.#guarded(key, name, () => firstFound([...byName, ...this.wildcardLookUps(file, name, want, facts)]))
      );
    };
    return { key, paths: [], member };
  }

  /** Modules import from each other in circles, and a `use` is itself a path through them. */
  #guarded(key: string, name: string, lookUp: () => Meaning): Meaning {
    const asked = `${key} ${name}`;
    if (this.#asking.has(asked) || this.#asking.size > 8) return MISSING;
    this.#asking.add(asked);
    try {
      return lookUp();
    } finally {
      this.#asking.delete(asked);
    }
  }
}
