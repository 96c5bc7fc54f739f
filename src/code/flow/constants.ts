/** What an expression is, when that can be read off without tracing it. */
import type { Call, Node } from "../syntax/nodes.ts";
import { optionOf, simpleName, stringValue, unwrapped } from "../syntax/shapes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import type { Variable } from "../syntax/variables.ts";

const MAX_HOPS = 6;

export function isConstantName(name: string | null): boolean {
  return (
    name !== null && /^_{0,2}[A-Z][A-Z\d_]+$/.test(name) && !/^_(GET|POST|REQUEST|COOKIE|SERVER|FILES)$/.test(name)
  );
}

/** A literal or a named constant, or a pattern made of them. */
export function isFixed(node: Node | null | undefined): boolean {
  if (!node) return false;
  if (node.kind === "binary") return node.operator === "|" && isFixed(node.left) && isFixed(node.right);
  if (node.kind === "other") return node.children.length > 0 && node.children.every(isFixed);
  if (node.kind === "call") return simpleName(node) === "Some" && isFixed(node.args[0]);
  return node.kind === "literal" || isConstantName(simpleName(node));
}

/** The value of a variable that is given only one. */
export function onlyValue(source: SyntaxTree, node: Node): Node | null {
  const variable = source.variables.of(node) ?? constantOfClass(source, node);
  const [binding, another] = variable?.bindings ?? [];
  return binding && !another && binding.path.length === 0 ? binding.value : null;
}

function constantOfClass(source: SyntaxTree, node: Node): Variable | null {
  const owner = node.kind === "member" ? source.variables.of(node.object)?.bindings[0]?.node : undefined;
  return owner?.kind === "class" && node.kind === "member" ? source.variables.in(owner, node.name) : null;
}

/** The expression that a name stands for, as far as that is certain. */
export function resolved(source: SyntaxTree, expression: Node): Node {
  let node = unwrapped(expression);
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const value = onlyValue(source, node);
    if (!value) break;
    node = unwrapped(value);
  }
  return node;
}

/** The constant text that an expression starts with. */
export function leadingText(source: SyntaxTree, expression: Node | null | undefined): string {
  let node = expression;
  for (let hops = 0; node && hops < 4 * MAX_HOPS; hops++) {
    node = resolved(source, node);
    if (node.kind === "template") node = node.parts[0];
    else if (node.kind === "binary") node = node.left;
    else return stringValue(node) ?? "";
  }
  return "";
}

/** Like `optionOf`, but the options may be kept in a variable. */
export function optionIn(source: SyntaxTree, call: Call, key: string): Node | null {
  const args = call.args.map((argument) => resolved(source, argument));
  return optionOf({ ...call, args }, key);
}
