import { sinkUses } from "../../code/flow/sinks.ts";
import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { isCall } from "../../code/graph/file.ts";
import { stringValue } from "../../code/syntax/shapes.ts";
import { code, plural } from "../../shared/wording.ts";
import type { ChangeContext } from "./rule.ts";

/** Something done well, at a place that can be looked at. */
export interface Praise {
  /** The report gives one of each kind. */
  kind: string;
  file: string;
  line: number;
  text: string;
}

const PLACEHOLDER = /[=<>(,]\s*(\?|\$\d|%s|%\(\w+\)s|[:@]\w+)/;
const NEW_TEST =
  /^\s*((async )?def test_|func Test\w+\(|(it|test)(\.each\b.*)?[( ]["'`]|@(Parameterized)?Test\b|\[(Fact|Theory|Test)\b|#\[(\w+::)?test\b|public function test)/;

function* boundValues({ file, parsed }: ChangeContext): Iterable<Praise> {
  const added = [...file.changedLines("new")].some(([, text]) => /\b(select|insert|update|delete|where)\b/i.test(text));
  for (const source of added && file.role === "source" ? parsed.sources("new") : []) {
    for (const { node, values } of sinkUses(source, "sql")) {
      const sql = stringValue(values[0]) ?? "";
      const line = source.lineAt(node.start);
      if (PLACEHOLDER.test(sql) && /\b(from|into|set)\b/i.test(sql) && file.isAdded(line)) {
        yield {
          kind: "bound",
          file: file.path,
          line,
          text: "The SQL is constant, and its values are bound as parameters",
        };
      }
    }
  }
}

function* newTests({ file }: ChangeContext): Iterable<Praise> {
  if (file.role !== "test" && !file.traits.inlineTestModule) return;
  const count = (side: "old" | "new"): number[] =>
    [...file.changedLines(side)].flatMap(([line, text]) => (NEW_TEST.test(text) ? [line] : []));
  const lines = count("new");
  const more = lines.length - count("old").length;
  if (more > 0)
    yield {
      kind: "tests",
      file: file.path,
      line: lines[0] ?? 1,
      text: `The change brings ${plural(more, "new test")} (T1)`,
    };
}

function* fromGraph({ file, change }: ChangeContext, graph: ChangeGraph): Iterable<Praise> {
  for (const one of graph.changesIn(file.path)) {
    const { after, before, kind } = one;
    if (!after?.isCallable || after.isTest) continue;
    const place = { file: file.path, line: after.definition.line };
    const isUpdated = ({ file: { path }, line }: { file: { path: string }; line: number }): boolean =>
      change.file(path)?.isAdded(line) ?? false;
    const test = graph.reachOf(after)?.tests.find(isUpdated);
    if (test)
      yield {
        ...place,
        kind: "tested",
        text: `${code(after.path)} is reached by a test that the change adds or updates, at ${code(`${test.file.path}:${test.line}`)} (T1)`,
      };
    const calls = (graph.after.usesOf(after) ?? []).filter(
      ({ reference, precision }) => isCall(reference) && precision !== "name",
    );
    const isReshaped =
      one.renamed !== undefined ||
      (kind === "signature" && before?.definition.parameters?.join() !== after.definition.parameters?.join());
    if (isReshaped && calls.length > 1 && calls.every(({ reference }) => isUpdated(reference))) {
      yield { ...place, kind: "callers", text: `All ${calls.length} calls of ${code(after.path)} are updated with it` };
    }
    const [was = 0, is = 0] = [before, after].map((symbol) => symbol?.definition.shape?.[1] ?? 0);
    if (kind === "modified" && was >= 60 && is > 0 && is <= was / 2)
      yield { ...place, kind: "shorter", text: `${code(after.path)} is less than half its former size (G30)` };
  }
}

export function praiseFor(context: ChangeContext, graph: ChangeGraph | null): Praise[] {
  if (context.file.skipped !== null) return [];
  return [...(graph ? fromGraph(context, graph) : []), ...boundValues(context), ...newTests(context)];
}
