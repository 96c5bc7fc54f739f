import type { Budget } from "../../shared/budget.ts";
import { byText } from "../../shared/collections.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import { type Edge, Edges, PRECISIONS } from "./edges.ts";
import { CONSTRUCTOR, Flag, type ImportFact, Use } from "./facts/facts.ts";
import type { CodeSymbol, GraphFile, Reference } from "./file.ts";
import type { Mentions } from "./mentions.ts";
import type { Project } from "./modules/project.ts";
import type { Meaning } from "./resolve/meaning.ts";
import { Resolver } from "./resolve/resolver.ts";
import type { RepositorySide } from "./side.ts";

// The other names that imports, re-exports and assignments give to a symbol.

/** A default export can be imported under any name, so its importers are found by its file's. */
function moduleWord({ path }: GraphFile): string {
  const stem = baseName(path).replace(/\.[^.]*$/, "");
  return stem === "index" ? baseName(folderOf(path)) || stem : stem;
}

function isThat(meaning: Meaning, subject: CodeSymbol): boolean {
  return meaning.is === "named" && meaning.symbols.includes(subject);
}

function importedAs(subject: CodeSymbol, known: ReadonlySet<string>, file: GraphFile, resolver: Resolver): string[] {
  const word = moduleWord(subject.file);
  const mayBeIt = ({ name, module, modifiers }: ImportFact): boolean =>
    name === "default" || name === "*"
      ? module !== null && (module.includes(word) || /^[./]+$/.test(module))
      : known.has(name ?? "") && (modifiers.includes("export") || resolver.systemOf(file).exportsImports);
  return file.facts.imports.flatMap((fact) => {
    const { alias } = fact;
    const isNew = alias !== null && alias !== "default" && !known.has(alias);
    return isNew && mayBeIt(fact) && isThat(resolver.imported(file, fact, "call"), subject) ? [alias] : [];
  });
}

/** `exports.other = name`, or `res.set = res.header = function …`. */
function assignedTo(subject: CodeSymbol, resolver: Resolver): string[] {
  const { file } = subject;
  return file.facts.definitions.flatMap(({ kind, name, flags, type }, number) => {
    const mayBeIt =
      kind === "variable" && flags & Flag.Public && name !== "default" && file.nameOfTerm(type) === subject.name;
    const other = mayBeIt ? file.symbol(number) : null;
    return other && isThat(resolver.valueOf({ is: "named", symbols: [other] }), subject) ? [name] : [];
  });
}

function learnSpellings(
  symbol: CodeSymbol,
  known: ReadonlySet<string>,
  files: readonly GraphFile[],
  resolver: Resolver,
): ReadonlySet<string> {
  const subject = symbol.kind === "constructor" ? symbol.parent : symbol;
  if (!subject || subject.parent?.isType || subject.definition.attachedTo !== undefined) return known;
  const isTop = !subject.parent || subject.parent.name === "default";
  const imported = isTop ? files.flatMap((file) => importedAs(subject, known, file, resolver)) : [];
  return new Set([...known, ...imported, ...assignedTo(subject, resolver)]);
}

const MAX_ALIAS_ROUNDS = 3;

/** The name by which code refers to a symbol: a constructor goes by its type's. */
export function spokenName(symbol: CodeSymbol): string {
  return symbol.kind === "constructor" ? (symbol.parent?.name ?? symbol.name) : symbol.name;
}

/** Who uses what, on one side of the change. It loads only the files that could hold the answer. */
export class CodeGraph {
  readonly side: RepositorySide;
  readonly resolver: Resolver;
  readonly edges: Edges;
  readonly mentions: Mentions;
  readonly #budget: Budget;
  readonly #uses = new Map<CodeSymbol, Edge[]>();
  readonly #spellings = new Map<CodeSymbol, ReadonlySet<string>>();

  constructor(
    side: RepositorySide,
    project: Project,
    moduleSystems: Resolver["moduleSystems"],
    mentions: Mentions,
    budget: Budget,
  ) {
    this.side = side;
    this.resolver = new Resolver(side, project, moduleSystems, budget);
    this.edges = new Edges(this.resolver);
    this.mentions = mentions;
    this.#budget = budget;
  }

  /** Runs synchronous look-ups, loading whatever files they turn out to need. */
  settle<T>(work: () => T): Promise<T> {
    return this.side.corpus.settle(work);
  }

  /** Every reference to the symbol, the most certain first. Undefined until `findUses` has been given it. */
  usesOf(symbol: CodeSymbol): readonly Edge[] | undefined {
    return this.#uses.get(symbol);
  }

  /** The names under which the symbol is used: its own, and those that imports give it. */
  spellingsOf(symbol: CodeSymbol): ReadonlySet<string> {
    return (
      this.#spellings.get(symbol) ??
      new Set([spokenName(symbol), ...this.resolver.systemOf(symbol.file).otherNamesOf(symbol)])
    );
  }

