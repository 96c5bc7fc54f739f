/** Small questions about a run of tokens. A search never looks inside parentheses. */
import type { SqlToken } from "./tokens.ts";

export type SqlTokens = readonly SqlToken[];

export interface SqlName {
  /** As written, without its quotes. */
  text: string;
  /** The same for every spelling of one object. */
  id: string;
  /** The position after it. */
  next: number;
}

export function keywords(list: string): ReadonlySet<string> {
  return new Set(list.split(" "));
}

export function keyAt(tokens: SqlTokens, at: number): string {
  return tokens[at]?.key ?? "";
}

export function reads(tokens: SqlTokens, at: number, ...keys: string[]): boolean {
  return keys.every((key, offset) => tokens[at + offset]?.key === key);
}

/** The first position from `at` that holds none of the keys. */
export function past(tokens: SqlTokens, at: number, keys: ReadonlySet<string>): number {
  let next = at;
  while (keys.has(keyAt(tokens, next))) next++;
  return next;
}

/** The position after this token, or after the parentheses that it opens. */
export function after(tokens: SqlTokens, at: number): number {
  return at + (tokens[at]?.width ?? 0) + 1;
}

/** The position of a key or of one of several; -1 if there is none. */
export function find(tokens: SqlTokens, wanted: string | ReadonlySet<string>, from = 0): number {
  for (let at = from; at < tokens.length; at = after(tokens, at)) {
    const key = keyAt(tokens, at);
    if (typeof wanted === "string" ? key === wanted : wanted.has(key)) return at;
  }
  return -1;
}

/** From a position up to one of the keys, or to the end. */
export function upTo(tokens: SqlTokens, from: number, ends: ReadonlySet<string>): SqlTokens {
  const end = find(tokens, ends, from);
  return tokens.slice(from, end === -1 ? undefined : end);
}

/** What the parentheses that open here hold. */
export function inside(tokens: SqlTokens, at: number): SqlTokens {
  return tokens.slice(at + 1, after(tokens, at) - 1);
}

/** The items of a list with commas. */
export function items(tokens: SqlTokens): SqlTokens[] {
  const found: SqlTokens[] = [];
  for (let from = 0; from < tokens.length; ) {
    const comma = find(tokens, ",", from);
    const end = comma === -1 ? tokens.length : comma;
    found.push(tokens.slice(from, end));
    from = end + 1;
  }
  return found;
}

/** The tokens with one space between them, for a pattern to be matched against. `_` stands for what has no key. */
export function shapeOf(tokens: SqlTokens): string {
  return tokens.map(({ key }) => key || "_").join(" ");
}

/** A name or a string without its quotes. */
export function unquoted(token: SqlToken | undefined): string {
  if (token?.kind === "string") return token.text.replace(/^(\w?'|\$\w*\$)|('|\$\w{0,63}\$)$/g, "");
  return token?.kind === "quoted" ? token.text.slice(1, -1) : (token?.text ?? "");
}

export function isName(token: SqlToken | undefined): boolean {
  return token?.kind === "word" || token?.kind === "quoted" || token?.kind === "template";
}

export function idOf(name: string): string {
  return name.toLowerCase().replace(/^(public|dbo|main)\./, "");
}

/** The name that starts here, with its qualifiers. */
export function nameAt(tokens: SqlTokens, at: number): SqlName | null {
  let text = "";
  let next = at;
  for (let token = tokens[next]; token && isName(token); token = tokens[next]) {
    text += unquoted(token);
    const following = tokens[++next];
    if (following?.key === ".") {
      text += ".";
      next++;
    } else if (!following || !adjoins(token, following)) break;
  }
  return text === "" ? null : { text, id: idOf(text), next };
}

/** `{{ prefix }}_orders` is one name. */
function adjoins(a: SqlToken, b: SqlToken): boolean {
  return a.line === b.line && a.column + a.text.length === b.column;
}

export function linesOf(tokens: SqlTokens): { line: number; endLine: number } {
  return { line: tokens[0]?.line ?? 1, endLine: tokens.at(-1)?.endLine ?? 1 };
}

/** The same for the same SQL, however it is laid out, quoted or capitalised. */
export function identityOf(tokens: SqlTokens): string {
  return tokens.map((token) => (token.kind === "string" ? token.text : unquoted(token).toLowerCase())).join(" ");
}
