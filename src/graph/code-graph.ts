import type { Budget } from "../core/budget.ts";
import { byText } from "../core/collections.ts";
import { baseName, folderOf } from "../core/paths.ts";
import { familyOf, familyOfPath } from "./corpus.ts";
import { type Edge, Edges, PRECISIONS } from "./edges.ts";
import { Flag, Use } from "./facts/facts.ts";
import type { CodeSymbol, GraphFile, Reference } from "./file.ts";
import type { Mentions } from "./mentions.ts";
import type { Project } from "./modules/project.ts";
import { Resolver } from "./resolve/resolver.ts";
import type { Side } from "./side.ts";

const MAX_ALIAS_ROUNDS = 3;

/** The name by which code refers to a symbol: a constructor goes by its type's. */
export function spokenName(symbol: CodeSymbol): string {
  return symbol.kind === "constructor" ? (symbol.parent?.name ?? symbol.name) : symbol.name;
}

/** A default export can be imported under any name, so its importers are found by its file's. */
function moduleWord({ path }: GraphFile): string {
  const stem = baseName(path).replace(/\.[^.]*$/, "");
  return stem === "index" ? baseName(folderOf(path)) || stem : stem;
}

/** Who uses what, on one side of the change. It loads only the files that could hold the answer. */
export class CodeGraph {
  readonly side: Side;
  readonly resolver: Resolver;
  readonly edges: Edges;
  readonly #mentions: Mentions;
  readonly #budget: Budget;
  readonly #uses = new Map<CodeSymbol, Edge[]>();
  readonly #spellings = new Map<CodeSymbol, Set<string>>();

  constructor(side: Side, project: Project, mentions: Mentions, budget: Budget) {
    this.side = side;
    this.resolver = new Resolver(side, project, budget);
    this.edges = new Edges(this.resolver);
    this.#mentions = mentions;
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
    return this.#spellings.get(symbol) ?? new Set([spokenName(symbol)]);
  }

  /** The files that have to be read to know the symbol's uses. */
  async pathsFor(symbols: readonly CodeSymbol[]): Promise<Map<CodeSymbol, string[]>> {
    const wordsFor = (symbol: CodeSymbol): string[] => {
      if (isConfined(symbol)) return [];
      const isDefault =
        symbol.has(Flag.Default) || (!symbol.parent && symbol.file.symbols().some((one) => one.name === "default"));
      const exportsDefault =
        isDefault || symbol.file.facts.imports.some(({ name, alias }) => name === symbol.name && alias === "default");
      return [...this.spellingsOf(symbol), ...(exportsDefault ? [moduleWord(symbol.file)] : [])];
    };
    const found = await this.#mentions.of(symbols.flatMap(wordsFor));
    return new Map(
      symbols.map((symbol) => {
        const paths = [
          symbol.file.path,
          ...this.side.replacedPaths,
          ...wordsFor(symbol).flatMap((word) => found.get(word) ?? []),
        ];
        return [
          symbol,
          [...new Set(paths)].filter(
            (path) =>
              this.side.has(path) &&
              familyOfPath(path) === familyOf(symbol.file.language) &&
              (!isConfined(symbol) || path === symbol.file.path),
          ),
        ];
      }),
    );
  }

  async findUses(all: readonly CodeSymbol[]): Promise<void> {
    let symbols = [...new Set(all)].filter((symbol) => !this.#uses.has(symbol));
    for (let round = 0; round < MAX_ALIAS_ROUNDS && symbols.length > 0; round++) {
      const paths = await this.pathsFor(symbols);
      await this.side.corpus.load([...new Set([...paths.values()].flat())]);
      const before = new Map(symbols.map((symbol) => [symbol, this.spellingsOf(symbol).size]));
      await this.settle(() => {
        for (const [symbol, where] of paths)
          this.#uses.set(
            symbol,
            this.#usesIn(
              where.flatMap((path) => this.side.file(path) ?? []),
              symbol,
            ),
          );
      });
      await this.#budget.breathe();
      // A barrel that passes it on under another name means more files to look in.
      symbols = symbols.filter((symbol) => this.spellingsOf(symbol).size > (before.get(symbol) ?? 0));
    }
  }

  /** The references in these files that could be to the symbol, going by their names. */
  candidatesIn(files: readonly GraphFile[], symbol: CodeSymbol): Reference[] {
    return files.flatMap((file) => {
      this.#budget.charge(file.facts.references.length >> 6);
      const spellings = this.spellingsOf(symbol);
      const local = file.facts.imports.flatMap(({ name, alias }) =>
        name !== null && alias !== null && spellings.has(name) ? [alias] : [],
      );
      return [
        ...new Set([
          ...spellings,
          ...local,
          ...(symbol.kind === "constructor" && file.language === "ruby" ? ["new"] : []),
        ]),
      ].flatMap((name) => file.referencesTo(name));
    });
  }

  #usesIn(files: readonly GraphFile[], symbol: CodeSymbol): Edge[] {
    if (familyOf(symbol.file.language) === "typescript" || symbol.kind !== "method")
      this.#learnSpellings(files, symbol);
    const edges = this.candidatesIn(files, symbol).flatMap((reference) => this.edges.to(reference, symbol) ?? []);
    const rank = ({ precision }: Edge): number => PRECISIONS.indexOf(precision);
    return edges.sort(
      (a, b) =>
        rank(a) - rank(b) ||
        byText(a.reference.file.path, b.reference.file.path) ||
        a.reference.line - b.reference.line,
    );
  }

  /** Notes the other names that imports and re-exports give to a top-level symbol. */
  #learnSpellings(files: readonly GraphFile[], symbol: CodeSymbol): void {
    const subject = symbol.kind === "constructor" ? symbol.parent : symbol;
    if (!subject || (subject.parent && subject.parent.name !== "default")) return;
    const spellings = new Set(this.spellingsOf(symbol));
    const word = moduleWord(subject.file);
    for (const file of files) {
      for (const fact of file.facts.imports) {
        const { name, alias, module } = fact;
        if (name === null || alias === null || alias === "default" || spellings.has(alias)) continue;
        const mayBeIt =
          name === "default" || name === "*"
            ? module?.includes(word) || /^[./]+$/.test(module ?? "")
            : spellings.has(name) && (fact.modifiers.includes("export") || file.language === "python");
        const meaning = mayBeIt ? this.resolver.imported(file, fact, "call") : null;
        if (meaning?.is === "named" && meaning.symbols.includes(subject)) spellings.add(alias);
      }
    }
    // CommonJS: `exports.other = name`.
    for (const other of subject.file.symbols()) {
      if (
        other.kind === "variable" &&
        other.name !== "default" &&
        subject.file.nameOfTerm(other.definition.type) === subject.name &&
        other.has(Flag.Public)
      ) {
        const value = this.resolver.valueOf({ is: "named", symbols: [other] });
        if (value.is === "named" && value.symbols.includes(subject)) spellings.add(other.name);
      }
    }
    this.#spellings.set(symbol, spellings);
  }
}

/** Nothing outside its own file can name it. */
function isConfined(symbol: CodeSymbol): boolean {
  const { parent, file } = symbol;
  if (symbol.kind === "handler" || (symbol.kind !== "method" && parent?.isCallable)) return true;
  if (!symbol.has(Flag.Private) || symbol.kind === "constructor") return false;
  // C# types come in parts, and a top-level name can be exported further down.
  if (parent) return file.language === "java" || symbol.name.startsWith("#");
  return (
    file.referencesTo(symbol.name).every(({ use }) => use !== Use.Import && use !== Use.Value) &&
    file.facts.imports.length > 0
  );
}
