import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { Use } from "../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "../../code/graph/file.ts";
import type { Call, Func } from "../../code/syntax/nodes.ts";
import { loadParser, Unparsable } from "../../code/syntax/parser.ts";
import { declaredName, simpleName } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import { dialectOf, registry } from "../../languages/index.ts";
import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { addTo } from "../../shared/collections.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";

/** For each changed file, in each direction. */
const MAX_FILES = 8;

const searched = new WeakSet<ChangeGraph>();

function calledNames({ files }: Change): string[] {
  const lines = files.flatMap((file) =>
    file.dialect && file.role === "source" && !file.skipped ? [...file.changedLines("new")] : [],
  );
  return lines.flatMap(([, text]) => text.match(/\b\w+(?=((\.|::|->)\w+)?\()/g) ?? []);
}

/** A node of another file. */
export interface Located<T> {
  path: string;
  source: Source;
  node: T;
}

/** The files on the other end of a changed file's calls. Each is parsed only if a value is followed into it. */
export class Neighbours {
  readonly #file: ChangedFile;
  readonly #graph: ChangeGraph;
  readonly #change: Change;
  /** By the name and line of a call in the changed file. */
  readonly #callees = new Map<string, { line: number; target: CodeSymbol }[]>();
  /** By the name of a changed function. */
  readonly #useCounts = new Map<string, number>();
  readonly #callers = new Map<string, Reference[]>();
  readonly #parsers = new Map<string, () => Source>();
  readonly #sources = new Map<string, Source | null>();

  private constructor(file: ChangedFile, graph: ChangeGraph, change: Change) {
    this.#file = file;
    this.#graph = graph;
    this.#change = change;
  }

  static async of(
    file: ChangedFile,
    graph: ChangeGraph,
    change: Change,
    assets: Assets,
    budget: Budget,
  ): Promise<Neighbours> {
    const neighbours = new Neighbours(file, graph, change);
    const own = graph.after.side.loaded(file.path);
    const changed = graph.changesIn(file.path).flatMap(({ after }) => (after?.isCallable ? [after] : []));
    const isChanged = ({ line }: Reference): boolean =>
      file.isAdded(line) || changed.some(({ definition }) => definition.first <= line && line <= definition.last);
    const calls = own ? [...own.references()].filter((one) => isCall(one) && isChanged(one)) : [];
    const edges = await graph.after.settle(() => calls.flatMap((call) => graph.after.edges.from(call)));
    const outward = edges.filter(
      ({ target, precision }) => precision === "resolved" && target.isCallable && target.file !== own && !target.isTest,
    );
    const inward = changed
      .flatMap((symbol) => graph.after.usesOf(symbol) ?? [])
      .filter(
        ({ reference, precision }) =>
          precision === "resolved" && isCall(reference) && reference.file !== own && reference.file.role === "source",
      );
    for (const symbol of graph.isWholeRepository ? changed : []) {
      const uses = graph.after
        .usesOf(symbol)
        ?.filter(({ reference: { file, use } }) => file !== own && file.role !== "test" && use !== Use.Import);
      neighbours.#useCounts.set(symbol.path, uses?.length ?? 0);
    }
    for (const { reference, target } of outward)
      addTo(neighbours.#callees, reference.file.nameOfTerm(reference.term), { line: reference.line, target });
    for (const { reference, target } of inward) addTo(neighbours.#callers, target.path, reference);

    const paths = [outward.map(({ target }) => target.file.path), inward.map(({ reference }) => reference.file.path)];
    for (const path of paths.flatMap((all) => [...new Set(all)].slice(0, MAX_FILES))) {
      const dialect = dialectOf(path);
      const text = await change.snapshot?.read(path);
      const parser = dialect && (await loadParser(assets, dialect));
      if (parser && text) neighbours.#parsers.set(path, () => parser.file(text, budget));
    }
    return neighbours;
  }

  /** Whether a call of this name in the changed file leads to another file. It parses nothing. */
  leaves(call: Call): boolean {
    return this.#callees.has(simpleName(call) ?? "");
  }

  /** The function that a call runs. On the old side lines differ, so there it goes by the name alone. */
  calleeOf(call: Call, source: Source): Located<Func> | null {
    const all = this.#callees.get(simpleName(call) ?? "") ?? [];
    const line = source.lineAt(call.callee.end - 1);
    const isOldSide = this.#file.lineAt(line)?.includes(simpleName(call) ?? "") !== true;
    const { target } = all.find((one) => one.line === line) ?? (isOldSide ? all[0] : undefined) ?? {};
    const other = target && this.#source(target.file.path);
    if (!target || !other) return null;
    const { line: declared } = target.definition;
    const node = other
      .all("function")
      .find(
        (func) => func.body && declaredName(func) === target.definition.name && other.linesOf(func).endLine >= declared,
      );
    return node ? { path: target.file.path, source: other, node } : null;
  }

  /** The calls in other files of a changed function, given its name after those of what holds it. */
  callersOf(symbol: string): Located<Call>[] {
    const references = [...this.#callers].flatMap(([path, all]) =>
      path === symbol || path.endsWith(`.${symbol}`) ? all : [],
    );
    return references.flatMap(({ file, line, term }) => {
      const source = this.#source(file.path);
      const name = file.nameOfTerm(term);
      const node = source
        ?.all("call")
        .find((call) => simpleName(call) === name && source.lineAt(call.callee.end - 1) === line);
      return source && node ? [{ path: file.path, source, node }] : [];
    });
  }

  /** Whether that many calls are every use of the function in other files, tests aside. */
  areAllCallers(symbol: string, count: number): boolean {
    return count > 0 && this.#useCounts.get(symbol) === count;
  }

  /** The other source files of its language that hold a name which the change calls, first those that name its receiver too. */
  async pathsNaming(name: string, receiver: string): Promise<string[]> {
    const { mentions, after } = this.#graph;
    // A search reads the whole repository, so the first one asks for all that any file may want.
    if (!searched.has(this.#graph)) {
      searched.add(this.#graph);
      await mentions.of(calledNames(this.#change));
    }
    const found = await mentions.of([name, receiver]);
    const likely = new Set(found.get(receiver));
    const paths = (found.get(name) ?? []).toSorted((a, b) => Number(likely.has(b)) - Number(likely.has(a)));
    const family = this.#file.dialect?.family;
    return paths.filter(
      (path) =>
        path !== this.#file.path && after.side.corpus.familyOf(path) === family && registry.roleOf(path) === "source",
    );
  }

  #source(path: string): Source | null {
    if (!this.#sources.has(path)) {
      try {
        this.#sources.set(path, this.#parsers.get(path)?.() ?? null);
      } catch (error) {
        if (!(error instanceof Unparsable)) throw error;
        this.#sources.set(path, null);
      }
    }
    return this.#sources.get(path) ?? null;
  }
}
