/** Which expressions are known to have come up empty when a piece of code runs. */
import type { Binary, Block, Node } from "../../../../code/syntax/nodes.ts";
import { receiverOf, simpleName, statementsOf, unwrapped } from "../../../../code/syntax/shapes.ts";

const STATEMENTS_BACK = 15;
const NOT_FOUND = /DoesNotExist|NoResult|NotFound|ErrNoRows|ErrNoDocuments|EmptyResult/;
const SAYS_EMPTY =
  /^(nil\?|blank\?|empty\??|none\?|zero\?|isEmpty|is_none|is_empty|is_err|is_null|isNull|doesntExist)$/;
const SAYS_FILLED = /^(present\?|isPresent|is_some|is_ok|isset|nonNull|len|isNotEmpty)$/;
const EXITS = /^(abort(_if)?|fail!?|raise|die|exit|bail!|panic!?)$/;
const OR_ELSE = /^(orElseGet|or_else|unwrap_or_else|ifPresentOrElse)$/;

function isEmptyValue(node: Node): boolean {
  if (node.kind === "name") return node.name === "undefined" || node.name === "None";
  return node.kind === "literal" && (node.type === "null" || node.value === "0" || node.value === "false");
}

const isError = (node: Node): boolean => /^(err|\w+Err|Error)$/.test(simpleName(node) ?? "");

function byComparison({ operator, left, right }: Binary, holds: boolean): Node[] {
  const isEqual = operator === "==" ? holds : operator === "!=" ? !holds : null;
  if (NOT_FOUND.test(simpleName(right) ?? "")) return isEqual ? [left] : [];
  // Go's error is nil when the row was found.
  if (isError(left)) return isEqual === false && isEmptyValue(right) ? [left] : [];
  if (isEqual !== null)
    return isEqual ? (isEmptyValue(right) ? emptyWhen(left, false) : isEmptyValue(left) ? [right] : []) : [];
  const test = `${operator} ${right.kind === "literal" ? right.value : ""}`;
  return (holds ? /^(< 1|<= 0)$/ : /^(> 0|>= 1)$/).test(test) ? emptyWhen(left, false) : [];
}

function emptyWhen(condition: Node, holds: boolean): Node[] {
  const node = unwrapped(condition);
  if (node.kind === "unary" && node.operator === "!") return emptyWhen(node.operand, !holds);
  if (node.kind === "assign" && node.value) {
    const matchesEmpty = /^(None|Err)$/.test(simpleName(node.target) ?? "");
    return matchesEmpty === holds ? [node.value] : [];
  }
  if (node.kind === "binary") {
    if (node.operator !== "&&" && node.operator !== "||") return byComparison(node, holds);
    return (node.operator === "&&") === holds ? [node.left, node.right].flatMap((side) => emptyWhen(side, holds)) : [];
  }
  if (node.kind === "call") {
    const name = simpleName(node) ?? "";
    const [first, second] = node.args;
    if (first && second && name === "Is") return holds && NOT_FOUND.test(simpleName(second) ?? "") ? [first] : [];
    if (SAYS_EMPTY.test(name)) return holds ? [first ?? node] : [];
    if (SAYS_FILLED.test(name)) return holds ? [] : [first ?? node];
  }
  return holds ? [] : [node];
}

function exits(body: Node | null): boolean {
  const last = statementsOf(body).at(-1);
  return last !== undefined && (last.kind === "jump" || EXITS.test(simpleName(last) ?? ""));
}

function positionIn({ statements }: Block, node: Node): number {
  let [low, high] = [0, statements.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((statements[middle]?.start ?? 0) < node.start) low = middle + 1;
    else high = middle;
  }
  return low;
}

function byEarlierExits(block: Block, node: Node): Node[] {
  const at = positionIn(block, node);
  return block.statements.slice(Math.max(0, at - STATEMENTS_BACK), at).flatMap((earlier) => {
    return earlier.kind === "if" && exits(earlier.consequence) ? emptyWhen(earlier.condition, false) : [];
  });
}

function byParent(parent: Node, node: Node): Node[] {
  switch (parent.kind) {
    case "if":
      return node === parent.condition || node === parent.setup
        ? []
        : emptyWhen(parent.condition, node === parent.consequence);
    case "block":
      return byEarlierExits(parent, node);
    case "binary":
      return node === parent.right && /^(\|\||\?\?|\?:)$/.test(parent.operator) ? emptyWhen(parent.left, false) : [];
    case "assign":
      return node === parent.value && /^(\|\||\?\?)=$/.test(parent.operator) ? [parent.target] : [];
    case "call": {
      const isFallback = OR_ELSE.test(simpleName(parent) ?? "") && node === parent.args.at(-1);
      return isFallback ? [receiverOf(parent) ?? parent] : [];
    }
    case "handler": {
      const tried = parent.parent?.kind === "try" ? statementsOf(parent.parent.body).slice(0, 3) : [];
      if (!parent.types.some(({ name }) => NOT_FOUND.test(name))) return [];
      return tried.map((one) => ((one.kind === "assign" || one.kind === "jump") && one.value) || one);
    }
    case "case": {
      const subject = parent.parent?.kind === "switch" ? parent.parent.subject : null;
      if (!subject) return parent.tests.flatMap((test) => emptyWhen(test, true));
      return parent.tests.some((test) => isEmptyValue(test) || NOT_FOUND.test(simpleName(test) ?? "")) ? [subject] : [];
    }
    default:
      return [];
  }
}

export function* emptyAt(start: Node): Iterable<Node> {
  for (let node = start; node.parent; node = node.parent) {
    if (node.kind === "function" && node.parent.kind !== "call") return;
    yield* byParent(node.parent, node);
  }
}
