import parseDiff from "parse-diff";
import { withoutBom } from "../../../shared/text.ts";
import { linesBefore } from "./apply.ts";
import { type DiffText, isBlank, skipWhile } from "./patch.ts";
import { type RefusalCode, refusal } from "./refusals.ts";
import type { DiffLine, Hunk } from "./types.ts";

const HUNK_HEADER = /^@@ -(\d{1,15})(?:,(\d{1,15}))? \+(\d{1,15})(?:,(\d{1,15}))? @@ ?/;
/** A mail's signature mark, a rule or a MIME boundary. */
const DIVIDER = /^(?:-- ?|---|-{12}\S*|-{4,11})$/;

type HunkHeader = Omit<Hunk, "lines">;

export function isHunkHeader(line: string): boolean {
  return HUNK_HEADER.test(line);
}

export function startsLabels(lines: readonly string[], at: number): boolean {
  return lines[at]?.startsWith("--- ") === true && lines[at + 1]?.startsWith("+++ ") === true;
}

/** Reads the hunks of one file, of which there must be at least one. */
export function readHunks(source: DiffText, start: number, format: "git" | "plain"): { hunks: Hunk[]; next: number } {
  const { lines } = source;
  const hunks: Hunk[] = [];
  let next = start;
  for (let at = start; lines[at]?.startsWith("@@"); at = skipWhile(lines, next, isBlank)) {
    const header = readHeader(lines, at);
    next = findEnd(source, at, header, format);
    const hunk = { ...header, lines: readBody(header, lines.slice(at + 1, next)) };
    if (hunk.lines.every((line) => line.kind === "context")) throw hunkRefusal(source, at, "malformed_hunk");
    if (lines[next] === "~" || hasSurplus(lines, next)) throw hunkRefusal(source, at, "overlong_hunk");
    if (overlaps(hunks.at(-1), hunk)) throw refusal("overlapping_hunks", at);
    hunks.push(hunk);
  }
  if (hunks.length === 0) throw refusal("truncated_diff", start - 1);
  return { hunks, next };
}

function overlaps(above: Hunk | undefined, hunk: Hunk): boolean {
  if (!above) return false;
  return (["old", "new"] as const).some(
    (side) => linesBefore(hunk, side) < linesBefore(above, side) + above[`${side}Lines`],
  );
}

function readHeader(lines: readonly string[], at: number): HunkHeader {
  const line = lines[at] ?? "";
  const match = HUNK_HEADER.exec(line);
  if (!match && line.startsWith("@@@")) throw refusal("combined_diff", at);
  if (!match) throw refusal(at === lines.length - 1 ? "truncated_diff" : "malformed_hunk", at);
  const [oldLines, newLines] = [Number(match[2] ?? 1), Number(match[4] ?? 1)];
  // A side that has lines cannot start at 0. git reads that as 1.
  return {
    oldStart: Math.max(Number(match[1]), Math.sign(oldLines)),
    oldLines,
    newStart: Math.max(Number(match[3]), Math.sign(newLines)),
    newLines,
    section: line.slice(match[0].length),
  };
}

/** Counts the hunk's lines against its header, since parse-diff trusts the header blindly. */
function findEnd(source: DiffText, headerAt: number, header: HunkHeader, format: "git" | "plain"): number {
  const { lines } = source;
  let { oldLines, newLines } = header;
  let at = headerAt + 1;
  for (; oldLines > 0 || newLines > 0; at++) {
    // An empty line is context whose space an editor trimmed.
    const marker = lines[at] === "" ? " " : lines[at]?.[0];
    if (marker === "\\") continue;
    const startsNextFile = format === "plain" && startsLabels(lines, at) && isHunkHeader(lines[at + 2] ?? "");
    if (startsNextFile || (marker !== " " && marker !== "-" && marker !== "+")) {
      throw hunkRefusal(source, headerAt, "truncated_diff");
    }
    if (marker !== "+") oldLines--;
    if (marker !== "-") newLines--;
    if (oldLines < 0 || newLines < 0) {
      throw hunkRefusal(source, headerAt, isDivider(lines, at) ? "truncated_diff" : "overlong_hunk");
    }
  }
  return lines[at]?.startsWith("\\") ? at + 1 : at;
}

/** Whether lines that look like part of a hunk follow its counted end. */
function hasSurplus(lines: readonly string[], end: number): boolean {
  const isIndented = (line: string): boolean => line.startsWith(" ");
  if (isIndented(lines[end] ?? "") && !/^ *(?:$|```|~~~)/.test(lines[end] ?? "")) return true;
  const at = skipWhile(lines, end, (line) => line === "" || isIndented(line));
  return /^[-+]/.test(lines[at] ?? "") && !startsLabels(lines, at) && !isDivider(lines, at);
}

function isDivider(lines: readonly string[], at: number): boolean {
  return DIVIDER.test(lines[at] ?? "") && !/^[-+@]/.test(lines[at + 1] ?? "");
}

/** A word diff has ordinary headers, so it first shows as a hunk that does not add up. */
function hunkRefusal({ lines, hasColouredWords }: DiffText, headerAt: number, code: RefusalCode): Error {
  const end = skipWhile(lines, headerAt + 1, (line) => !line.startsWith("@@ ") && !line.startsWith("diff "));
  const body = lines.slice(headerAt + 1, end);
  const marksLines = body.some((line) => /^[-+]/.test(line)) && body.every((line) => /^(?:[-+ \\]|$)/.test(line));
  const marksWords = body.some((line) => line === "~" || encloses(line, "[-", "-]") || encloses(line, "{+", "+}"));
  const isWordDiff = hasColouredWords || (marksWords && (!marksLines || !body.some((line) => /^[ +]/.test(line))));
  return refusal(isWordDiff ? "word_diff" : code, headerAt);
}

function encloses(line: string, open: string, close: string): boolean {
  const start = line.indexOf(open);
  return start >= 0 && line.includes(close, start + open.length);
}

/** parse-diff gets no file header and no "\ No newline" line: it misreads both. */
function readBody({ oldStart, oldLines, newStart, newLines }: HunkHeader, body: string[]): DiffLine[] {
  const lines = body.filter((line) => !line.startsWith("\\"));
  const [file] = parseDiff(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${lines.join("\n")}`);
  // Its own texts are cut from the copy that it was given, and would keep the diff in memory twice.
  return (file?.chunks[0]?.changes ?? []).map((change, at) => toDiffLine(change, lines[at] ?? ""));
}

function toDiffLine(change: parseDiff.Change, line: string): DiffLine {
  const isFirst = change.type === "normal" ? change.ln1 === 1 || change.ln2 === 1 : change.ln === 1;
  const text = isFirst ? withoutBom(line.slice(1)) : line.slice(1);
  if (change.type === "add") return { kind: "added", text, oldLine: null, newLine: change.ln };
  if (change.type === "del") return { kind: "removed", text, oldLine: change.ln, newLine: null };
  return { kind: "context", text, oldLine: change.ln1, newLine: change.ln2 };
}
