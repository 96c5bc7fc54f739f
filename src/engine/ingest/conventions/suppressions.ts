import type { ChangedFile } from "../changed-file.ts";

const MARK = "deep-review-ignore";
const DIRECTIVE = /(?:\/\/+|#|--|\/\*+|<!--|^\s*\*)\s*deep-review-ignore\s+([\w-]+)\s*(?::(.*))?/;
const COMMENT_LINE = /^\s*(\/\/|#|--|\/\*|\*|<!--|\{\/\*)/;
/** A chained call is reported at its own line, which may be some way below the start of its statement. */
const CONTINUATION = /^\s*(\.|->|\?\.)/;

/** A comment that asks for one finding to be silenced. */
export interface Suppression {
  file: string;
  line: number;
  /** The last line that it can be about. */
  through: number;
  rule: string;
  /** Empty if none is given, in which case it silences nothing. */
  reason: string;
  /** The change adds it. */
  isAdded: boolean;
}

/** A quote is still open at the end of this text. */
function endsInString(text: string): boolean {
  return /["'`]/.test(
    text
      .replace(/\\./g, "")
      .replace(/"[^"]*"|'[^']*'|`[^`]*`/g, "")
      .replace(/[&<]'\w+/g, ""),
  );
}

function statementAfter(lines: readonly string[], comment: number): { codeAt: number; last: number } {
  let codeAt = comment + 1;
  while (COMMENT_LINE.test(lines[codeAt] ?? "")) codeAt++;
  let last = codeAt;
  while (CONTINUATION.test(lines[last + 1] ?? "")) last++;
  return { codeAt, last };
}

export function suppressionsIn(file: ChangedFile): Suppression[] {
  if (file.skipped !== null) return [];
  return file.excerpts("new").flatMap(({ firstLine, lines }) => {
    // The comments of one block are all about the same statement, which is looked for once.
    let block = { codeAt: 0, last: 0 };
    return lines.flatMap((text, at): Suppression[] => {
      const match = text.includes(MARK) && text.length < 2000 ? DIRECTIVE.exec(text) : null;
      if (
        !match ||
        endsInString(text.slice(0, match.index)) ||
        (file.role === "documentation" && !match[0].startsWith("<!--"))
      )
        return [];
      const isOwnLine = COMMENT_LINE.test(text);
      if (isOwnLine && at >= block.codeAt) block = statementAfter(lines, at);
      const last = isOwnLine ? block.last : at;
      const reason = (match[2] ?? "").replace(/\s*(\*\/\}?|-->)\s*$/, "").trim();
      return [
        {
          file: file.path,
          line: firstLine + at,
          through: firstLine + last,
          rule: match[1] ?? "",
          reason,
          isAdded: file.isAdded(firstLine + at),
        },
      ];
    });
  });
}
