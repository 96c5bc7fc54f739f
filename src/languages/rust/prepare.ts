/**
 * The grammar reads a macro's arguments as loose tokens. Where they are a list of expressions, this disguises the
 * invocation as a call: `format!(a)` becomes `format_(a)` and `vec![a; n]` becomes `vec_(a, n)`.
 */
import { isExpressionList, macroNameBefore } from "./macro-arguments.ts";
import { type MacroToken, tokenTrees } from "./tokens.ts";

const ITEM_LISTS = new Set(["mod", "impl", "trait", "extern"]);

function disguise(tokens: MacroToken[], holdsItems: boolean, edits: Map<number, string>): void {
  // The first keyword of the current statement that says what its braces hold.
  let opener = "";
  tokens.forEach((token, position) => {
    if (token.text === "fn" && opener !== "impl") opener = "fn";
    else if (ITEM_LISTS.has(token.text)) opener ||= token.text;
    if (token.inner) {
      const name = token.text === "{" || holdsItems ? null : macroNameBefore(tokens, position);
      if (name && isExpressionList(token.inner, name.text)) asCall(name, token, edits);
      disguise(token.inner, token.text === "{" && ITEM_LISTS.has(opener), edits);
    }
    if (token.text === ";" || token.text === "{") opener = "";
  });
}

function asCall(name: MacroToken, group: MacroToken, edits: Map<number, string>): void {
  edits.set(name.start + name.text.length, "_");
  if (group.text === "[") edits.set(group.start, "(");
  if (group.text === "[" && group.closer !== undefined) edits.set(group.closer, ")");
  for (const token of group.inner ?? []) if (token.text === ";") edits.set(token.start, ",");
}

export function prepare(text: string): string {
  const tokens = /\w!\s*[([]/.test(text) ? tokenTrees(text) : null;
  if (!tokens) return text;
  const edits = new Map<number, string>();
  disguise(tokens, false, edits);
  return text.replace(/[![\];]/g, (original, offset: number) => edits.get(offset) ?? original);
}
