import { MAX_DEPTH } from "../../code/syntax/concrete.ts";

export interface MacroToken {
  /** A word, an operator, an opening bracket, or `"` for any string or character. */
  text: string;
  start: number;
  /** What a bracket holds. */
  inner?: MacroToken[];
  /** Where a bracket closes. In a hunk it may not. */
  closer?: number;
}

const TOKEN =
  /\/\/.*|\/\*|[bc]?r#*"|[bc]?"|b?'(?:\\.[^'\n]{0,9}|[^\\'])'|'?(?:r#)?[\p{L}\p{N}_]+|::|[-=]>|\.\.=?|&&|\|\||[-+*/%^|&=!<>]=|\S/gu;

function endOfComment(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1, mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

function endOfString(text: string, from: number, opener: string): number {
  if (opener.includes("r")) {
    const closer = `"${opener.replace(/[^#]/g, "")}`;
    const found = text.indexOf(closer, from);
    return found === -1 ? text.length : found + closer.length;
  }
  let at = from;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

/** Rust's tokens, nested by their brackets and without comments. Null when they nest too deeply to parse. */
export function tokenTrees(text: string): MacroToken[] | null {
  const top: MacroToken[] = [];
  const open: MacroToken[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [word] = match;
    if (word === "/*") pattern.lastIndex = endOfComment(text, pattern.lastIndex);
    if (word === "/*" || word.startsWith("//")) continue;
    if (/^[)\]}]$/.test(word)) {
      const group = open.pop();
      if (group) group.closer = match.index;
      continue;
    }
    if (word.endsWith('"')) pattern.lastIndex = endOfString(text, pattern.lastIndex, word);
    const token: MacroToken = { text: /["']$/.test(word) ? '"' : word, start: match.index };
    (open.at(-1)?.inner ?? top).push(token);
    if (!/^[([{]$/.test(word)) continue;
    token.inner = [];
    if (open.push(token) > MAX_DEPTH) return null;
  }
  return top;
}
