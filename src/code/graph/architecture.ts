import { DirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { stronglyConnectedComponents } from "graphology-components";
import betweenness from "graphology-metrics/centrality/betweenness.js";
import type { Budget } from "../../shared/budget.ts";
import { byText, groupBy } from "../../shared/collections.ts";
import { folderOf } from "../../shared/paths.ts";
import type { CodeGraph } from "./code-graph.ts";
import { type CodeSymbol, type GraphFile, isCall } from "./file.ts";
import { loadedBy } from "./imports.ts";

/** In fewer files than this everything is close to everything, and a bridge or a surprise means nothing. */
const MIN_FILES = 20;
/** Betweenness takes files × edges steps. */
const MAX_BETWEENNESS_WORK = 60_000_000;
const BRIDGE_SHARE = 0.05;
const FILES_BETWEEN_CLEARINGS = 100;

export interface Hub {
  symbol: CodeSymbol;
  /** The functions outside tests that call it directly. */
  callers: number;
  /** A test calls it or something that reaches it. */
  isTested: boolean;
}

export interface Community {
  /** The folder that most of its files are in. */
  name: string;
  /** Its most used file. */
  centre: string;
  files: string[];
}

export interface Coupling {
  from: string;
  to: string;
}

/** The shape of the whole repository, tests aside. Each query is worked out when it is first asked. */
export class Architecture {
  readonly #graph: CodeGraph;
  /** Which file uses which. */
  readonly #uses = new DirectedGraph();
  readonly #callees = new Map<CodeSymbol, Set<CodeSymbol>>();
  readonly #calledByTests = new Set<CodeSymbol>();
  #communities: Map<string, Community> | undefined;
  #bridges: string[] | undefined;
  #hubs: Hub[] | undefined;

  private constructor(graph: CodeGraph) {
    this.#graph = graph;
  }

  /** Hubs need `addTests` as well. */
  static async of(graph: CodeGraph, budget: Budget): Promise<Architecture> {
    const architecture = new Architecture(graph);
    await architecture.#addAll(
      architecture.#files().filter((file) => !file.isTest),
      budget,
    );
    return architecture;
  }

  /** Test files hold most of a repository's calls, and tell only which hubs are tested. */
  async addTests(budget: Budget): Promise<Architecture> {
    await this.#addAll(
      this.#files().filter((file) => file.isTest),
      budget,
    );
    return this;
  }

  async #addAll(files: readonly GraphFile[], budget: Budget): Promise<void> {
    for (const [at, file] of files.entries()) {
      this.#add(file);
      // Remembered answers for every file at once would not fit in memory.
      if (at % FILES_BETWEEN_CLEARINGS === 0) this.#graph.resolver.forget();
      await budget.yieldIfDue();
    }
  }

  /** The most called functions first. */
  hubs(count: number): Hub[] {
    this.#hubs ??= this.#allHubs();
    return this.#hubs.slice(0, count);
  }

  #allHubs(): Hub[] {
    const callers = new Map<CodeSymbol, number>();
    for (const callees of this.#callees.values())
      for (const callee of callees) callers.set(callee, (callers.get(callee) ?? 0) + 1);
    const tested = new Set(this.#calledByTests);
    for (const symbol of tested) for (const callee of this.#callees.get(symbol) ?? []) tested.add(callee);
    const hubs = [...callers].filter(([symbol, total]) => total > 1 && symbol.isCallable).sort(([, a], [, b]) => b - a);
    return hubs.map(([symbol, total]) => ({ symbol, callers: total, isTested: tested.has(symbol) }));
  }

  /** Hubs that no call from a test leads to. A test may still run one in a way that the graph cannot see. */
  untestedHubs(count: number): Hub[] {
    return this.hubs(count * 10)
      .filter(({ isTested }) => !isTested)
      .slice(0, count);
  }

  largeFunctions(count: number): CodeSymbol[] {
    const length = ({ definition }: CodeSymbol): number => definition.last - definition.first;
    const functions = this.#files().flatMap((file) =>
      isProduct(file) ? file.symbols().filter((one) => one.isCallable && !one.isTest && length(one) >= 60) : [],
    );
    return functions.sort((a, b) => length(b) - length(a)).slice(0, count);
  }

  /** Groups of files that use each other more than they use the rest, the largest first. */
  communities(): Community[] {
    return [...new Set(this.#communityByFile().values())]
      .filter(({ files }) => files.length > 1)
      .sort((a, b) => b.files.length - a.files.length);
  }

  /** The files that most paths between communities pass through, the most first. */
  bridges(): string[] {
    const uses = this.#uses;
    if (!this.#bridges) {
      const isFeasible = uses.order >= MIN_FILES && uses.order * uses.size <= MAX_BETWEENNESS_WORK;
      const scores = Object.entries(isFeasible ? betweenness(uses, { getEdgeWeight: null }) : {});
      const joins = (path: string): boolean =>
        new Set(uses.neighbors(path).map((other) => this.#communityByFile().get(other))).size > 1;
      const ranked = scores.filter(([path, score]) => score > 0 && joins(path)).sort(([, a], [, b]) => b - a);
      this.#bridges = ranked.slice(0, Math.ceil(uses.order * BRIDGE_SHARE)).map(([path]) => path);
    }
    return this.#bridges;
  }

  /** Sets of files that load each other, in languages where that matters. */
  cycles(): string[][] {
    const loads = new DirectedGraph();
    for (const file of this.#files().filter(isProduct)) {
      for (const { path } of loadedBy(this.#graph, file)) if (path !== file.path) loads.mergeEdge(file.path, path);
    }
    return stronglyConnectedComponents(loads)
      .filter(({ length }) => length > 1)
      .map((files) => files.sort(byText))
      .sort((a, b) => b.length - a.length);
  }

  /** Uses that run against the grain: the only one from a folder to another that itself leans heavily on the first. */
  surprisingCouplings(): Coupling[] {
    if (this.#uses.order < MIN_FILES) return [];
    const all = this.#uses.mapEdges((_edge, _attributes, from, to) => ({ from, to }));
    const between = groupBy(all, ({ from, to }) => `${folderOf(from)}\n${folderOf(to)}`);
    return [...between.values()].flatMap((couplings) => {
      const [{ from, to } = { from: "", to: "" }] = couplings;
      const [source, target] = [folderOf(from), folderOf(to)];
      const isNested =
        `${source}/`.startsWith(`${target}/`) ||
        `${target}/`.startsWith(`${source}/`) ||
        source === "" ||
        target === "";
      const back = between.get(`${target}\n${source}`)?.length ?? 0;
      return !isNested && back >= 5 && new Set(couplings.map((one) => one.from)).size === 1 ? couplings : [];
    });
  }

  #files(): GraphFile[] {
    const { side } = this.#graph;
    return side.corpus.paths.flatMap((path) => side.loaded(path) ?? []);
  }

  #add(file: GraphFile): void {
    const used = new Set<GraphFile>();
    for (const reference of file.references()) {
      const { owner } = reference;
      const inTest = file.isTest || owner?.isTest;
      if (inTest ? !isCall(reference) : !isProduct(file)) continue;
      for (const { target } of this.#graph.edges.from(reference)) {
        if (inTest) this.#calledByTests.add(target);
        if (inTest || !isProduct(target.file)) continue;
        used.add(target.file);
        if (owner && owner !== target && isCall(reference))
          this.#callees.set(owner, (this.#callees.get(owner) ?? new Set<CodeSymbol>()).add(target));
      }
    }
    if (isProduct(file)) this.#uses.mergeNode(file.path);
    for (const other of used) if (other !== file) this.#uses.mergeEdge(file.path, other.path);
  }

  #communityByFile(): Map<string, Community> {
    if (!this.#communities) {
      // Without the random walk, the same repository always gives the same communities.
      const numbers = Object.entries(
        this.#uses.size > 0 ? louvain(this.#uses, { randomWalk: false, getEdgeWeight: null }) : {},
      );
      const groups = [...groupBy(numbers, ([, number]) => number).values()].map((entries) =>
        entries.map(([path]) => path).sort(byText),
      );
      this.#communities = new Map(
        groups.flatMap((files) => {
          const [[name] = ["."]] = [...groupBy(files, folderOf)].sort(([, a], [, b]) => b.length - a.length);
          const [centre = ""] = files.toSorted((a, b) => this.#uses.inDegree(b) - this.#uses.inDegree(a));
          const community = { name: name || ".", centre, files };
          return files.map((path) => [path, community] as const);
        }),
      );
    }
    return this.#communities;
  }
}

function isProduct({ role }: GraphFile): boolean {
  return role === "source";
}
