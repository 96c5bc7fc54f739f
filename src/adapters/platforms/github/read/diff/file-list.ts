/** The diff of a pull request that GitHub will only give file by file. */
import * as z from "zod";
import type { Snapshot } from "../../../../../engine/ingest/snapshot/snapshot.ts";
import { plural } from "../../../../../shared/wording.ts";
import { PAGE_SIZE } from "../../../common/api.ts";
import { diffOfListing, hunksOf, MAX_LISTED_FILES, PatchRoom } from "../../../common/diff/listing.ts";
import type { PullDiff } from "../../../common/diff/pull-diff.ts";
import type { PullReading } from "../pull.ts";
import { fileDiffOf, type ListedFile, listedFileSchema } from "./listed-file.ts";

export async function readFileList(reading: PullReading, archive: () => Promise<Snapshot | null>): Promise<PullDiff> {
  const total = reading.pull.changed_files;
  reading.onProgress(`The diff is too large to fetch at once. Reading its ${plural(total, "file")} page by page.`);
  const room = new PatchRoom(reading.room.diff);
  const [tree, list] = await Promise.all([reading.headTree(), readPages(reading, room)]);
  const files = list.map((file) => {
    const mode = file.status === "removed" ? null : (tree.entries.get(file.filename)?.mode ?? null);
    return fileDiffOf(file, hunksOf(file.patch) ?? [], mode);
  });
  return diffOfListing(reading, { files, room, unlisted: Math.max(0, total - list.length) }, archive);
}

async function readPages({ requests, pull }: PullReading, room: PatchRoom): Promise<ListedFile[]> {
  const length = Math.max(1, Math.ceil(Math.min(pull.changed_files, MAX_LISTED_FILES) / PAGE_SIZE));
  const pages = Array.from({ length }, async (_, at) => {
    const page = await requests.page(`pulls/${pull.number}/files`, at + 1, z.array(listedFileSchema));
    return page.map((file) => (room.admits(file.filename, file.patch ?? "") ? file : { ...file, patch: null }));
  });
  return (await Promise.all(pages)).flat();
}
