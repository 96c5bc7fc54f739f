/** The diff of a pull request that GitHub will only give file by file. */
import * as z from "zod";
import { type Gap, gap, unfinished } from "../../../../../contract/gaps.ts";
import { gapsOfLeftOut } from "../../../../../engine/ingest/diff/leave-out.ts";
import type { FileDiff } from "../../../../../engine/ingest/diff/types.ts";
import { memoryOfDiff, sizeOfText } from "../../../../../engine/ingest/limits.ts";
import type { Snapshot } from "../../../../../engine/ingest/snapshot/snapshot.ts";
import { isNeverReviewed } from "../../../../../languages/index.ts";
import { sum } from "../../../../../shared/collections.ts";
import { code, listed, plural } from "../../../../../shared/wording.ts";
import { PAGE_SIZE } from "../../client.ts";
import type { PullReading } from "../pull.ts";
import { MEMORY_FOR_A_BYTE } from "../room.ts";
import { fileDiffOf, hunksOf, type ListedFile, listedFileSchema } from "./listed-file.ts";
import { diffTooLarge, MAX_DIFF_BYTES, type PullDiff } from "./pull-diff.ts";
import { rebuild } from "./rebuild.ts";

/** GitHub lists no more. */
const MAX_FILES = 3000;

interface FileList {
  list: ListedFile[];
  /** Their patches did not fit, and were let go. */
  leftOut: Set<string>;
  freeBytes: number;
}

export async function readFileList(reading: PullReading, archive: () => Promise<Snapshot | null>): Promise<PullDiff> {
  const total = reading.pull.changed_files;
  reading.onProgress(`The diff is too large to fetch at once. Reading its ${plural(total, "file")} page by page.`);
  const [tree, { list, leftOut, freeBytes }] = await Promise.all([reading.headTree(), readPages(reading)]);
  const files = new Map<string, FileDiff>();
  for (const file of list) {
    const isRemoved = file.status === "removed";
    // A file that becomes a symlink is listed as both removed and added.
    if (isRemoved && files.has(file.filename)) continue;
    const mode = isRemoved ? null : (tree.entries.get(file.filename)?.mode ?? null);
    files.set(file.filename, fileDiffOf(file, hunksOf(file) ?? [], mode));
  }

  const patchless = [...files.values()].filter(({ hunks }) => hunks.length === 0);
  const lacking = patchless.filter(({ kind }) => kind === "file");
  const wanted = lacking.filter(({ path }) => !isNeverReviewed(path) && !leftOut.has(path));
  const rebuilt = await rebuild(
    reading,
    wanted,
    archive,
    Math.min(MAX_DIFF_BYTES - sizeOf(list), freeBytes / MEMORY_FOR_A_BYTE),
  );
  for (const file of rebuilt.values()) files.set(file.path, file);
  const unread = lacking.map(({ path }) => path).filter((path) => !rebuilt.has(path));
  return {
    diff: { files: [...files.values()], commits: [], unread: [] },
    unanchorable: patchless.map(({ path }) => path),
    unread: new Set(unread),
    isCut: total > list.length,
    gaps: [
      ...gapsOf(
        unread.filter((path) => !leftOut.has(path)),
        list.length,
        total,
      ),
      ...gapsOfLeftOut([...leftOut]),
    ],
  };
}

async function readPages({ requests, pull, room }: PullReading): Promise<FileList> {
  const length = Math.max(1, Math.ceil(Math.min(pull.changed_files, MAX_FILES) / PAGE_SIZE));
  const leftOut = new Set<string>();
  let freeBytes = room.diff;
  let size = 0;
  const pages = Array.from({ length }, async (_, at) => {
    const page = await requests.page(`pulls/${pull.number}/files`, at + 1, z.array(listedFileSchema));
    size += sizeOf(page);
    if (size > MAX_DIFF_BYTES) throw diffTooLarge();
    for (const file of page) {
      const bytes = memoryOfDiff(sizeOfText(file.patch ?? ""));
      if (bytes <= freeBytes) freeBytes -= bytes;
      else {
        file.patch = null;
        leftOut.add(file.filename);
      }
    }
    return page;
  });
  const list = (await Promise.all(pages)).flat();
  return { list, leftOut, freeBytes };
}

function sizeOf(files: readonly ListedFile[]): number {
  return sum(files, ({ patch }) => patch?.length ?? 0);
}

function gapsOf(unread: readonly string[], shown: number, total: number): Gap[] {
  const minor = unread.filter((path) => isNeverReviewed(path));
  const lost = unread.filter((path) => !isNeverReviewed(path));
  const gaps: Gap[] = [];
  if (lost.length > 0)
    gaps.push(
      unfinished(
        "diff-unread",
        `GitHub gave no patch for ${listed(lost.map(code))}, and none could be rebuilt. Send the diff to have it all reviewed.`,
        lost,
      ),
    );
  if (minor.length > 0)
    gaps.push(
      gap("file-skipped", `Not searched for secrets, since GitHub gave no patch: ${listed(minor.map(code))}.`, minor),
    );
  if (total > shown)
    gaps.push(
      unfinished(
        "diff-unread",
        `GitHub lists only ${plural(shown, "file")} of this pull request, so ${plural(total - shown, "more file")} went unreviewed. Send the diff to have it all reviewed.`,
      ),
    );
  return gaps;
}
