import type { Gap } from "../../../contract/gaps.ts";
import type { Commit, FileDiff, Hunk } from "./types.ts";

/** The cleaned input. Index `n` is line `n + 1` of what was sent. */
export interface DiffText {
  lines: readonly string[];
  /** Colours marked words instead of lines, which no longer shows once they are stripped. */
  hasColouredWords: boolean;
}

/** What one patch does to one file. */
export interface FilePatch extends Pick<FileDiff, "path" | "oldPath" | "status" | "binary" | "oldMode" | "newMode"> {
  hunks: Hunk[];
  /** Abbreviated ids from git's `index` line, which show whether one patch follows another. */
  oldBlob: string | null;
  newBlob: string | null;
  /** Its hunks were too large to send or to read. */
  isLeftOut?: true;
}

/** One commit, or one plain diff. It changes no path twice. */
export interface Patch {
  commit: Commit | null;
  /** A log is newest first unless it shows otherwise; anything else is oldest first. */
  fromLog: boolean;
  time: number | null;
  changes: FilePatch[];
}

/** What a reader found at a line, and the index at which to go on. */
export interface ScannedEntry {
  next: number;
  change?: FilePatch;
  patch?: Patch;
  unread?: Gap;
}

export function changeOf(path: string, fields: Partial<FilePatch> = {}): FilePatch {
  return {
    path,
    oldPath: null,
    status: "modified",
    binary: false,
    oldMode: null,
    newMode: null,
    hunks: [],
    oldBlob: null,
    newBlob: null,
    ...fields,
  };
}

export function kindOf(mode: string | null): FileDiff["kind"] {
  if (mode === "120000") return "symlink";
  return mode === "160000" ? "submodule" : "file";
}

/** An unknown blob agrees with any other. */
export function blobsAgree(left: string | null, right: string | null): boolean {
  return left === null || right === null || left.startsWith(right) || right.startsWith(left);
}

/** The index of the first line from `start` that fails `test`, or the number of lines. */
export function skipWhile(lines: readonly string[], start: number, test: (line: string) => boolean): number {
  let at = start;
  while (at < lines.length && test(lines[at] ?? "")) at++;
  return at;
}

export function isBlank(line: string): boolean {
  return line.trim() === "";
}
