import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import type { Candidate } from "../candidate.ts";
import { NOTHING_KNOWN, type Surroundings } from "./calibrate.ts";

/** What the graph knows about the innermost changed function that a candidate is in. */
export async function surroundingsOf({ file, line }: Candidate, graph: ChangeGraph | null): Promise<Surroundings> {
  const holders = graph
    ?.changesIn(file)
    .flatMap(({ after }) =>
      after?.isCallable && after.definition.first <= line && line <= after.definition.last ? [after] : [],
    );
  const [symbol] = holders?.sort((a, b) => b.definition.first - a.definition.first) ?? [];
  if (!graph || !symbol) return NOTHING_KNOWN;
  const reach = graph.reachOf(symbol);
  // A bridge is a file; a function counts as on it when other files reach it.
  const isShared = reach?.callers.some((caller) => caller.file !== symbol.file) ?? false;
  return {
    ...NOTHING_KNOWN,
    radius: reach?.callers.length ?? 0,
    isBridge: isShared && (await graph.isBridge(file)),
    isUntested: graph.testStatusOf(symbol) === "untested",
  };
}