  /** The files that have to be read to know the symbol's uses. */
  async pathsFor(symbols: readonly CodeSymbol[]): Promise<Map<CodeSymbol, string[]>> {
    const wordsFor = (symbol: CodeSymbol): string[] => {
      if (this.#isConfined(symbol)) return [];
      const isDefault = symbol.has(Flag.Default) || (!symbol.parent && symbol.file.named("default").length > 0);
      const exportsDefault =
        isDefault || symbol.file.facts.imports.some(({ name, alias }) => name === symbol.name && alias === "default");
      return [...this.spellingsOf(symbol), ...(exportsDefault ? [moduleWord(symbol.file)] : [])];
    };
    const found = await this.mentions.of([...symbols.flatMap(wordsFor), ...symbols.flatMap(this.#wordsInTemplates)]);
    const { corpus } = this.side;
    const templatesNaming = (symbol: CodeSymbol): string[] =>
      this.#wordsInTemplates(symbol).flatMap((word) =>
        (found.get(word) ?? []).filter((path) => corpus.isTemplate(path)),
      );
    return new Map(
      symbols.map((symbol) => {
        if (this.#isConfined(symbol)) return [symbol, [symbol.file.path]];
        const paths = [
          symbol.file.path,
          ...this.side.replacedPaths,
          ...wordsFor(symbol).flatMap((word) => found.get(word) ?? []),
          ...templatesNaming(symbol),
        ];
        return [
          symbol,
          [...new Set(paths)].filter(
            (path) => this.side.has(path) && this.side.corpus.familyOf(path) === symbol.file.family,
          ),
        ];
      }),
    );
  }

  /** With `forReach`, one edge that rests on the name alone stands for all of them: reach only asks if there is any. */
  async findUses(all: readonly CodeSymbol[], { forReach = false } = {}): Promise<void> {
    let symbols = [...new Set(all)].filter((symbol) => !this.#uses.has(symbol));
    for (let round = 0; round < MAX_ALIAS_ROUNDS && symbols.length > 0; round++) {
      const paths = await this.pathsFor(symbols);
      await this.side.corpus.load([...new Set([...paths.values()].flat())]);
      const before = new Map(symbols.map((symbol) => [symbol, this.spellingsOf(symbol).size]));
      await this.settle(() => {
        for (const [symbol, where] of paths) {
          const uses = this.#usesIn(
            where.flatMap((path) => this.side.file(path) ?? []),
            symbol,
          );
          const firstByName = uses.findIndex(({ precision }) => precision === "name");
          this.#uses.set(symbol, forReach && firstByName !== -1 ? uses.slice(0, firstByName + 1) : uses);
        }
      });
      await this.#budget.yieldIfDue();
      // A barrel that passes it on under another name means more files to look in.
      symbols = symbols.filter((symbol) => this.spellingsOf(symbol).size > (before.get(symbol) ?? 0));
    }
  }

  /** The references in these files that could be to the symbol, going by their names. */
  candidatesIn(files: readonly GraphFile[], symbol: CodeSymbol): Reference[] {
    const spellings = this.spellingsOf(symbol);
    const everywhere = new Set([...spellings, ...(symbol.kind === "constructor" ? [CONSTRUCTOR, "new"] : [])]);
    const found: Reference[] = [];
    for (const file of files) {
      this.#budget.charge(file.facts.references.length >> 6);
      let names = everywhere;
      for (const { name, alias } of file.facts.imports)
        if (name !== null && alias !== null && spellings.has(name) && !names.has(alias))
          names = new Set(names).add(alias);
      for (const name of names) for (const reference of file.referencesTo(name)) found.push(reference);
    }
    return found;
  }

  #usesIn(files: readonly GraphFile[], symbol: CodeSymbol): Edge[] {
    this.#spellings.set(symbol, learnSpellings(symbol, this.spellingsOf(symbol), files, this.resolver));
    const edges = this.candidatesIn(files, symbol).flatMap((reference) => this.edges.to(reference, symbol) ?? []);
    const rank = ({ precision }: Edge): number => PRECISIONS.indexOf(precision);
    return edges.sort(
      (a, b) =>
        rank(a) - rank(b) ||
        byText(a.reference.file.path, b.reference.file.path) ||
        a.reference.line - b.reference.line,
    );
  }

  /** A template may call `getTotal` as `total`. */
  readonly #wordsInTemplates = ({ kind, name, file }: CodeSymbol): string[] => {
    const [, initial, rest] = (kind === "method" && /^(?:get|is|has)([A-Z])(\w*)$/.exec(name)) || [];
    return initial && this.side.corpus.hasTemplates(file.family) ? [initial.toLowerCase() + rest] : [];
  };

  /** Nothing outside its own file can name it. */
  #isConfined(symbol: CodeSymbol): boolean {
    const { parent, file } = symbol;
    if (symbol.kind === "handler" || symbol.name === "" || (symbol.kind !== "method" && parent?.isCallable))
      return true;
    if (!symbol.has(Flag.Private) || symbol.kind === "constructor") return false;
    if (parent) return this.resolver.systemOf(file).confinesPrivate || symbol.name.startsWith("#");
    // A top-level name can be exported further down.
    return !file.isScript && file.referencesTo(symbol.name).every(({ use }) => use !== Use.Import && use !== Use.Value);
  }
}
