/** What a hash or a random value is for, as far as the names around it tell. */

import { holderOf, ingredientsOf, usesOf, wholeChain } from "../../../code/flow/ingredients.ts";
import { localCallers } from "../../../code/flow/local-calls.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import {
  declaredName,
  enclosing,
  receiverOf,
  simpleName,
  stringValue,
  unwrapped,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { wordsOf } from "../../../shared/wording.ts";

const MAX_PLACES = 24;

/** A name in the code, with its words between spaces. */
export interface Clue {
  node: Node;
  name: string;
  words: string;
}

function clue(node: Node, name: string | null): Clue[] {
  return name && name.length < 60 ? [{ node, name, words: wordsOf(name).join(" ") }] : [];
}

function nameOf(node: Node): string | null {
  return node.kind === "index" ? stringValue(node.index) : simpleName(node);
}

export function functionAround(node: Node): Clue[] {
  const func = enclosing(node, "function");
  return func ? clue(func.id ?? func, declaredName(func)) : [];
}

/** The names of what goes into a call, or is later fed to the object that it makes. */
export function inputsOf(source: Source, call: Node): Clue[] {
  const chain = wholeChain(call);
  const later = usesOf(source, holderOf(source, chain)).flatMap((use) => {
    const user = use.parent?.kind === "member" ? wholeChain(use) : use.parent;
    return user?.kind === "call" && (use.parent?.kind === "member" || /WriteString|print/i.test(simpleName(user) ?? ""))
      ? [user]
      : [];
  });
  return [chain, ...later]
    .flatMap((node) => ingredientsOf(source, node))
    .flatMap((node) =>
      node.kind === "literal" && !/^\w+$/.test(node.value) ? [] : clue(node, stringValue(node) ?? nameOf(node)),
    );
}

/** The names that a value goes by afterwards, nearest first: variables, keys, setters, the function that returns it. */
export function destinationsOf(source: Source, start: Node): Clue[] {
  const clues: Clue[] = [];
  const places = new Set([start]);
  const follow = (nodes: readonly Node[]): void => {
    for (const node of nodes) if (places.size < MAX_PLACES) places.add(node);
  };
  for (const place of places) {
    const way = wayUp(place);
    const end = way.at(-1) ?? place;
    const func = enclosing(end, "function");
    clues.push(...way.flatMap(cluesAround));
    for (const target of [...way.flatMap(filledBy), ...(end.parent?.kind === "assign" ? [end.parent.target] : [])]) {
      const holder =
        target.kind === "index" ? target.object : (target.kind === "collection" && target.items[0]) || target;
      clues.push(...clue(target, nameOf(target) ?? nameOf(holder)));
      follow(usesOf(source, source.variables.of(holder)));
    }
    if (func && isResult(source, end)) {
      clues.push(...clue(func.id ?? func, declaredName(func)));
      follow(func.parent?.kind === "call" ? [func.parent] : localCallers(source, func));
    }
  }
  return clues;
}

const HOLDS_VALUE = new Set([
  "member",
  "index",
  "call",
  "pair",
  "collection",
  "template",
  "binary",
  "unary",
  "cast",
  "other",
]);

/** The node, and each expression around it that its value goes into. */
function wayUp(start: Node): Node[] {
  const way = [start];
  for (let node = start.parent; node; node = node.parent) {
    // A comprehension or a conditional expression passes it on too.
    const isExpression = (node.kind === "loop" || node.kind === "if") && node.parent?.kind !== "block";
    if (!HOLDS_VALUE.has(node.kind) && !isExpression) break;
    way.push(node);
    // From here on it is one entry among others.
    if (node.kind === "pair") break;
  }
  return way;
}

/** What the expression around a value calls it: its key, its prefix, what it is compared with or passed to. */
function cluesAround(node: Node): Clue[] {
  const { parent } = node;
  const named = (others: ReadonlyArray<Node | null>): Clue[] =>
    others.flatMap((other) => (other && other !== node ? clue(other, nameOf(other)) : []));
  const label = (text: Node | undefined): Clue[] =>
    text && /^[\w:.-]+$/.test(stringValue(text) ?? "") ? clue(text, stringValue(text)) : [];
  switch (parent?.kind) {
    case "pair":
      return clue(parent, parent.key);
    case "template":
      return label(parent.parts[0]);
    case "binary":
      return /^[=!]=$/.test(parent.operator) ? named([parent.left, parent.right]) : label(parent.left);
    case "call": {
      if (parent.callee === node) return /equal/i.test(simpleName(parent) ?? "") ? named(parent.args) : [];
      const compared = /equal|compare/i.test(simpleName(parent) ?? "") ? [receiverOf(parent), ...parent.args] : [];
      // To be passed to `sign` or `hashPassword` is not to be the signature or the password.
      const takesIt = !/^(sign|encode|verify|hash|create|generate|login|auth)/i.test(simpleName(parent) ?? "");
      return [...label(parent.args[0]), ...named([...compared, takesIt ? parent.callee : null])];
    }
    default:
      return [];
  }
}

/** The buffer that a call fills, or the builder that it adds to. */
function filledBy(node: Node): Node[] {
  if (node.kind === "binary") return node.operator === "<<" ? [node.left] : [];
  if (node.kind !== "call") return [];
  const name = simpleName(node) ?? "";
  if (/^(next_?bytes|read|fill\w*)$/i.test(name)) return node.args.slice(0, 1).map(unwrapped);
  const receiver = receiverOf(node);
  return receiver && /^(append|push|add|write(Byte|Rune|String))$/i.test(name) ? [receiver] : [];
}

function isResult(source: Source, node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "jump") return parent.how === "return";
  if (parent?.kind === "function") return true;
  const isLast = parent?.kind === "block" && parent.statements.at(-1) === node && parent.parent?.kind === "function";
  return isLast && source.language.scoping.implicitReturn;
}
