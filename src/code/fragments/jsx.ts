import type { Nesting } from "./nesting.ts";
import { PLACEHOLDER } from "./table.ts";

/** As much of the bracket scanner as reading JSX needs. */
interface TagScanner {
  readonly nesting: Nesting;
  hasJsx: boolean;
  close(closer: string): void;
  closeAngle(): void;
  seek(pattern: RegExp): RegExpExecArray | null;
}

/** The grammar does not compare the names of an element's two tags. */
export const ELEMENT_END = `</${PLACEHOLDER}>`;
export const TAG_END = "/>";

const CLOSING_TAG = /<\/[\w.:-]*>/;
// A type argument follows its name directly, and a type parameter is followed by `,`, `extends`, `=` or `>(`.
const OPENING_TAG = /<(?<![\w$)\]<]<)(?:>|(?=[A-Za-z_][\w.:-]*(?:\s(?!extends|=)|\/>|>(?!\())))/;
// After these marks it starts a regular expression.
const SELF_CLOSING = /\/>(?<![(,=] ?\/>)/;
// A lone `>` ends a tag, not type arguments, when it stands below an attribute or above a child.
const LONE_TAG_END =
  />(?<=^[ \t]{0,80}>)(?=\r?$)(?:(?<=(?:=\{.{0,200}\}|=".{0,200}"|\}\}|\)\}|\.\.\.\w{1,40}\})\s{1,80}>)|(?=\s{1,80}[<{]))/;
export const JSX_TOKENS = new RegExp(
  [CLOSING_TAG, OPENING_TAG, SELF_CLOSING, LONE_TAG_END].map((t) => t.source).join("|"),
);

const IN_TAG = /"[^"]*"|'[^']*'|\/\/.*|\/?>|\{/g;
const IN_CHILDREN = new RegExp(`${CLOSING_TAG.source}|[<{]`, "g");

/** Reads a JSX token met in code, or in what could not be told from code because its element opens out of view. */
export function readJsxToken(scanner: TagScanner, token: string): void {
  const { nesting } = scanner;
  scanner.hasJsx = true;
  if (token === "<") nesting.push("</>", TAG_END, "tag");
  else if (token === "<>") nesting.push("</>", ELEMENT_END, "children");
  else if (token.startsWith("</")) scanner.close(ELEMENT_END);
  else if (nesting.open.length > 0 && token === ">") scanner.closeAngle();
  else {
    scanner.close(TAG_END);
    if (token === ">") nesting.push("", ELEMENT_END, "children");
  }
}

export function readJsx(scanner: TagScanner, mode: "tag" | "children"): void {
  const { nesting } = scanner;
  const token = scanner.seek(mode === "tag" ? IN_TAG : IN_CHILDREN)?.[0] ?? "";
  if (token === "{") nesting.push("hole{}", "}");
  else if (token === "<") nesting.push("", TAG_END, "tag");
  else if (token === TAG_END || token.startsWith("</")) nesting.pop();
  else if (token === ">") {
    nesting.pop();
    nesting.push("", ELEMENT_END, "children");
  }
}
