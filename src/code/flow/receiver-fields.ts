/** Go's methods stand apart from their type, so its fields are not variables of a class. */
import type { Assign, Node, Parameter } from "../syntax/nodes.ts";
import type { Source } from "../syntax/source.ts";
import { grouped, memoised } from "./memo.ts";

const MAX_WRITES = 16;

export function isReceiver(node: Node | undefined): node is Parameter {
  return node?.parent?.kind === "function" && node.parent.receiver === node;
}

/** `Type.field` for a field of a method's receiver. */
function fieldOf(source: Source, node: Node): string | null {
  if (node.kind !== "member") return null;
  const declared = source.variables.of(node.object)?.bindings[0]?.node;
  return isReceiver(declared) && declared.type ? `${declared.type.name}.${node.name}` : null;
}

const writesByField = memoised((source: Source) =>
  grouped(source.all("assign"), ({ target }) => fieldOf(source, target)),
);

/** The assignments, in any method of the same type, to the field that an expression reads from its receiver. */
export function receiverWrites(source: Source, read: Node): Assign[] {
  const field = fieldOf(source, read);
  return field ? (writesByField(source).get(field) ?? []).slice(0, MAX_WRITES) : [];
}
