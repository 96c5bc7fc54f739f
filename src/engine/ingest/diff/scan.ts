import type { Gap } from "../../../contract/gaps.ts";
import { diagnoseOtherFormat } from "./diagnose.ts";
import { readGitFile } from "./git-file.ts";
import { isHunkHeader } from "./hunks.ts";
import { readLogHeader, readOnelineHeader } from "./log-header.ts";
import { readMail } from "./mail.ts";
import { readNotice } from "./notices.ts";
import { type DiffText, type FilePatch, kindOf, type Patch, type ScannedEntry } from "./patch.ts";
import { readPlainFile } from "./plain-file.ts";
import { refusal } from "./refusals.ts";
import type { Hunk } from "./types.ts";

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
  for (let at = 0; at < source.lines.length; ) {
    const { patch, change, unread: note, next } = readEntry(source, at);
    if (change?.path === "" || change?.oldPath === "") throw refusal("missing_file_name", at);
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
