import { isSpelt } from "../../../code/flow/spellings.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { siblingsOf } from "../../../code/syntax/usage.ts";
import type { CodeRule, SpanEdit } from "../rule.ts";

const DEBUGGING = /debug|dump|\bdd\b|breakpoint|IsAttached/i;

/** It stands in a debugging aid, or behind a switch for debugging. */
function isMeant(node: Node, source: Source): boolean {
  const condition = enclosing(node, "if")?.condition;
  return DEBUGGING.test(enclosingSymbol(node)) || (condition !== undefined && DEBUGGING.test(source.textOf(condition)));
}

function removal(node: Node, source: Source): SpanEdit[] | undefined {
  if ((siblingsOf(node)?.length ?? 0) < 2 || source.language.style.dumpsReturnValue) return undefined;
  const [imported = ""] = /\bimport \w*pdb; *$/.exec(source.textOf({ start: node.start - 20, end: node.start })) ?? [];
  // The import goes too, unless its block is then empty or another line needs it.
  const isAlone =
    (siblingsOf(node)?.length ?? 0) > 2 &&
    source.text.match(/pdb\./g)?.length === source.text.match(/pdb; *\w*pdb\./g)?.length;
  return [
    {
      span: {
        start: node.start - (isAlone ? imported.length : 0),
        end: node.end + Number(source.text[node.end] === ";"),
      },
      text: "",
    },
  ];
}

export const leftoverDebugger: CodeRule = {
  id: "leftover-debugger",
  summary: "A breakpoint or a debugging dump is left in the code.",
  severity: "Medium",
  confidence: 90,
  effort: "XS",
  roles: { test: "Low", script: "Low" },
  cleanCode: "G12",
  lean: "delete",
  lintedAs: ["no-debugger", "noDebugger", "T100", "dbg_macro", "Lint/Debugger"],
  *check({ source, show }) {
    const { breakpoints, dumps, dumpsReachUsers } = source.language.style;
    const calls = breakpoints || dumps ? source.all("call") : [];
    const bareNames = source.language.declarations.bareNamesAreCalls
      ? source.all("name").filter((name) => siblingsOf(name) && !source.variables.of(name))
      : [];
    const statements = source.all("other").filter(({ type }) => type === "debugger_statement");
    for (const node of [...statements, ...calls, ...bareNames]) {
      const stops = node.kind === "other" || isSpelt(source, node, breakpoints);
      if ((!stops && !isSpelt(source, node, dumps)) || isMeant(node, source)) continue;
      yield {
        at: node,
        title: `${show(node)} is left over from debugging`,
        detail: stops
          ? "It halts the program here to wait for a debugger."
          : "It writes internal values to the program's output.",
        severity: dumpsReachUsers || (stops && node.kind !== "other") ? "Medium" : "Low",
        edits: removal(node, source),
      };
    }
  },
};
