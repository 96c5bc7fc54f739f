/** A diff that a host gives file by file, with some patches missing. */
import { type Gap, gap, unfinished } from "../../../../contract/gaps.ts";
import { gapsOfLeftOut } from "../../../../engine/ingest/diff/leave-out.ts";
import { readDiff } from "../../../../engine/ingest/diff/read-diff.ts";
import type { FileDiff, Hunk } from "../../../../engine/ingest/diff/types.ts";
import { memoryOfDiff, sizeOfText } from "../../../../engine/ingest/limits.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { isNeverReviewed } from "../../../../languages/index.ts";
import { sum } from "../../../../shared/collections.ts";
import { Problem } from "../../../../shared/problem.ts";
import { code, listed, plural } from "../../../../shared/wording.ts";
import type { Reading } from "../reading.ts";
import { MEMORY_FOR_A_BYTE } from "../room.ts";
import { diffTooLarge, MAX_DIFF_BYTES, type PullDiff } from "./pull-diff.ts";
import { rebuild } from "./rebuild.ts";

/** Neither host lists more. */
export const MAX_LISTED_FILES = 3000;

/** Null if there is no patch, or it is cut off. The header names no real file, so no path needs quoting. */
export function hunksOf(patch: string | null | undefined): Hunk[] | null {
  if (!patch) return null;
  try {
    return (
      readDiff(`diff --git a/file b/file\n--- a/file\n+++ b/file\n${patch.replace(/\n$/, "")}\n`).files[0]?.hunks ??
      null
    );
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

/** Keeps the patches of a list within their room, as they arrive. */
export class PatchRoom {
  /** Their patches did not fit, and were let go. */
  readonly leftOut = new Set<string>();
  #freeBytes: number;
  #size = 0;

  constructor(memoryBytes: number) {
    this.#freeBytes = memoryBytes;
  }

  admits(path: string, patch: string): boolean {
    this.#size += patch.length;
    if (this.#size > MAX_DIFF_BYTES) throw diffTooLarge();
    const bytes = memoryOfDiff(sizeOfText(patch));
    if (bytes > this.#freeBytes) this.leftOut.add(path);
    else this.#freeBytes -= bytes;
    return !this.leftOut.has(path);
  }

  /** Counts a rebuilt patch, for a room that several lists share. */
  hold({ hunks }: FileDiff): void {
    this.#freeBytes -= sum(hunks, ({ lines }) => sum(lines, ({ text }) => text.length + 2)) * MEMORY_FOR_A_BYTE;
  }

  get bytesForRebuilding(): number {
    return Math.min(MAX_DIFF_BYTES - this.#size, this.#freeBytes / MEMORY_FOR_A_BYTE);
  }
}

export interface Listing {
  files: readonly FileDiff[];
  /** The paths of those that have no lines to show, by the host's own word. */
  blank?: ReadonlySet<string>;
  room: PatchRoom;
  /** How many files the host did not list. */
  unlisted: number | "some";
}

export async function diffOfListing(
  reading: Reading,
  { files: listedFiles, blank, room, unlisted }: Listing,
  archive: () => Promise<Snapshot | null>,
): Promise<PullDiff> {
  const files = new Map<string, FileDiff>();
  // A file that becomes a symlink is listed as both removed and added.
  for (const file of listedFiles) if (file.status !== "deleted" || !files.has(file.path)) files.set(file.path, file);
  const patchless = [...files.values()].filter(({ hunks }) => hunks.length === 0);
  const lacking = patchless.filter(({ kind, path }) => kind === "file" && !blank?.has(path));
  const wanted = lacking.filter(({ path }) => !isNeverReviewed(path) && !room.leftOut.has(path));
  const rebuilt = await rebuild(reading, wanted, archive, room.bytesForRebuilding);
  for (const file of rebuilt.values()) {
    files.set(file.path, file);
    room.hold(file);
  }
  const unread = lacking.map(({ path }) => path).filter((path) => !rebuilt.has(path));
  const ungiven = unread.filter((path) => !room.leftOut.has(path));
  return {
    diff: { files: [...files.values()], commits: [], unread: [] },
    unanchorable: patchless.map(({ path }) => path),
    unread: new Set(unread),
    isCut: unlisted !== 0,
    gaps: [
      ...gapsOf(reading.requests.title, ungiven, listedFiles.length, unlisted),
      ...gapsOfLeftOut([...room.leftOut]),
    ],
  };
}

function gapsOf(title: string, unread: readonly string[], shown: number, unlisted: Listing["unlisted"]): Gap[] {
  const minor = unread.filter((path) => isNeverReviewed(path));
  const lost = unread.filter((path) => !isNeverReviewed(path));
  const gaps: Gap[] = [];
  if (lost.length > 0)
    gaps.push(
      unfinished(
        "diff-unread",
        `${title} gave no patch for ${listed(lost.map(code))}, and none could be rebuilt. Send the diff to have it all reviewed.`,
        lost,
      ),
    );
  if (minor.length > 0)
    gaps.push(
      gap("file-skipped", `Not searched for secrets, since ${title} gave no patch: ${listed(minor.map(code))}.`, minor),
    );
  if (unlisted !== 0)
    gaps.push(
      unfinished(
        "diff-unread",
        `${title} lists only ${plural(shown, "file")} of this pull request, so ${unlisted === "some" ? "the rest" : plural(unlisted, "more file")} went unreviewed. Send the diff to have it all reviewed.`,
      ),
    );
  return gaps;
}
