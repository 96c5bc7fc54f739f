/** How far a statement reaches, going by its text alone, so that it serves any language, a hunk and a config file. */

export const COMMENT_LINE = /^\s*(\/\/|#|--|\/\*|\*|<!--|\{\/\*)/;

const MAX_LINES = 100;
const MAX_LINE_LENGTH = 500;
const TRAILING_COMMENT = /\s(?:\/\/|#\s|--\s|\/\*).*/;
const CARRIES_ON = /^\s*(?:\.|->|\?|[+%|&:]+\s|(?:and|or)\s)/;
const LEFT_OPEN = /(?:[+=\\.%]|&&|\|\|)$/;
const CLOSES = /^\s*(?:[)\]}]|\/?>|<\/)/;
/** What follows is a body with statements of its own. */
const OPENS_BODY =
  /(?:\)|=>|->|\b(?:else|try|do|finally))\s?(?::[^{]{1,80})?\{$|^\s*\{$|:$|(?:\bdo|\{)\s?\|[^|]*\|$|\bdo$|^\s*(?:(?:export|pub|public|private|async) )*(?:class|def|func|fn|impl|module|if|unless|for|while)\b[^,(]*(?:\(.*)?[^,(]$/;
const LONG_QUOTE = /"""|'''|`/g;
const HEREDOC = /<<[<~-]?["']?([A-Z_]{2,40})\b/;

const indentOf = (line: string): number => line.length - line.trimStart().length;

function codeOf(line: string): string {
  return line.slice(0, MAX_LINE_LENGTH).replace(TRAILING_COMMENT, "").trimEnd();
}

/** What will close the text that this line leaves open. */
function closerOf(code: string): string | undefined {
  const quotes = code.match(LONG_QUOTE) ?? [];
  return quotes.length % 2 === 1 ? quotes.at(-1) : HEREDOC.exec(code)?.[1];
}

function depthChange(code: string): number {
  const bare = code.replace(/"[^"]*"|'[^']*'/g, "");
  return (bare.match(/[([]/g)?.length ?? 0) - (bare.match(/[)\]]/g)?.length ?? 0);
}

/** The index of the last line of the statement that starts at `first`. A body that it opens is no part of it. */
export function statementEnd(lines: readonly string[], first: number, endsAtSemicolon = false): number {
  const limit = Math.min(lines.length - 1, first + MAX_LINES);
  const indent = indentOf(lines[first] ?? "");
  let depth = 0;
  let closer: string | undefined;
  for (let at = first; at < limit; at++) {
    const [line = "", next = ""] = [lines[at], lines[at + 1]];
    const code = codeOf(line);
    if (endsAtSemicolon) {
      if (code.endsWith(";")) return at;
      continue;
    }
    if (closer && !line.includes(closer)) continue;
    closer = closer ? undefined : closerOf(code);
    if (closer) continue;
    depth += depthChange(code);
    if (OPENS_BODY.test(code) && (at === first || !code.endsWith(":") || depth <= 0)) return at;
    const isInside = next.trim() !== "" && indentOf(next) > indent;
    const isClosing = at > first && indentOf(next) === indent && CLOSES.test(next);
    const goesOn = depth > 0 || LEFT_OPEN.test(code) || CARRIES_ON.test(next) || isInside || isClosing;
    if (!goesOn || (depth <= 0 && code.endsWith(";"))) return at;
  }
  return Math.max(first, limit);
}

/** For a line that closes a statement, the line that opened it. For any other, itself. */
export function statementStart(lines: readonly string[], last: number): number {
  const line = lines[last] ?? "";
  for (let at = last - 1; CLOSES.test(line) && at >= Math.max(0, last - MAX_LINES); at--) {
    if (lines[at]?.trim() && indentOf(lines[at] ?? "") <= indentOf(line))
      return statementEnd(lines, at) >= last ? at : last;
  }
  return last;
}
