import type { Node } from "../../syntax/nodes.ts";
import { positionalArguments, simpleName, stringValue } from "../../syntax/shapes.ts";

/** Ruby calls that define a method for each symbol that they are given, or for the first alone. */
const DEFINES_EACH = /^(attr_(reader|accessor)|[cm]attr_(reader|accessor)|class_attribute|delegate|def_delegators?)$/;
const DEFINES_FIRST = /^(attribute|alias_method|define_(singleton_)?method|scope|has_(many|one)|belongs_to|let!?)$/;
const EVALUATES = /^(class|module)_eval$/;

export interface Generated {
  /** Null if it is known only at run time. */
  name: string | null;
  at: Node;
}

/** The methods that a statement of a Ruby class makes without `def`. */
export function generatedBy(node: Node): Generated[] {
  if (node.kind === "other" && node.type === "alias")
    return node.children.slice(0, 1).map((at) => ({ name: stringValue(at) ?? simpleName(at), at }));
  if (node.kind !== "call" || node.callee.kind !== "name") return [];
  const { name } = node.callee;
  if (EVALUATES.test(name)) return [{ name: null, at: node }];
  const count = DEFINES_EACH.test(name) ? node.args.length : Number(DEFINES_FIRST.test(name));
  const given = count === 0 ? [] : positionalArguments(node).slice(0, count);
  return given.filter(({ kind }) => kind !== "function").map((at) => ({ name: stringValue(at), at }));
}
