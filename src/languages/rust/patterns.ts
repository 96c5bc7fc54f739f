import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { each, type Lower, type Lowering } from "../../code/syntax/lowering.ts";
import type { Case, Node } from "../../code/syntax/nodes.ts";
import { anyOf, patternVariable, withHoles } from "../parts.ts";

/** Only its case tells a constant or a variant, such as `None`, from a name that the pattern binds. */
function isBinding(node: Node): boolean {
  return node.kind === "name" && !/^[A-Z]/.test(node.name);
}

function subpattern(node: Concrete, l: Lowering): Node {
  const lowered = l.one(node);
  return lowered.kind === "name" && !isBinding(lowered) ? build.other(node, "constant", [lowered]) : lowered;
}

function itemsOf(node: Concrete, l: Lowering): Node[] {
  const items = node.children.filter((child) => child.field !== "type");
  const from = { start: node.get("type")?.end ?? node.start, end: node.end };
  return withHoles(from, items, l, (item) => subpattern(item, l));
}

function alternativesOf(node: Concrete): Concrete[] {
  return node.type === "or_pattern" ? node.children.flatMap(alternativesOf) : [node];
}

export function caseOf(arm: Concrete, l: Lowering): Case {
  const head = arm.get("pattern");
  const alternatives = (head?.children ?? []).filter((child) => child.field !== "condition").flatMap(alternativesOf);
  const tests = l.many(alternatives).map((test) => (isBinding(test) ? patternVariable(test, test, null, null) : test));
  const guards = l.many(head?.all("condition")).map((guard) => build.other(guard, "guard", [guard]));
  return build.caseOf(arm, [...tests, ...guards], l.many(arm.all("value")));
}

export const patterns: Record<string, Lower> = {
  ...each("tuple_pattern slice_pattern", (node, l) => build.collection(node, itemsOf(node, l))),
  tuple_struct_pattern: (node, l) => build.call(node, l.part(node, "type"), itemsOf(node, l)),
  struct_pattern: (node, l) => build.call(node, l.part(node, "type"), l.many(node.ofType("field_pattern")), "new"),
  field_pattern: (node, l) => {
    const inner = node.get("pattern");
    return build.pair(node, l.text(node.get("name")), inner ? subpattern(inner, l) : l.part(node, "name"));
  },
  ...each("or_pattern captured_pattern", (node, l) => {
    const parts = node.children.flatMap(alternativesOf).map((part) => subpattern(part, l));
    return anyOf(node, parts);
  }),
  ...each("ref_pattern mut_pattern reference_pattern", (node, l) => l.part(node, -1)),
  let_condition: (node, l) => patternVariable(node, patternOf(node, l), l.part(node, "value"), null),
};

/** The `pattern` field, in which `_` is no node of the grammar's. */
export function patternOf(node: Concrete, l: Lowering): Node {
  const pattern = node.get("pattern");
  return pattern ? subpattern(pattern, l) : build.name({ start: node.start, end: node.start }, "_");
}
