/** Compares the places of a format with the values that it is given. */
import { callsOf } from "../../../../code/syntax/library-calls.ts";
import type { Binary, Call, Node } from "../../../../code/syntax/nodes.ts";
import { isSpread, positionalArguments, receiverOf, simpleName, stringValue } from "../../../../code/syntax/shapes.ts";
import { code, plural } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";

const PERCENT = /%[-+0#]*\d*(\.\d+)?[sdifrxXuovwqtTb]/g;
const TRANSLATES = /^(_{1,2}|u?gettext(_lazy)?)$/;

/** A literal, or literals that are joined to fit the lines. */
function joinedText(node: Node | null | undefined): string | null {
  if (node?.kind !== "binary" || node.operator !== "+") return stringValue(node);
  const right = stringValue(node.right);
  const left = right === null ? null : joinedText(node.left);
  return left === null ? null : left + right;
}

/** A translation keeps the places of its original. Text with none may be only the key of a message. */
function formatIn(node: Node | null | undefined): string | null {
  const isTranslated = node?.kind === "call" && node.args.length === 1 && TRANSLATES.test(simpleName(node) ?? "");
  const text = joinedText(isTranslated ? node.args[0] : node);
  return isTranslated && !/[%{]/.test(text ?? "") ? null : text;
}

/** Null if the text has a place of another form, such as a named or numbered one. */
function placesIn(text: string | null, place: RegExp, escapes: RegExp, mark: string): number | null {
  const plain = text?.replace(escapes, "");
  if (plain === undefined || plain.replace(place, "").includes(mark)) return null;
  return plain.match(place)?.length ?? 0;
}

const percentsIn = (node: Node | undefined): number | null => placesIn(formatIn(node), PERCENT, /%[%n]/g, "%");

/** The keys of places such as `{0}` and `{name:>4}`. */
function keysIn(node: Node | null | undefined): string[] {
  const plain = formatIn(node)?.replace(/\{\{|\}\}|\\[Nu]\{/g, "") ?? "";
  return Array.from(plain.matchAll(/\{(\w+)(?:[.[!:,][^{}]*)?\}/g), ([, key = ""]) => key);
}

function miscount(at: Node, places: number | null, values: readonly Node[]): CodeHit[] {
  if (places === null || places === values.length || values.some(isSpread)) return [];
  return [
    {
      at,
      title: `The format has ${plural(places, "place")} for ${plural(values.length, "value")}`,
      detail:
        places > values.length
          ? "It fails, or shows an error in place of the value."
          : "A value is left out of the text, or the call fails.",
    },
  ];
}

function unfilled(call: Call, format: Node | null | undefined, values: readonly Node[]): CodeHit[] {
  const positional = values.filter(({ kind }) => kind !== "pair");
  const isGiven = (key: string): boolean =>
    /^\d+$/.test(key) ? Number(key) < positional.length : values.some((one) => one.kind === "pair" && one.key === key);
  const key = values.some(isSpread) ? undefined : keysIn(format).find((one) => !isGiven(one));
  if (key === undefined) return [];
  return [{ at: call, title: `The format's ${code(`{${key}}`)} is given no value`, detail: "It fails when it runs." }];
}

/** Where a function gathers its last arguments, one array can stand for all of them. */
const mayBeAll = ([only, other]: readonly Node[]): boolean =>
  !!only &&
  !other &&
  (only.kind === "collection" ||
    /\[\]|[aA]rr(ay)?$|s$/.test(only.kind === "call" && only.form === "new" ? "[]" : (simpleName(only) ?? "")));

function* inFormatters({ source }: CodeContext): Iterable<CodeHit> {
  const { signatures, builtIns } = source.language.library;
  for (const [call, { position = 0, mark }] of callsOf(source, signatures?.formatters)) {
    const [format, ...values] = call.args.slice(position);
    if (!source.isComplete(call) || values.some(({ kind }) => kind === "pair" || kind === "other")) continue;
    // A call may give several results, each of which is a value.
    const mayBeSeveral =
      source.language.declarations.spreadsResults && values.length === 1 && values[0]?.kind === "call";
    if (mayBeSeveral || (!builtIns && !source.language.declarations.spreadsResults && mayBeAll(values))) continue;
    yield* mark === "%" ? miscount(call, percentsIn(format), values) : unfilled(call, format, values);
  }
}

/** `show("%s of %s" % done, total)`, where the brackets around the values are lost. */
function unbracketed(node: Binary): CodeHit[] {
  const { parent, left, right } = node;
  const places = percentsIn(left) ?? 0;
  const rest = parent?.kind === "call" ? positionalArguments(parent).filter(({ start }) => start > node.end) : [];
  return places > 1 && rest.length === places - 1 ? miscount(node, places, [right]) : [];
}

export function* miscounts(context: CodeContext): Iterable<CodeHit> {
  const { source } = context;
  yield* inFormatters(context);
  if (!source.language.library.builtIns?.formatsByOperator) return;
  for (const call of source.all("call").filter((one) => simpleName(one) === "format" && source.isComplete(one))) {
    const format = receiverOf(call);
    if (positionalArguments(call).length === call.args.length)
      yield* miscount(call, placesIn(formatIn(format), /\{([:!][^{}]*)?\}/g, /\{\{|\}\}/g, "{"), call.args);
    yield* unfilled(call, format, call.args);
  }
  for (const node of source.all("binary").filter((one) => one.operator === "%" && source.isComplete(one))) {
    const { left, right } = node;
    const isTuple = right.kind === "collection" && source.text[right.start] === "(";
    yield* isTuple ? miscount(node, percentsIn(left), right.items) : unbracketed(node);
  }
}
