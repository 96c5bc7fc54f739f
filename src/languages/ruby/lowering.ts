import * as build from "../../code/syntax/build.ts";
import type { Concrete } from "../../code/syntax/concrete.ts";
import { as, each, type Lower, type Lowering, type LoweringTable } from "../../code/syntax/lowering.ts";
import type { Case, Jump, Node } from "../../code/syntax/nodes.ts";
import { anyOf, compared, patternVariable } from "../parts.ts";
import { declarations, guarded, lowerType } from "./declarations.ts";
import { expressions, oneOrAll } from "./expressions.ts";
import { adoptHeredocs } from "./heredocs.ts";

function conditionOf(node: Concrete, l: Lowering): Node {
  const condition = l.part(node, "condition");
  return /^(unless|until)/.test(node.type) ? build.unary(condition, "!", condition) : condition;
}

const conditional: Lower = (node, l) =>
  build.ifOf(node, conditionOf(node, l), {
    consequence: l.maybe(node.get("consequence") ?? node.get("body")),
    alternative: l.maybe(node.get("alternative")),
  });

function caseOf(arm: Concrete, l: Lowering): Case {
  if (arm.type === "else") return build.caseOf(arm, [], l.many(arm.children));
  const tests = arm.all("pattern").map((pattern) => {
    if (arm.type === "when") return compared(l.one(pattern));
    return pattern.type === "identifier" ? patternVariable(pattern, l.one(pattern), null, null) : l.one(pattern);
  });
  return build.caseOf(arm, [...tests, ...l.many(arm.all("guard"))], l.many(arm.get("body")?.children));
}

const switchOf: Lower = (node, l) => {
  const cases = node.ofType("when", "in_clause", "else").map((arm) => caseOf(arm, l));
  return build.switchOf(node, l.maybe(node.get("value")), cases);
};

const jump =
  (how: Jump["how"]): Lower =>
  (node, l) =>
    build.jump(node, how, oneOrAll(node, l.many(node.children[0]?.children)));

const patterns: Record<string, Lower> = {
  ...each("array_pattern find_pattern hash_pattern", (node, l) => {
    const items = l.many(node.children.filter((child) => child.field !== "class"));
    return node.get("class") ? build.call(node, l.part(node, "class"), items) : build.collection(node, items);
  }),
  ...each("as_pattern alternative_pattern", (node, l) => {
    // A constant in a pattern is compared, so it must not look like a name that is bound.
    const parts = node.children.map((part) => (part.type === "constant" ? lowerType(part, l) : l.one(part)));
    return anyOf(node, parts);
  }),
  ...each("match_pattern test_pattern", (node, l) =>
    node.get("pattern")?.type === "constant"
      ? build.binary(node, "instanceof", l.part(node, "value"), l.part(node, "pattern"))
      : patternVariable(node, l.part(node, "pattern"), l.part(node, "value"), null),
  ),
  ...each("if_guard unless_guard", (node, l) => build.other(node, "guard", [conditionOf(node, l)])),
};

const statements: Record<string, Lower> = {
  // A text that the parser makes no sense of has `ERROR` as its root.
  ...each("program ERROR", (node, l) => {
    adoptHeredocs(node, l);
    return node.type === "program" ? as.block(node, l) : build.other(node, node.type, l.many(node.children));
  }),
  ...each("then else do ensure block_body", as.block),
  ...each("begin body_statement", guarded),
  ...each("empty_statement uninterpreted", as.nothing),
  rescue_modifier: (node, l) => {
    const value = l.part(node, "handler");
    return build.tryOf(node, { body: l.part(node, "body"), handlers: [build.handler(value, { body: [value] })] });
  },
  ...each("if elsif unless if_modifier unless_modifier conditional", conditional),
  ...each("while until while_modifier until_modifier", (node, l) =>
    build.loop(node, { head: [conditionOf(node, l)], body: l.maybe(node.get("body")) }),
  ),
  for: (node, l) =>
    build.loop(node, {
      variable: l.part(node, "pattern"),
      iterable: l.part(node, "value"),
      body: l.part(node, "body"),
    }),
  ...each("case case_match", switchOf),
  return: jump("return"),
  break: jump("break"),
  next: jump("continue"),
};

export const lowering: LoweringTable = {
  nodes: { ...expressions, ...patterns, ...statements, ...declarations },
  type: lowerType,
};
