/** Answers a question about callers, reach and tests, with no review. */
import { LRUCache } from "lru-cache";
import type { ChangeGraph } from "../code/graph/change-graph.ts";
import type { SymbolChange } from "../code/graph/changes.ts";
import type { CodeSymbol } from "../code/graph/file.ts";
import { unreadUsesOf } from "../code/graph/unread-uses.ts";
import type { GraphAnswer, GraphQuery, Impact } from "../contract/impact.ts";
import { Problem } from "../shared/problem.ts";
import { code, plural, shortened } from "../shared/wording.ts";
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

/** Of the symbols whose reach a review does not need. Each may take more files to be read. */
const MAX_FOLLOWED = 40;

/** What is gone has no reach, so its tests are those of the code that it breaks. */
async function testFilesOf(
  changes: readonly SymbolChange[],
  graph: ChangeGraph,
  inquiry: Inquiry,
  followed: Set<CodeSymbol>,
): Promise<string[]> {
  const broken = changes.flatMap((one) => graph.breaksOf(one)).map(({ reference }) => reference);
  const tests = broken.filter(({ file }) => file.isTest);
  const roots = new Set([...changes.map(({ after }) => after), ...broken.map(({ owner }) => owner)]);
  // A class counts as changed with any of its methods, which are the closer guide.
  const parents = new Set(changes.map(({ after }) => after?.parent));
  for (const root of roots) {
    if (!root || parents.has(root)) continue;
    // A helper of tests is run by the tests that use it.
    if (root.file.isTest) {
      const uses = graph.after.usesOf(root) ?? [];
      tests.push(
        ...uses.flatMap(({ reference, precision }) => (precision !== "name" && reference.file.isTest ? reference : [])),
      );
      continue;
    }
    const reach =
      graph.reachOf(root) ??
      (followed.add(root).size <= MAX_FOLLOWED ? await inquiry.reach(root).catch(unlessTooCommon) : null);
    tests.push(...(reach?.tests ?? []));
  }
  return [...new Set(tests.map(({ file }) => file.path))];
}

function unfollowed({ size }: Set<CodeSymbol>): string[] {
  return size > MAX_FOLLOWED
    ? [`More tests may be affected: ${plural(size - MAX_FOLLOWED, "symbol")} went untraced.`]
    : [];
}

function unlessTooCommon(error: unknown): null {
  if (error instanceof ToolError) return null;
  throw error;
}

/** To its callers, a symbol whose file has moved is gone from where it was. */
function leftBehind(moved: SymbolChange, graph: ChangeGraph, { mask }: Change): GraphAnswer["symbols"] {
  const breaks = graph.breaksOf(moved);
  if (moved.kind !== "moved" || !moved.before || breaks.length === 0) return [];
  const known = { callers: callersIn(breaks, breaks), reach: undefined, tests: undefined, unread: [], isTraced: true };
  return [{ ...describeSymbol(moved.before, known, mask), change: "removed" }];
}

async function aboutChange(impact: Impact, graph: ChangeGraph, change: Change, inquiry: Inquiry): Promise<GraphAnswer> {
  const symbols = [...impact.symbols, ...graph.changes.flatMap((one) => leftBehind(one, graph, change))];
  const tests = change.reviewed
    .filter(({ role, dialect, diff }) => role === "test" && dialect && diff.status !== "deleted")
    .map(({ path }) => path);
  const untraced: string[] = [];
  const followed = new Set<CodeSymbol>();
  for (const { path, role } of change.reviewed) {
    const reaching = await testFilesOf(graph.changesIn(path), graph, inquiry, followed);
    tests.push(...reaching);
    const isTold = tests.includes(path) || symbols.some(({ file, kind }) => file === path && kind !== "type");
    if (reaching.length === 0 && !isTold && role !== "documentation") untraced.push(path);
  }
  const notes =
    change.files.length === 0
      ? ["Nothing has changed. Name a `symbol`, or ask about another change."]
      : unfollowed(followed);
  return { symbols, test_files: [...new Set(tests)], untraced_files: untraced, notes };
}

async function about(
  query: { name: string; file: string },
  graph: ChangeGraph,
  change: Change,
  inquiry: Inquiry,
): Promise<GraphAnswer> {
  const { snapshot } = change;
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
  const symbols: GraphAnswer["symbols"] = changed.flatMap((one) => [
    ...symbolImpact(one, graph, change),
    ...leftBehind(one, graph, change),
  ]);
  const followed = new Set<CodeSymbol>();
  const testFiles = await testFilesOf(changed, graph, inquiry, followed);
  if (symbol && !symbols.some(({ change: how }) => how !== "removed")) {
    const callers = callersIn(await inquiry.uses(symbol));
    const reach = await inquiry.reach(symbol);
    testFiles.push(...reach.tests.map(({ file }) => file.path));
    const tests = reach.isUntested ? "untested" : reach.tests.length > 0 ? "tested" : "unknown";
    const unread = (await unreadUsesOf([symbol], graph.after.side.corpus)).get(symbol) ?? [];
    symbols.push(describeSymbol(symbol, { callers, reach, tests, unread, isTraced: true }, change.mask));
  }
  if (symbols.length > 0)
    return {
      symbols,
      test_files: [...new Set(testFiles)],
      untraced_files: [],
      notes: [...notes, ...unfollowed(followed)],
    };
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
    const inquiry = new Inquiry(graph, new LRUCache({ max: 1 }), signal);
    const answer = await (symbol
      ? about({ name: symbol, file }, graph, change, inquiry)
      : aboutChange(impact, graph, change, inquiry));
    const unseen = [...gaps, ...change.gaps].filter((one) => /^(callers-|snapshot-|graph-over)/.test(one.code));
    return { ...answer, notes: [...answer.notes, ...unseen.map(({ text }) => change.mask(`Not looked at: ${text}`))] };
  } catch (error) {
    throw error instanceof ToolError ? new Problem("invalid_field", error.message.replace(/ Use search.*/, "")) : error;
  } finally {
    await graph.loader.save();
  }
}
