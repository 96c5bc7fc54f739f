/** Pieces of the common tree that several languages assemble in the same way. */
import * as build from "../code/syntax/build.ts";
import { type Concrete, MAX_DEPTH } from "../code/syntax/concrete.ts";
import type { Lowering } from "../code/syntax/lowering.ts";
import type { Import, Node, Pair, Span, Type } from "../code/syntax/nodes.ts";
import { stringValue } from "../code/syntax/shapes.ts";

/** The span of a node that the code implies but does not spell. */
export function at(offset: number): Span {
  return { start: offset, end: offset };
}

export function between(first: Span, last: Span): Span {
  return { start: first.start, end: Math.max(first.end, last.end) };
}

/** A copy, for a type that is written once and applies somewhere else too. */
export function typeAt(span: Span, type: Type): Type {
  const args = type.args.map((argument) => typeAt(span, argument));
  return build.type(span, type.name, args);
}

/** `a.b.C` as a member chain. A leading `.` stays in the first name's span only. */
export function chain(span: Span, dotted: string): Node {
  let node: Node | null = null;
  let end = span.start - 1;
  for (const name of dotted.split(".", MAX_DEPTH)) {
    end = Math.min(end + 1 + name.length, span.end);
    if (name === "") continue;
    node = node ? build.member({ start: span.start, end }, node, name) : build.name({ start: span.start, end }, name);
  }
  return node ?? build.other(span, "missing", []);
}

/** The import of the last of `parts` from the others, or of a whole module when there is one part. */
export function importOfPath(span: Span, parts: string[], alias: string | null, modifiers: string[]): Import {
  const last = parts.at(-1) ?? "";
  const names = [{ name: parts.length > 1 ? last : "*", alias: alias ?? last }];
  return build.importOf(span, parts.length > 1 ? parts.slice(0, -1).join(".") : last, { names, modifiers });
}

/**
 * An `if` whose `else if` clauses are siblings in the grammar; they nest in the common tree. A chain that would nest
 * deeper than the parser allows stays flat.
 */
export function branches(node: Concrete, bodyField: string, l: Lowering): Node {
  const branch = (clause: Concrete, alternative: Node | null): Node => {
    if (clause.type === "else_clause") return l.part(clause, "body");
    const parts = { consequence: l.maybe(clause.get(bodyField)), alternative };
    return build.ifOf(between(clause, alternative ?? clause), l.part(clause, "condition"), parts);
  };
  const later = node.all("alternative");
  if (later.length > MAX_DEPTH) {
    const flat = [node, ...later].map((clause) => branch(clause, null));
    return build.other(node, "branches", flat);
  }
  const rest = later.reduceRight<Node | null>((alternative, clause) => branch(clause, alternative), null);
  return branch(node, rest);
}

/** An entry of a map. A computed key is kept beside the value, because it may hold calls. */
export function entry(span: Span, key: Node, value: Node): Pair {
  return build.pair(span, stringValue(key), key.kind === "literal" ? value : build.other(span, "keyed", [key, value]));
}

/** A case's test that is compared and not matched. Bare calls and collections there are read as patterns. */
export function compared(test: Node): Node {
  return test.kind === "call" || test.kind === "collection" ? build.other(test, "compared", [test]) : test;
}

/** The items of a pattern, with a `hole` for each skipped position, so that the later ones keep their index. */
export function withHoles(pattern: Span, items: Concrete[], l: Lowering, lower: (item: Concrete) => Node): Node[] {
  const lowered: Node[] = [];
  let from = pattern.start;
  for (const item of items) {
    const gap = l.text({ start: from, end: item.start }).replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, "");
    const separators = gap.split(",").length - 1;
    for (let n = lowered.length > 0 ? 1 : 0; n < separators; n++) lowered.push(build.other(at(from), "hole", []));
    lowered.push(lower(item));
    from = item.end;
  }
  return lowered;
}

/** A pattern whose alternatives each bind names from the same value. */
export function anyOf(span: Span, patterns: Node[]): Node {
  const items = patterns.map((pattern) => build.pair(pattern, null, pattern));
  return build.collection(span, items);
}

/** The declaration of a name by a pattern, such as `x instanceof T t`. */
export function patternVariable(span: Span, target: Node, value: Node | null, type: Type | null): Node {
  return build.assign(span, target, value, { declares: true, type, modifiers: ["pattern"] });
}

/** A for-each variable: a declaration when it has a type to keep, else the bare target. */
export function loopVariable(target: Node, type: Type | null): Node {
  return type ? build.assign(between(type, target), target, null, { declares: true, type }) : target;
}

/** Some grammars read `!a.b()` as `(!a).b()`, and `a + b.c` as `(a + b).c`. This builds on the operand, and puts the operator back outside. */
export function postfix(span: Span, inner: Node, make: (span: Span, operand: Node) => Node): Node {
  if (inner.kind === "binary" && inner.start === span.start && inner.right.end === inner.end)
    return build.binary(span, inner.operator, inner.left, postfix(between(inner.right, span), inner.right, make));
  if (inner.kind !== "unary" || inner.start !== span.start || inner.operand.start === inner.start)
    return make(span, inner);
  return build.unary(span, inner.operator, postfix(between(inner.operand, span), inner.operand, make));
}
