import type { Node } from "../../code/syntax/nodes.ts";
import { receiverOf, simpleName, stringValue, unwrapped } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";

const MAX_DEPTH = 8;
const WRAPS_TEXT = /^(text|dedent|DDL|raw|sql|SQL)$/;
const TIDIES_TEXT = /^(squish|strip|trim|strip_heredoc|stripIndent|freeze|format|bindparams)$/;

/** A helper that is given a table's name, to prefix or quote it, stands for that table. */
function nameOf(part: Node): string | null {
  const given = part.kind === "call" ? stringValue(part.args[0]) : null;
  return given !== null && /^\w+$/.test(given) ? given : simpleName(part);
}

/** The text of a string in another language, with a placeholder for each value in it, and the node that holds it. */
export function textOfSql(expression: Node, source: Source, depth = 0): { text: string; node: Node } | null {
  const node = unwrapped(expression);
  const inner = (part: Node | null | undefined) =>
    part && depth < MAX_DEPTH ? textOfSql(part, source, depth + 1) : null;
  if (node.kind === "literal") {
    return node.type === "string"
      ? { text: node.value.replace(/\\(["'`])|\\[nrt]/g, (_, mark = " ") => mark), node }
      : null;
  }
  if (node.kind === "template" || (node.kind === "binary" && node.operator === "+")) {
    const parts = (node.kind === "template" ? node.parts : [node.left, node.right]).map((part) => {
      const isText = part.kind === "literal" || part.kind === "template" || part.kind === "binary";
      return (isText ? inner(part)?.text : null) ?? `\${${nameOf(part) ?? "…"}}`;
    });
    return { text: parts.join(""), node };
  }
  if (node.kind === "call") {
    const name = simpleName(node) ?? "";
    return WRAPS_TEXT.test(name) ? inner(node.args[0]) : TIDIES_TEXT.test(name) ? inner(receiverOf(node)) : null;
  }
  const bindings = source.variables.of(node)?.bindings;
  return bindings?.length === 1 ? inner(bindings[0]?.value) : null;
}
