/** Recovers paths and calls from the macro arguments that `prepare` left as loose tokens. */
import * as build from "../../code/syntax/build.ts";
import { type Concrete, MAX_DEPTH } from "../../code/syntax/concrete.ts";
import type { Lowering } from "../../code/syntax/lowering.ts";
import type { Node } from "../../code/syntax/nodes.ts";

const ACCESS = /^[\s?]*(?:\.\s*await[\s?]*)*(?:\.|::)\s*(?!\s)(\w*)\s*$/;
const NAMES = new Set(["identifier", "primitive_type", "metavariable"]);
const GROUPS = new Set(["token_tree", "token_repetition"]);

/** `previous` with the next token joined to it, or null if the token starts something new. */
function extend(previous: Node, gap: string, token: Concrete, l: Lowering): Node | null {
  const span = { start: previous.start, end: token.end };
  // Words such as `default` are keywords to the grammar, so they lie in the gap.
  const keyword = ACCESS.exec(gap)?.[1];
  if (NAMES.has(token.type)) return keyword === "" ? build.member(span, previous, l.text(token)) : null;
  if (token.type !== "token_tree") return null;
  const callee = keyword ? build.member({ start: previous.start, end: token.start }, previous, keyword) : previous;
  if (callee.kind !== "name" && callee.kind !== "member") return null;
  if (gap.trimEnd() === "!") callee.name += "!";
  const opensArguments = callee.name.endsWith("!") || l.text({ start: token.start, end: token.start + 1 }) === "(";
  const isAdjacent = keyword || /^(!|::\s*<[\s\S]*>)?$/.test(gap.trim());
  return opensArguments && isAdjacent ? build.call(span, callee, tokenArguments(token, l)) : null;
}

function angleDepth(gap: string): number {
  return gap.split("<").length - gap.replaceAll("->", "").split(">").length;
}

/** One node for each part between the commas of a token tree. */
export function tokenArguments(tree: Concrete, l: Lowering): Node[] {
  const parts: Node[][] = [[]];
  let used = tree.start;
  let seen = tree.start;
  let turbofish = 0;
  let links = 0;
  let previous: Node | null = null;
  for (const token of tree.children) {
    const step = l.text({ start: seen, end: token.start });
    seen = token.end;
    if (turbofish > 0 || /^\s*::\s*</.test(step)) turbofish += angleDepth(step);
    if (turbofish > 0 || token.type === "mutable_specifier") continue;
    const gap = l.text({ start: used, end: token.start });
    used = token.end;
    const extended: Node | null = previous && links < MAX_DEPTH ? extend(previous, gap, token, l) : null;
    links = extended ? links + 1 : 0;
    if (extended) parts.at(-1)?.pop();
    else if (step.includes(",")) parts.push([]);
    const node: Node = extended ?? single(token, l);
    parts.at(-1)?.push(node);
    // What follows `fn` is being defined, not called.
    previous = /\b(fn|struct)\s+$/.test(gap) ? null : node;
  }
  return parts.flatMap((nodes) => {
    const [first, last] = [nodes[0], nodes.at(-1)];
    return first && last && first !== last
      ? build.other({ start: first.start, end: last.end }, "tokens", nodes)
      : nodes;
  });
}

function single(token: Concrete, l: Lowering): Node {
  if (GROUPS.has(token.type)) return build.other(token, "tokens", tokenArguments(token, l));
  return NAMES.has(token.type) ? build.name(token, l.text(token)) : l.one(token);
}
