import { decodeText, refuseMisreadUtf16, splitLinesCompactly, withoutBom } from "../../../shared/text.ts";
import { countLines, refuseTooManyLines } from "../limits.ts";
import { diagnoseSingleLine, isArchive } from "./diagnose.ts";
import { type DiffText, isBlank } from "./patch.ts";
import { refusal } from "./refusals.ts";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: colour codes begin with ESC
const COLOUR_CODE = /\x1b\[[\d;:]*[mK]/g;
/** Only a line's own colour can precede these. Codes anywhere else may be a file's content. */
const COLOURED_HEADER = /(?:^|\n)(?:[ \t]{2,16}|\t|\* )?\x1b\[[\d;:]*m/;
const COLOURED_WORD = /(?:^|\n)[^\n\x1b]*\x1b\[3[12]m[^-+]/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: colour codes begin with ESC

const OPENING = /^(?:diff -|@@ -\d|commit [0-9a-f]{7}|From [0-9a-f]{40})/;
const GRAPH_COMMIT = /^\* [ |]*(?:commit )?[0-9a-f]{7}/;

/** Undoes what saving and pasting do to a diff, keeping each line at its number. */
export function readSource(input: Uint8Array | string): DiffText {
  const text = typeof input === "string" ? withoutBom(input) : decodeText(input);
  if (isArchive(text)) throw refusal("compressed_input");
  refuseMisreadUtf16(text, "The diff");
  const isColoured = text.includes("\x1b") && COLOURED_HEADER.test(text);
  const plain = withUsualBreaks(isColoured ? text.replace(COLOUR_CODE, "") : text);
  refuseTooManyLines(countLines(plain));
  const lines = withoutPadding(splitLinesCompactly(plain));
  refuseSingleLine(lines);
  return { lines: withoutIndent(lines), hasColouredWords: isColoured && COLOURED_WORD.test(text) };
}

/** Old Mac editors end lines with CR alone, and converting the diff of a CRLF file to CRLF can double its returns. */
function withUsualBreaks(text: string): string {
  if (/^(diff -|--- )[^\r\n]*\r(index |--- |\+\+\+ |\w+ file mode )/.test(text) && !text.includes("\n"))
    return text.replaceAll("\r", "\n");
  return text[text.indexOf("\n") - 1] === "\r" ? text.replaceAll("\r\r\n", "\n") : text;
}

/** Text copied from a terminal has its lines padded. A name that really ends in a space is followed by a tab. */
function withoutPadding(lines: string[]): string[] {
  const isPadded = lines.some(
    (line, at) => line.startsWith("+++ ") && line.endsWith(" ") && lines[at + 1]?.startsWith("@@ -"),
  );
  return isPadded ? lines.map((line) => line.trimEnd()) : lines;
}

function refuseSingleLine(lines: readonly string[]): void {
  const first = lines.findIndex((line) => !isBlank(line));
  if (first !== lines.findLastIndex((line) => !isBlank(line))) return;
  const code = diagnoseSingleLine(lines[first] ?? "");
  if (code) throw refusal(code);
}

function withoutIndent(lines: string[]): string[] {
  if (lines.some((line) => OPENING.test(line))) return lines;
  // Checked here because a graph indents its last patch, which would be read as if it were the only one.
  const isGraph = GRAPH_COMMIT.test(lines[0] ?? "") || lines.some((line) => /^\|[ |]*diff --git /.test(line));
  if (isGraph) throw refusal("graph_log");
  const opening = lines.find((line) => OPENING.test(line.trimStart()));
  if (opening === undefined) return lines;
  const indent = opening.slice(0, opening.length - opening.trimStart().length);
  return lines.map((line) => {
    if (line.startsWith(indent)) return line.slice(indent.length);
    // The mark keeps surrounding prose, such as a list item, from passing for a line of a hunk.
    return isBlank(line) ? "" : `#${line}`;
  });
}
