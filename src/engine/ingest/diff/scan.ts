import type { Gap } from "../../../contract/gaps.ts";
import { diagnoseOtherFormat, startsInsideFile } from "./diagnose.ts";
import { readGitFile } from "./git-file.ts";
import { isHunkHeader } from "./hunks.ts";
import { readMail } from "./mail.ts";
import { readNotice } from "./notices.ts";
import { type DiffText, type FilePatch, isBlank, kindOf, type Patch, type ScannedEntry, skipWhile } from "./patch.ts";
import { readPlainFile } from "./plain-file.ts";
import { refusal } from "./refusals.ts";
import type { Hunk } from "./types.ts";

const COMMIT = /^commit ([0-9a-f]{7,64})(?:$| \(|\t)/;
const FIELD = /^(?:[A-Z][A-Za-z ]{1,16}:|(?:tree|parent|author|committer|gpgsig|mergetag|gpg:) | (?! {3}))/;
const ONELINE = /^([0-9a-f]{7,64}) /;
const MESSAGE_INDENT = "    ";

/** Reads a commit's header and message as `git log` and `git show` print them. */
function readLogHeader({ lines }: DiffText, start: number): ScannedEntry | null {
  const id = COMMIT.exec(lines[start] ?? "")?.[1];
  if (id === undefined) return null;
  const fieldsEnd = skipWhile(lines, start + 1, (line) => FIELD.test(line));
  const next = skipWhile(lines, fieldsEnd, (line) => isBlank(line) || line.startsWith(MESSAGE_INDENT));
  const message = lines
    .slice(skipWhile(lines, fieldsEnd, isBlank), next)
    .map((line) => line.slice(MESSAGE_INDENT.length));
  const subjectEnd = skipWhile(message, 0, (line) => !isBlank(line));
  const commit = {
    id,
    subject: message.slice(0, subjectEnd).join(" "),
    body: message.slice(subjectEnd).join("\n").trim(),
  };
  return { patch: { commit, fromLog: true, time: timeOf(lines.slice(start + 1, fieldsEnd)), changes: [] }, next };
}

/** Reads a commit's line of `git log --oneline`. */
function readOnelineHeader({ lines }: DiffText, at: number): ScannedEntry | null {
  const line = lines[at] ?? "";
  const id = ONELINE.exec(line)?.[1];
  if (id === undefined) return null;
  const commit = { id, subject: withoutDecoration(line.slice(id.length + 1)), body: "" };
  return { patch: { commit, fromLog: true, time: null, changes: [] }, next: at + 1 };
}

/** A subject may begin with brackets of its own, so only what clearly names refs is dropped. */
function withoutDecoration(text: string): string {
  const end = text.startsWith("(") ? text.indexOf(") ") : -1;
  return end > 0 && /HEAD|tag: |\/|\b(?:main|master)\b/.test(text.slice(0, end)) ? text.slice(end + 2) : text;
}

function timeOf(fields: string[]): number | null {
  const field = fields.findLast((line) => /^(?:Commit|Author)?Date:/.test(line)) ?? "";
  const text = field.slice(field.indexOf(":") + 1).trim();
  // Date.parse would also find a date in "3 days ago".
  const time = /\d\d:\d\d|\d{4}-\d\d/.test(text) ? Date.parse(text) : Number.NaN;
  return Number.isNaN(time) ? null : time;
}

const READERS = [readGitFile, readPlainFile, readLogHeader, readMail, readOnelineHeader, readNotice];

/** Splits the input into patches, in the order sent. Text between them is passed over. */
export function scan(source: DiffText): { patches: Patch[]; unread: Gap[] } {
  const patches: Patch[] = [];
  const unread: Gap[] = [];
  const paths = new Set<string>();
  const open = (patch: Patch): void => {
    patches.push(patch);
    paths.clear();
  };
  let isAtTop = true;
  for (let at = 0; at < source.lines.length; ) {
    const { patch, change, unread: note, next } = readEntry(source, at);
    if (change?.path === "" || change?.oldPath === "") throw refusal("missing_file_name", at);
    if (isAtTop && (patch || change || note)) {
      if (startsInsideFile(source.lines.slice(0, at))) throw refusal("truncated_diff", 0);
      isAtTop = false;
    }
    at = next;
    if (note) unread.push(note);
    if (patch) open(patch);
    if (!change || foldTypeChange(patches.at(-1)?.changes ?? [], change)) continue;
    if (patches.length === 0 || paths.has(change.path)) open({ commit: null, fromLog: false, time: null, changes: [] });
    paths.add(change.path);
    patches.at(-1)?.changes.push(change);
  }
  return { patches, unread };
}

function readEntry(source: DiffText, at: number): ScannedEntry {
  for (const read of READERS) {
    const entry = read(source, at);
    if (entry) return entry;
  }
  const line = source.lines[at] ?? "";
  const code = isHunkHeader(line) ? "missing_file_header" : diagnoseOtherFormat(line, source.lines[at + 1] ?? "");
  if (code) throw refusal(code, at);
  // The command line that GNU diff and hg print before each file.
  if (at > 0 && at === source.lines.length - 1 && /^diff -\w+ \S+ \S/.test(line)) throw refusal("truncated_diff", at);
  return { next: at + 1 };
}

/** git shows a file that becomes a symlink or a submodule as a deletion followed by an addition. */
function foldTypeChange(changes: FilePatch[], added: FilePatch): boolean {
  const deleted = changes.at(-1);
  if (deleted?.status !== "deleted" || added.status !== "added" || deleted.path !== added.path) return false;
  if (kindOf(deleted.oldMode) === kindOf(added.newMode)) return false;
  changes[changes.length - 1] = {
    ...added,
    status: "modified",
    binary: deleted.binary || added.binary,
    oldMode: deleted.oldMode,
    oldBlob: deleted.oldBlob,
    hunks: replacement(deleted.hunks[0], added.hunks[0]),
  };
  return true;
}

function replacement(before: Hunk | undefined, after: Hunk | undefined): Hunk[] {
  if (!before || !after) return [before, after].filter((hunk) => hunk !== undefined);
  return [{ ...after, oldStart: before.oldStart, oldLines: before.oldLines, lines: before.lines.concat(after.lines) }];
}
