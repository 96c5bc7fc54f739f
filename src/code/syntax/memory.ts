/** Pointers and buffers, in languages where code manages its own memory. */

import type { Assign, Node, Parameter } from "./nodes.ts";
import { enclosing, simpleName, unwrapped } from "./shapes.ts";
import type { SyntaxTree } from "./tree.ts";

/** What declares a variable, or a field of a type in view. Its modifiers say `pointer`, or `array` and `[size]`. */
export function declarationOf(source: SyntaxTree, expression: Node): Assign | Parameter | undefined {
  const node = expression.kind === "cast" ? unwrapped(expression) : expression;
  // A variable is in scope in its own initialiser.
  const own = enclosing(node, "assign");
  const isOwn = own?.declares && node.kind === "name" && simpleName(own.target) === node.name;
  const declared = isOwn ? own : source.variables.of(node)?.bindings[0]?.node;
  if (declared?.kind === "assign" || declared?.kind === "parameter") return declared;
  if (node.kind !== "member" || !source.whole) return undefined;
  const owner = declarationOf(source, node.object)?.type?.name;
  const type = source.all("class").find(({ id }) => id !== null && id.name === owner);
  const field = type && source.variables.in(type, node.name)?.bindings[0]?.node;
  return field?.kind === "assign" ? field : undefined;
}

export interface FixedBuffer {
  /** As declared: a number, or an expression. */
  written: string;
  /** NaN where that is not known. */
  bytes: number;
}

/** The value of a number, or of a constant that is one. NaN otherwise. */
export function numberOf(source: SyntaxTree, written: string): number {
  const [only, other] = source.variables.in(source.root, written)?.bindings ?? [];
  const text = only?.value?.kind === "literal" && !other ? only.value.value : written;
  return /^(0x[\da-f]+|[1-9]\d*)$/i.test(text) ? Number(text) : Number.NaN;
}

/** A parameter is a pointer, even where it is written as an array. */
export function fixedBuffer(source: SyntaxTree, node: Node | undefined): FixedBuffer | null {
  const declared = node && declarationOf(source, node);
  const written = declared?.kind === "assign" && declared.modifiers.find((one) => one.startsWith("["))?.slice(1, -1);
  if (!written) return null;
  const holdsBytes =
    /^(char|u_?char|u?int8_t)$/.test(declared.type?.name ?? "") &&
    !/\*|\]\s*\[/.test(source.textOf(declared).split("=")[0] ?? "");
  return { written, bytes: holdsBytes ? numberOf(source, written) : Number.NaN };
}
