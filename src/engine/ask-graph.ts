/** Answers a question about callers, reach and tests, with no review. */
import { LRUCache } from "lru-cache";
import type { ChangeGraph } from "../code/graph/change-graph.ts";
import { unreadUsesOf } from "../code/graph/unread-uses.ts";
import type { GraphAnswer, GraphQuery } from "../contract/impact.ts";
import { Problem } from "../shared/problem.ts";
import { code, shortened } from "../shared/wording.ts";
import { type Change, ingest, type Submission } from "./ingest/change.ts";
import { Inquiry } from "./model-review/tools/inquiry.ts";
import { MaskedFiles } from "./model-review/tools/masked-files.ts";
import { lookUp, removals } from "./model-review/tools/symbol-tools.ts";
import { ToolError } from "./model-review/tools/tool.ts";
import { Writer } from "./model-review/tools/writer.ts";
import type { ReviewOptions } from "./options.ts";
import type { Services } from "./pipeline.ts";
import { preflight } from "./preflight.ts";
import { ProgressEmitter } from "./progress.ts";
import { RULES } from "./rules/index.ts";
import { callersIn, describeSymbol, symbolImpact } from "./synthesis/impact.ts";

async function about(
  query: { name: string; file: string },
  graph: ChangeGraph,
  change: Change,
  signal: AbortSignal,
): Promise<GraphAnswer> {
  const { snapshot } = change;
  const inquiry = new Inquiry(graph, new LRUCache({ max: 1 }), signal);
  const context = snapshot && {
    change,
    snapshot,
    graph,
    inquiry,
    files: new MaskedFiles(change),
    writer: new Writer(change),
  };
  const { symbol, notes } = context ? await lookUp(query, context) : { notes: [] };
  const changed = [
    ...(context ? removals(query, context) : []),
    ...[...graph.traced].filter(({ after }) => after && after === symbol),
  ];
  const symbols: GraphAnswer["symbols"] = changed.flatMap((one) => symbolImpact(one, graph, change));
  if (symbol && !symbols.some(({ change: how }) => how !== "removed")) {
    const callers = callersIn(await inquiry.uses(symbol));
    const reach = await inquiry.reach(symbol);
    const tests = reach.isUntested ? "untested" : reach.tests.length > 0 ? "tested" : "unknown";
    const unread = (await unreadUsesOf([symbol], graph.after.side.corpus)).get(symbol) ?? [];
    symbols.push(describeSymbol(symbol, { callers, reach, tests, unread, isTraced: true }, change.mask));
  }
  if (symbols.length > 0) return { symbols, notes };
  const detail = `The repository defines no ${code(shortened(query.name))}. It may come from a library, or be made at run time.`;
  throw new Problem("symbol_not_found", detail, 404);
}

/** With no symbol, it tells of all that the change alters. */
export async function askGraph(
  submission: Submission,
  { symbol, file = "" }: GraphQuery,
  options: ReviewOptions,
  services: Pick<Services, "assets" | "cache">,
  signal: AbortSignal,
): Promise<GraphAnswer> {
  const change = await ingest(submission, {
    language: null,
    rules: RULES,
    assets: services.assets,
    cache: services.cache,
  });
  const { graph, impact, gaps } = await preflight(change, options, services, new ProgressEmitter(undefined), signal, {
    files: submission.graphRoom,
  });
  if (!graph) throw new Problem("no_graph", gaps.map(({ text }) => text).join(" "));
  try {
    const answer = symbol
      ? await about({ name: symbol, file }, graph, change, signal)
      : { symbols: impact.symbols, notes: [] };
    const unseen = [...gaps, ...change.gaps].filter((one) => /^(callers-|snapshot-|graph-over)/.test(one.code));
    return { ...answer, notes: [...answer.notes, ...unseen.map(({ text }) => change.mask(`Not looked at: ${text}`))] };
  } catch (error) {
    throw error instanceof ToolError ? new Problem("invalid_field", error.message.replace(/ Use search.*/, "")) : error;
  } finally {
    await graph.loader.save();
  }
}
