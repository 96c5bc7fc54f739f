import { addTo } from "../../../shared/collections.ts";
import type { Node, Span } from "../../syntax/nodes.ts";
import { statementsOf } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import type { Variable } from "../../syntax/variables.ts";

/** Where a test has shown a variable to be of a type. */
export interface Narrowing extends Span {
  type: Node;
}

function restOfBlock(statement: Node): Span {
  return { start: statement.end, end: statement.parent?.end ?? statement.end };
}

/** The code that runs only if the test came out as `outcome`. */
function regionsOf(test: Node, outcome: boolean): Span[] {
  const { parent } = test;
  if (parent?.kind === "unary" && parent.operator === "!") return regionsOf(parent, !outcome);
  if (parent?.kind === "binary" && parent.operator === (outcome ? "&&" : "||"))
    return [...(parent.left === test ? [parent.right] : []), ...regionsOf(parent, outcome)];
  if (parent?.kind === "other" && parent.type === "assert_statement") return outcome ? [restOfBlock(parent)] : [];
  if (parent?.kind !== "if" || parent.condition !== test) return [];
  const { consequence, alternative } = parent;
  if (outcome) return consequence ? [consequence] : [];
  const leaves = consequence && statementsOf(consequence).at(-1)?.kind === "jump";
  return [...(alternative ? [alternative] : []), ...(leaves ? [restOfBlock(parent)] : [])];
}

/** Reads `x instanceof T` and `isinstance(x, T)`. Java and C# cast afterwards, so they need none of it. */
export function findNarrowings(source: Source): Map<Variable, Narrowing[]> {
  const all = new Map<Variable, Narrowing[]>();
  const note = (test: Node, subject: Node | undefined, type: Node | undefined): void => {
    const variable = subject?.kind === "name" ? source.variables.of(subject) : null;
    if (!variable || !type || type.kind === "collection") return;
    for (const { start, end } of regionsOf(test, true)) addTo(all, variable, { start, end, type });
  };
  if (source.language.scoping.implicitThis) return all;
  for (const node of source.all("binary")) if (node.operator === "instanceof") note(node, node.left, node.right);
  for (const node of source.all("call"))
    if (node.callee.kind === "name" && node.callee.name === "isinstance") note(node, node.args[0], node.args[1]);
  return all;
}
