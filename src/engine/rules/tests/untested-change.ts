import type { SymbolChange } from "../../../code/graph/changes.ts";
import { Flag } from "../../../code/graph/facts/facts.ts";
import type { CodeSymbol } from "../../../code/graph/file.ts";
import { descendants, statementsOf } from "../../../code/syntax/shapes.ts";
import { isMigration } from "../../../languages/index.ts";
import { namesCriticalFlow } from "../../../shared/paths.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { declarationOf } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit, Merit } from "../rule.ts";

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

/** A mistake in a function that this many others reach is felt well beyond its file. */
const MANY_CALLERS = 10;

const NEW_TEST =
  /^\s*((async )?def test_|func Test\w+\(|(it|test)(\.each\b.*)?[( ]["'`]|@(Parameterized)?Test\b|\[(Fact|Theory|Test)\b|#\[(\w+::)?test\b|public function test)/;

const reachedByNewTest: Merit = {
  rank: 1,
  inFunction({ after }, { graph, change }) {
    const test = graph.reachOf(after)?.tests.find(({ file, line }) => change.file(file.path)?.isAdded(line));
    if (!test) return null;
    return `${code(after.path)} is reached by a test that the change adds or updates, at ${code(`${test.file.path}:${test.line}`)} (T1)`;
  },
};

const newTests: Merit = {
  rank: 5,
  *inFile({ file }) {
    if (file.role !== "test" && !file.traits.inlineTestModule) return;
    const testsOn = (side: "old" | "new"): number[] =>
      [...file.changedLines(side)].flatMap(([line, text]) => (NEW_TEST.test(text) ? [line] : []));
    const lines = testsOn("new");
    const more = lines.length - testsOn("old").length;
    if (more > 0) yield { line: lines[0] ?? 1, text: `The change brings ${plural(more, "new test")} (T1)` };
  },
};

export const untestedChange: GraphRule = {
  id: "untested-change",
  summary: "A function's logic changes, and the graph proves that no test reaches it, directly or through its callers.",
  severity: "High",
  confidence: 85,
  effort: "S",
  oncePerChange: true,
  praises: [reachedByNewTest, newTests],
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
      // A method or an old function that nothing calls is found by a library or by reflection, in tests too.
      if (callers.length === 0 && (symbol.kind === "method" || change.kind !== "added")) return [];
      // An administrator's pages are mostly forms and charts like any other.
      const isCritical = namesCriticalFlow(`${file.path} ${symbol.path}`.replace(/admin/gi, ""));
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
          severity: isCritical ? "High" : callers.length >= MANY_CALLERS ? "Medium" : "Low",
          evidence: [evidence],
        },
      ];
    });
  },
};
