import type { SymbolChange } from "../../../code/graph/changes.ts";
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import { statementsOf } from "../../../code/syntax/shapes.ts";
import { descendants } from "../../../code/syntax/walk.ts";
import { isMigration } from "../../../languages/index.ts";
import { namesCriticalFlow } from "../../../shared/paths.ts";
import { code, listed } from "../../../shared/wording.ts";
import { declarationOf } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit } from "../rule.ts";

/** It decides or computes something, and does not only store a value or hand it on. */
function hasLogic({ definition }: CodeSymbol, { parsed }: GraphContext): boolean {
  const [source] = parsed.sources("new");
  const func = source
    ?.all("function")
    .find((one) => source.linesOf(one).endLine === definition.last && source.lineAt(one.start) >= definition.first);
  const body = func?.body;
  if (!body) return false;
  const computes = (["if", "loop", "switch", "try", "binary", "template"] as const).some(
    (kind) => descendants(body, kind).length > 0,
  );
  const onlyStores = statementsOf(body).every(
    (one) =>
      (one.kind === "assign" && one.target.kind === "member") ||
      (one.kind === "jump" ? one.value : one)?.kind === "name",
  );
  // `Builder::from(paths).build()` hands on as much as one call does.
  const steps = descendants(body, "call").filter((call) => statementsOf(body).length > 1 || call.args.length > 0);
  return computes || (!onlyStores && steps.length > 1);
}

function changesLogic({ before, symbol, renamed }: SymbolChange, context: GraphContext): boolean {
  return symbol.definition.shape?.[0] !== (before ?? renamed)?.definition.shape?.[0] && hasLogic(symbol, context);
}

export const untestedChange: GraphRule = {
  id: "untested-change",
  summary: "A function's logic changes, and the graph proves that no test reaches it, directly or through its callers.",
  severity: "High",
  confidence: 85,
  effort: "S",
  source: "graph:tests",
  cleanCode: "T1",
  reports: ["untested", "critical-flow"],
  async checkGraph(context) {
    const { graph, file } = context;
    // A migration is found by its folder and run by its tool, in tests too.
    if (isMigration(file.path)) return [];
    const untested = graph
      .changesIn(file.path)
      .filter(
        (change) =>
          change.after &&
          graph.testStatusOf(change.after) === "untested" &&
          changesLogic(change, context) &&
          !graph.isMovedBody(change.after),
      );
    return untested.flatMap((change): LineHit[] => {
      const { symbol } = change;
      const callers = graph.reachOf(symbol)?.callers ?? [];
      // A test of the changed caller would cover it, and with no caller a private function is dead, not untested.
      const isCovered = callers.some(
        (caller) =>
          untested.some((other) => other.symbol === caller) && !graph.reachOf(caller)?.callers.includes(symbol),
      );
      if (isCovered || (callers.length === 0 && !symbol.has(Flag.Public))) return [];
      const { line, evidence } = declarationOf(change, file);
      const route =
        callers.length > 0
          ? `or its callers (${listed(
              callers.map(({ path }) => code(path)),
              3,
            )})`
          : "and nothing else in the repository does";
      return [
        {
          line,
          symbol: symbol.path,
          title: `No test reaches ${code(symbol.path)}`,
          detail: `${code(symbol.path)} is ${change.kind === "added" ? "new" : "changed"}, and no test calls or names it ${route}. A mistake in it would pass the test suite.`,
          check: `Make ${code(symbol.name)} throw, and run the tests.`,
          severity: namesCriticalFlow(`${file.path} ${symbol.path}`) ? "High" : "Medium",
          evidence: [evidence],
        },
      ];
    });
  },
};
