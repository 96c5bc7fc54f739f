import type { LRUCache } from "lru-cache";
import type { ChangeGraph } from "../../../code/graph/change-graph.ts";
import { CodeGraph } from "../../../code/graph/code-graph.ts";
import { Corpus } from "../../../code/graph/corpus.ts";
import type { Edge } from "../../../code/graph/edges.ts";
import type { CodeSymbol, GraphFile } from "../../../code/graph/file.ts";
import type { WantedFile } from "../../../code/graph/loader.ts";
import { Mentions } from "../../../code/graph/mentions.ts";
import { explore, type Reach, reachOf } from "../../../code/graph/reach.ts";
import { RepositorySide } from "../../../code/graph/side.ts";
import { provenUntested } from "../../../code/graph/untested.ts";
import { Budget } from "../../../shared/budget.ts";
import { byText, sum } from "../../../shared/collections.ts";
import { bareName } from "../../../shared/wording.ts";
import { ToolError } from "./tool.ts";
import { rankOf } from "./writer.ts";

/** The most source that the focused scope reads for one name. */
const DEFINITION_BYTES = 1_000_000;
const USES_BYTES = 5_000_000;
/** For resolving names. It is not taken from the graph's budget, which the rules need. */
const BUDGET_MS = 10_000;
const DECLARING = /\b(class|interface|type|struct|enum|trait|module|record|func|function|def|fn|const|let|var)\b/;

/** A corpus with nothing loaded, which borrows the facts that are already in memory. */
function emptyCorpus({ after, loader }: ChangeGraph, facts: LRUCache<string, GraphFile>): Corpus {
  async function load(wanted: readonly WantedFile[]): Promise<GraphFile[]> {
    const files = new Map(wanted.map(({ path }) => [path, after.side.loaded(path) ?? facts.get(path)]));
    for (const file of await loader.load(wanted.filter(({ path }) => !files.get(path)))) {
      files.set(file.path, file);
      facts.set(file.path, file);
    }
    return [...files.values()].filter((file) => file !== undefined);
  }
  return new Corpus(after.side.corpus.repository, after.side.corpus.kinds, { load });
}

/**
 * One question to the graph. What a graph answers depends on what it has loaded and traced, so each question gets a
 * graph of its own: no answer depends on an earlier one, and none changes what the rules see.
 */
export class Inquiry {
  readonly #shared: ChangeGraph;
  readonly #graph: CodeGraph;
  readonly #mentions: Mentions;

  constructor(shared: ChangeGraph, facts: LRUCache<string, GraphFile>, signal: AbortSignal) {
    const { side, resolver } = shared.after;
    const corpus = shared.scope === "whole" ? side.corpus : emptyCorpus(shared, facts);
    this.#shared = shared;
    this.#mentions = new Mentions(corpus);
    this.#graph = new CodeGraph(
      new RepositorySide(corpus),
      resolver.project,
      resolver.moduleSystems,
      this.#mentions,
      new Budget(BUDGET_MS, signal),
    );
  }

  /** The definitions of a simple name in one file or, for "", in all. */
  async definitions(name: string, file: string): Promise<{ symbols: CodeSymbol[]; isComplete: boolean }> {
    const { corpus } = this.#graph.side;
    const mentioning = corpus.isWhole ? [] : file ? [file] : ((await this.#mentions.of([name])).get(name) ?? []);
    const paths =
      file || this.#bytesOf(mentioning) <= DEFINITION_BYTES ? mentioning : await this.#likeliest(mentioning, name);
    await corpus.load(paths);
    const declarers = corpus.declarers(name).filter(({ path }) => file === "" || path === file);
    return { symbols: declarers.flatMap((one) => one.named(name)), isComplete: paths.length === mentioning.length };
  }

  async uses(symbol: CodeSymbol): Promise<readonly Edge[]> {
    const isTraced = [...this.#shared.traced].some(({ after }) => after === symbol);
    if (!isTraced) await this.#trace(symbol);
    return (isTraced ? this.#shared.after : this.#graph).usesOf(symbol) ?? [];
  }

  async reach(symbol: CodeSymbol): Promise<Reach & { isUntested: boolean }> {
    const [shared, graph] = [this.#shared, this.#graph];
    const known = shared.reachOf(symbol);
    if (known && (known.complete || (await this.#isTooCommon(symbol))))
      return { ...known, isUntested: shared.testStatusOf(symbol) === "untested" };
    await this.#trace(symbol);
    await explore(graph, [symbol], shared.scope === "whole");
    const reach = await graph.settle(() => reachOf(graph, symbol));
    if (!shared.isWholeRepository) return { ...reach, isUntested: false };
    const untested = await provenUntested(new Map([[symbol, reach]]), graph, this.#mentions);
    return { ...reach, isUntested: untested.has(symbol) };
  }

  async #trace(symbol: CodeSymbol): Promise<void> {
    if (await this.#isTooCommon(symbol))
      throw new ToolError("That name is in too many files to trace. Use search, with `under` set to a folder.");
    await this.#graph.findUses([symbol]);
  }

  async #isTooCommon(symbol: CodeSymbol): Promise<boolean> {
    if (this.#shared.scope === "whole") return false;
    return this.#bytesOf((await this.#graph.pathsFor([symbol])).get(symbol) ?? []) > USES_BYTES;
  }

  #bytesOf(paths: readonly string[]): number {
    return sum(paths, (path) => this.#graph.side.corpus.repository.size(path) ?? 0);
  }

  /** As many files as may be read, starting with those where a line looks like the name's declaration. */
  async #likeliest(paths: readonly string[], name: string): Promise<string[]> {
    const word = bareName(name).replace(/[^\p{L}\p{N}_]/gu, ".");
    const declaration = new RegExp(
      `${DECLARING.source} (\\(.{1,80}\\) )?${word}\\b|^[ \\t]+([\\w<>]+ ){0,4}${word}\\(.{0,200}[{(]\\r?$`,
      "mu",
    );
    const ranked: Array<{ path: string; isUnlikely: number; rank: number }> = [];
    for (const path of paths) {
      const text = (await this.#graph.side.corpus.repository.read(path)) ?? "";
      ranked.push({ path, isUnlikely: Number(!declaration.test(text)), rank: rankOf(path) });
    }
    let left = DEFINITION_BYTES;
    return ranked
      .sort((a, b) => a.isUnlikely - b.isUnlikely || a.rank - b.rank || byText(a.path, b.path))
      .map(({ path }) => path)
      .filter((path) => {
        const isAffordable = left > 0;
        left -= this.#bytesOf([path]);
        return isAffordable;
      });
  }
}
