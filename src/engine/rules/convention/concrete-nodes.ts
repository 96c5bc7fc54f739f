/** For idioms that the common tree does not keep, such as `var` and `unsafe`. */

import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Node, Span } from "../../../code/syntax/nodes.ts";
import { contains, forEachChild } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { addTo } from "../../../shared/collections.ts";

const byType = new WeakMap<Source, Map<string, Concrete[]>>();

/** The grammar's own nodes of a type. One walk serves every rule. */
export function concreteNodes(source: Source, type: string): readonly Concrete[] {
  let index = byType.get(source);
  if (!index) {
    const found = new Map<string, Concrete[]>();
    const visit = (node: Concrete): void => {
      addTo(found, node.type, node);
      node.children.forEach(visit);
    };
    visit(source.concrete);
    index = found;
    byType.set(source, index);
  }
  return index.get(type) ?? [];
}

const childrenByNode = new WeakMap<Node, Node[]>();

function childAround(node: Node, span: Span): Node | undefined {
  let children = childrenByNode.get(node);
  if (!children) {
    const all: Node[] = [];
    forEachChild(node, (child) => all.push(child));
    children = all.sort((a, b) => a.start - b.start);
    childrenByNode.set(node, children);
  }
  let low = 0;
  for (let high = children.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((children[middle]?.start ?? 0) <= span.start) low = middle + 1;
    else high = middle;
  }
  const child = children[low - 1];
  return child && contains(child, span) ? child : undefined;
}

/** A node for a hit to point at, for a stretch of text that has none in the common tree. */
export function nodeAt(source: Source, span: Span): Node {
  let parent = source.root;
  for (let child = childAround(parent, span); child; child = childAround(parent, span)) parent = child;
  return { kind: "other", type: "text", children: [], start: span.start, end: span.end, parent };
}

/** A binary expression's operator as it is written: the common tree spells `===` and `is` as `==`. */
export function operatorSpan(
  source: Source,
  { left, right }: { left: Span; right: Span },
  pattern: RegExp,
): Span | null {
  const match = pattern.exec(source.text.slice(left.end, right.start));
  return match && { start: left.end + match.index, end: left.end + match.index + match[0].length };
}
