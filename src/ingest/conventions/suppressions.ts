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

export function suppressionsIn(file: ChangedFile): Suppression[] {
  if (file.skipped !== null) return [];
  return file.excerpts("new").flatMap(({ firstLine, lines }) =>
    lines.flatMap((text, at): Suppression[] => {
      const match = text.includes(MARK) && text.length < 2000 ? DIRECTIVE.exec(text) : null;
      if (
        !match ||
        endsInString(text.slice(0, match.index)) ||
        (file.role === "documentation" && !match[0].startsWith("<!--"))
      )
        return [];
      let last = at;
      if (COMMENT_LINE.test(text)) {
        for (last++; COMMENT_LINE.test(lines[last] ?? ""); ) last++;
        while (CONTINUATION.test(lines[last + 1] ?? "")) last++;
      }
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
    }),
  );
}
