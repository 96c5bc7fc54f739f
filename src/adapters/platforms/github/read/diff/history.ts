/** The single commits of a pull request, for what they add and remove again. */
import * as z from "zod";
import { commitsUnread, type History, readCommits } from "../../../../../engine/ingest/diff/history.ts";
import { type CommitHistory, shaSchema } from "../../../common/reading.ts";
import { orNull } from "../../../common/requests.ts";
import type { PullReading } from "../pull.ts";

/** GitHub shows no more of a pull request. */
const MAX_COMMITS = 250;
/** One page of the list. Each of them then costs a request. */
const MAX_SINGLE_COMMITS = 100;

const commitsSchema = z.array(z.object({ sha: shaSchema, parents: z.array(z.object({ sha: shaSchema })) }));

export async function readHistory(reading: PullReading): Promise<CommitHistory> {
  const { pull } = reading;
  if (pull.commits <= 1) return { commits: [], gaps: [] };
  const commits = (await orNull(readSeries(reading))) ?? (await orNull(readOneByOne(reading)));
  return { commits: commits ?? [], gaps: commits && pull.commits <= MAX_COMMITS ? [] : [commitsUnread()] };
}

async function readSeries({ requests, pull, room }: PullReading): Promise<History | null> {
  const series = await requests.bytes(`pulls/${pull.number}`, "application/vnd.github.patch", room.historyBytes);
  return series?.length ? readCommits(series) : null;
}

/** Merges are left out, as they are from the series. */
async function readOneByOne({ requests, pull, room: { historyBytes } }: PullReading): Promise<History | null> {
  if (pull.commits > MAX_SINGLE_COMMITS) return null;
  const listed = await requests.page(`pulls/${pull.number}/commits`, 1, commitsSchema);
  if (listed.length !== pull.commits) return null;
  const history: History[] = [];
  let room = historyBytes;
  // One after another, so that all of them together stay within the limit.
  for (const { sha, parents } of listed) {
    if (parents.length > 1) continue;
    const diff =
      parents[0] && (await requests.bytes(`compare/${parents[0].sha}...${sha}`, "application/vnd.github.diff", room));
    const patches = diff && readCommits(diff);
    if (!diff || !patches) return null;
    room -= diff.length;
    history.push(patches.map((patch) => ({ ...patch, commit: { id: sha, subject: "", body: "" } })));
  }
  return history.flat();
}
