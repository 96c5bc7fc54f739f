/** Finds a statement or an entry that was copied from its neighbour and not wholly adapted, or that undoes it. */
import type { If, Name, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { nullTestOf } from "../../../../code/syntax/truth.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { code } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const MAX_LENGTH = 400;

/** The variable of `if (x)` or `if (x != null)`. */
function presenceTestedBy({ condition }: If): Name | null {
  const test = nullTestOf(condition);
  const subject = test && !test.holdsIfNull ? test.subject : condition;
  return subject.kind === "name" ? subject : null;
}

const shapeOf = (source: Source, node: Node): string =>
  source
    .textOf(node)
    .replace(/[\w$]+/g, "w")
    .replace(/\s+/g, "");

/** `if (a) use(a); if (b) use(a);` */
function halfAdapted(first: Node | undefined, second: Node, { source, show }: CodeContext): CodeHit | null {
  if (first?.kind !== "if" || second.kind !== "if" || second.end - second.start > MAX_LENGTH) return null;
  const [original, copy] = [presenceTestedBy(first), presenceTestedBy(second)];
  if (!original || !copy || original.name === copy.name || !first.consequence || !second.consequence) return null;
  const usesOf = ({ name }: Name, body: Node): Name[] =>
    startingIn(source, "name", body).filter((use) => use.name === name);
  const left = usesOf(original, second.consequence);
  const [at] = left;
  if (!at || usesOf(copy, second.consequence).length > 0 || usesOf(original, first.consequence).length !== left.length)
    return null;
  const isWritten = at.parent?.kind === "assign" || at.parent?.kind === "member";
  if (isWritten || shapeOf(source, first) !== shapeOf(source, second)) return null;
  return {
    at,
    trail: [{ span: first.condition, note: "the original" }],
    title: `The branch for ${show(copy)} uses ${show(original)}`,
    detail: `It has the shape of the branch above it, which tests and uses ${show(original)}. This one tests ${show(copy)} and never uses it.`,
    edits: left.map((span) => ({ span, text: copy.name })),
  };
}

function* repeatedKeys(items: readonly Node[], { source, show }: CodeContext): Iterable<CodeHit> {
  const seen = new Map<string, Node>();
  for (const item of items) {
    if (item.kind !== "pair" || item.key === null || item.value.kind === "function") continue;
    // As written, since `1` and `"1"`, or `:a` and `"a"`, may be different keys.
    const key = source.textOf({ start: item.start, end: item.value.start }).replace(/\s/g, "") || item.key;
    const first = seen.get(key);
    seen.set(key, item.value);
    if (!first || !source.isReal(first) || source.textOf(first) === source.textOf(item.value)) continue;
    yield {
      at: item,
      trail: [{ span: first, note: "given first" }],
      title: `The key ${code(item.key)} is given twice`,
      detail: `The later value replaces ${show(first)} from line ${source.lineAt(first.start)}, so one of the two keys was probably meant to differ.`,
    };
  }
}

/** `{ ...given, ...DEFAULTS }`. */
function* defaultsLast(items: readonly Node[], { source, show }: CodeContext): Iterable<CodeHit> {
  const [given, last] = items
    .slice(-2)
    .map((item) => (item.kind === "unary" && item.operator === "..." ? item.operand : null));
  if (given?.kind !== "name" || last?.kind !== "name" || !/default/i.test(last.name) || !items[0]?.parent) return;
  const isLocal = (name: Name): boolean =>
    source.variables.of(name)?.bindings.some(({ node }) => enclosing(node, "function")) ?? false;
  // In a list the order overrides nothing.
  if (
    !source.textOf(items[0].parent).startsWith("{") ||
    !isLocal(given) ||
    isLocal(last) ||
    /reset|clear/i.test(enclosingSymbol(last))
  )
    return;
  yield {
    at: last,
    title: `${show(last)} overrides ${show(given)}`,
    detail: `The later of two spreads wins, so wherever there is a default, the value in ${show(given)} is lost.`,
    edits: [
      { span: given, text: last.name },
      { span: last, text: given.name },
    ],
  };
}

export function* twins(context: CodeContext): Iterable<CodeHit> {
  const { source } = context;
  for (const { statements } of source.all("block"))
    yield* statements.flatMap((statement, at) => halfAdapted(statements[at - 1], statement, context) ?? []);
  // A hunk may run two maps together.
  const maps = source.language.idioms.allowsRepeatedKeys ? source.all("collection") : [];
  for (const { items } of maps.filter((map) => map.items.length > 1 && source.isReal(map))) {
    yield* repeatedKeys(items, context);
    yield* defaultsLast(items, context);
  }
}
