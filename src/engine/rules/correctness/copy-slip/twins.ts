/** Finds a statement or an entry that was copied from its neighbour and not wholly adapted, or that undoes it. */
import type { If, Member, Name, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { nullTestOf } from "../../../../code/syntax/truth.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import { code, wordsOf } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const MAX_LENGTH = 400;
/** How many statements above a copy its original may stand. */
const MAX_DISTANCE = 3;

const isZero = (node: Node): boolean => node.kind === "literal" && node.value === "0";

/** The variable or field of `if (x)`, `if (x != null)` or `if (x > 0)`. */
function presenceTestedBy({ condition }: If): Name | Member | null {
  const test = nullTestOf(condition);
  const isCount = condition.kind === "binary" && condition.operator === ">" && isZero(condition.right);
  const subject = isCount ? condition.left : test && !test.holdsIfNull ? test.subject : condition;
  return subject.kind === "name" || subject.kind === "member" ? subject : null;
}

const shapeOf = (source: Source, node: Node): string =>
  source
    .textOf(node)
    .replace(/"[^"\n$]*"|'[^'\n]*'/g, "w")
    .replace(/[\w$]+/g, "w")
    .replace(/\s+/g, "");

/** `if (a) use(a); if (b) use(a);` */
function halfAdapted(first: Node, second: Node, { source, show }: CodeContext): CodeHit | null {
  if (first.kind !== "if" || second.kind !== "if" || second.end - second.start > MAX_LENGTH) return null;
  const [original, copy] = [presenceTestedBy(first), presenceTestedBy(second)];
  if (!original || !copy || original.name === copy.name || !first.consequence || !second.consequence) return null;
  const usesOf = (tested: Name | Member, body: Node): Node[] =>
    startingIn(source, tested.kind, body).filter((use) => source.textOf(use) === source.textOf(tested));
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
    detail: `It has the shape of a branch above it, which tests and uses ${show(original)}. This one tests ${show(copy)} and never uses it.`,
    edits: left.map((span) => ({ span, text: source.textOf(copy) })),
  };
}

/** The name that a statement or an entry sets, and the field that it reads for it. */
function settingOf(node: Node | undefined): { words: string[]; field: Member } | null {
  const name = node?.kind === "pair" ? node.key : node?.kind === "assign" ? simpleName(node.target) : null;
  const value = node?.kind === "pair" || node?.kind === "assign" ? node.value : null;
  const field = value?.kind === "binary" ? value.left : value;
  return name && field?.kind === "member" ? { words: wordsOf(name), field } : null;
}

/** `inSuffix = a.outSuffix` beside `outSuffix = a.outSuffix`, where the file also has `inSuffix` as a field's name. */
function* sameField(items: readonly Node[], { source, show }: CodeContext): Iterable<CodeHit> {
  const settings = items.map(settingOf);
  const isNamedAs = (words: string[], { name }: Member): boolean => wordsOf(name).join() === words.join();
  for (const [at, slip] of settings.entries()) {
    if (!slip || slip.words.length < 2 || isNamedAs(slip.words, slip.field)) continue;
    const original = [settings[at - 1], settings[at + 1]].find(
      (one) =>
        one &&
        isNamedAs(one.words, one.field) &&
        source.textOf(one.field) === source.textOf(slip.field) &&
        one.words.length === slip.words.length &&
        one.words.at(-1) === slip.words.at(-1),
    );
    const owner = source.textOf(slip.field.object);
    const meant =
      original && source.all("member").find((one) => isNamedAs(slip.words, one) && source.textOf(one.object) === owner);
    // One timestamp often starts off as another, and a field may be set from its neighbour.
    if (!original || !meant || /^(at|date|time|on)$/.test(slip.words.at(-1) ?? "") || meant.parent === items[at])
      continue;
    yield {
      at: slip.field,
      trail: [{ span: original.field, note: "the original" }],
      title: `${show(slip.field)} is read where ${show(meant)} fits`,
      detail:
        "The line beside it reads the same field under its own name, so this looks like a copy that was half adapted.",
      edits: [{ span: slip.field, text: source.textOf(meant) }],
    };
  }
}

function* repeatedKeys(items: readonly Node[], { source, show }: CodeContext): Iterable<CodeHit> {
  const seen = new Map<string, Node>();
  for (const item of items) {
    if (item.kind !== "pair" || item.key === null || item.value.kind === "function") continue;
    // As written, since `1` and `"1"`, or `:a` and `"a"`, may be different keys.
    const key = source.textOf({ start: item.start, end: item.value.start }).replace(/\s*(:|=>)?\s*$/, "") || item.key;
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
    for (const [at, statement] of statements.entries()) {
      const above = statement.kind === "if" ? statements.slice(Math.max(0, at - MAX_DISTANCE), at) : [];
      const row = above.slice(above.findLastIndex(({ kind }) => kind !== "if") + 1);
      yield* row.flatMap((original) => halfAdapted(original, statement, context) ?? []).slice(-1);
    }
  for (const { statements } of source.all("block")) yield* sameField(statements, context);
  for (const { items } of source.all("collection")) yield* sameField(items, context);
  // A hunk may run two maps together.
  const maps = source.language.idioms.allowsRepeatedKeys ? source.all("collection") : [];
  for (const { items } of maps.filter((map) => map.items.length > 1 && source.isReal(map))) {
    yield* repeatedKeys(items, context);
    yield* defaultsLast(items, context);
  }
}
