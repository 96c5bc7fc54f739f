import pLimit from "p-limit";
import * as z from "zod";
import { commitsUnread } from "../../../../engine/ingest/diff/history.ts";
import { changeOf, type Patch } from "../../../../engine/ingest/diff/patch.ts";
import type { FileDiff } from "../../../../engine/ingest/diff/types.ts";
import { sum } from "../../../../shared/collections.ts";
import type { ChangeSource } from "../../common/change.ts";
import { diffOfListing, type Listing, PatchRoom } from "../../common/diff/listing.ts";
import { type CommitHistory, type Reading, shaSchema } from "../../common/reading.ts";
import { orNull } from "../../common/requests.ts";
import { MEMORY_FOR_A_BYTE } from "../../common/room.ts";
import { eachPage, listOf } from "../client.ts";
import { fileDiffOf, isBlank, listedFileSchema, MAX_DIFF_PAGES } from "../listed-file.ts";
import { readExpectedFiles } from "./files.ts";
import type { RequestReading } from "./reading.ts";

/** GitLab does not say when it has cut a commit's diff. By default it does at 1,000 files, or a file short of 50,000 lines. */
const MAYBE_CUT = { files: 1000, lines: 40_000 };

const commitSchema = z.object({ id: shaSchema, title: z.string(), parent_ids: z.array(shaSchema) });

export interface Commits {
  /** The newest hundred, oldest first. */
  items: Array<z.infer<typeof commitSchema>>;
  isWhole: boolean;
}

/** From the repository, since a merge request's own list can lack the parents. */
export async function readCommits({ requests, request: { diff_refs: refs } }: RequestReading): Promise<Commits> {
  const path = `repository/commits?ref_name=${refs.start_sha}..${refs.head_sha}`;
  const { items, isWhole } = await listOf(requests, path, commitSchema);
  return { items: items.reverse(), isWhole };
}

async function readListing({ requests }: Reading, path: string, room: PatchRoom): Promise<Listing> {
  const files: FileDiff[] = [];
  const blank = new Set<string>();
  const isWhole = await eachPage(requests, path, listedFileSchema, MAX_DIFF_PAGES, (page) => {
    for (const file of page) {
      if (isBlank(file)) blank.add(file.new_path);
      files.push(fileDiffOf(isBlank(file) || room.admits(file.new_path, file.diff) ? file : { ...file, diff: "" }));
    }
  });
  return { files, blank, room, unlisted: isWhole ? 0 : "some" };
}

/** GitLab has no series of patches, so each commit costs a request. Merges are left out. */
async function readHistory(reading: Reading, pending: Promise<Commits>): Promise<CommitHistory> {
  const commits = await orNull(pending);
  if (commits && commits.items.length <= 1) return { commits: [], gaps: [] };
  const room = new PatchRoom(reading.room.historyBytes * MEMORY_FOR_A_BYTE);
  let isWhole = commits?.isWhole === true;
  // Rebuilding holds both sides of each file, so it is for one commit at a time.
  const inTurn = pLimit(1);
  const readOne = async ({ id, parent_ids: [parent] }: Commits["items"][number]): Promise<Patch> => {
    const listing = await readListing(reading, `repository/commits/${id}/diff`, room);
    const step = { ...reading, headSha: id, mergeBase: async () => parent ?? null };
    const { diff, gaps } = await inTurn(() => diffOfListing(step, listing, async () => null));
    const lines = sum(listing.files, ({ hunks }) => sum(hunks, (hunk) => hunk.lines.length));
    const mayBeCut = listing.files.length >= MAYBE_CUT.files || lines >= MAYBE_CUT.lines;
    if (mayBeCut || gaps.some((gap) => gap.unfinished)) isWhole = false;
    const changes = diff.files.map(({ path, status, hunks }) => changeOf(path, { status, hunks }));
    return { commit: { id, subject: "", body: "" }, fromLog: false, time: null, changes };
  };
  const singles = commits?.items.filter(({ parent_ids: parents }) => parents.length < 2) ?? [];
  const patches = (await Promise.all(singles.map((one) => orNull(readOne(one))))).filter((patch) => patch !== null);
  return { commits: patches, gaps: isWhole && patches.length === singles.length ? [] : [commitsUnread()] };
}

export function changeSourceOf(reading: RequestReading, commits: Promise<Commits>): ChangeSource {
  const { request, headSha } = reading;
  const listed = readListing(reading, `merge_requests/${request.iid}/diffs`, new PatchRoom(reading.room.diff));
  return {
    archivePath: `repository/archive.tar.gz?sha=${headSha}&include_lfs_blobs=false`,
    changedPaths: async () => (await listed).files.map(({ path }) => path),
    async readDiff(archive) {
      const listing = await listed;
      const count = request.changes_count ?? "";
      const unlisted = count.endsWith("+") ? "some" : Math.max(0, Number(count) - listing.files.length);
      return diffOfListing(reading, { ...listing, unlisted: unlisted || listing.unlisted }, archive);
    },
    readHistory: () => readHistory(reading, commits),
    expectedFiles: async (archive, diff) => readExpectedFiles(reading, await archive, await diff),
  };
}
