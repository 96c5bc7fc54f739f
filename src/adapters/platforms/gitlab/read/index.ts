import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import type { FetchedPullRequest, ReadOptions } from "../../../../service/ports.ts";
import { readChange } from "../../common/change.ts";
import { keepsMoving, READING_ATTEMPTS } from "../../common/reading.ts";
import { Requests } from "../../common/requests.ts";
import { roomFor } from "../../common/room.ts";
import type { GitLab } from "../client.ts";
import { type MergeRequest, readMergeRequest } from "../merge-request.ts";
import { changeSourceOf, readCommits } from "./change.ts";
import { readContext } from "./context.ts";
import { filesOf } from "./files.ts";
import type { RequestReading } from "./reading.ts";
import { readStaleness } from "./staleness.ts";

/** GitLab counts a merge request's files, but not its lines. */
const USUAL_LINES_IN_A_FILE = 100;
/** It is locked for the moment in which it is merged. */
const STATES = { opened: "open", locked: "open", closed: "closed", merged: "merged" } as const;

const versionOf = ({ diff_refs: refs, target_branch: target }: MergeRequest): string =>
  `${target} ${refs.base_sha} ${refs.head_sha}`;

/** Reads everything at one head. The diff's pages are always of the newest, so the head is checked again afterwards. */
export async function readPullRequest(
  gitlab: GitLab,
  number: number,
  options: ReadOptions,
): Promise<FetchedPullRequest> {
  const { tracker, deadlineAt, roomBytes, onProgress } = options;
  for (let attempt = 1; attempt <= READING_ATTEMPTS; attempt++) {
    const request = await readMergeRequest(gitlab, number, "?include_diverged_commits_count=true");
    const { head_sha: headSha, base_sha: base } = request.diff_refs;
    onProgress(
      `${attempt > 1 ? "The head has moved. " : ""}Reading ${gitlab.repo}!${number} at ${headSha.slice(0, 7)}.`,
    );
    const requests = new Requests(gitlab, deadlineAt);
    const reading: RequestReading = {
      requests,
      files: filesOf(requests),
      request,
      headSha,
      room: roomFor((Number.parseInt(request.changes_count ?? "", 10) || 0) * USUAL_LINES_IN_A_FILE, roomBytes),
      countsLines: false,
      mergeBase: async () => base,
      onProgress,
    };
    const commits = readCommits(reading);
    const { own, reviewed, change } = readChange(reading, changeSourceOf(reading, commits), options);
    const [{ diff, snapshot, gaps, unanchorable, hasOtherDiff }, staleness, context] = await Promise.all([
      change,
      readStaleness(reading, own),
      readContext(reading, tracker, commits, reviewed),
    ]).finally(() => requests.close());

    // Being last, this also throws an abort that a download took for a broken connection.
    if (versionOf(await readMergeRequest(gitlab, number)) !== versionOf(request)) continue;
    const pullRequest: PullRequest = {
      host: "gitlab",
      repo: request.references.full.replace(/!\d+$/, ""),
      number,
      url: request.web_url,
      title: request.title,
      state: STATES[request.state],
      isDraft: request.draft,
      headSha,
      baseRef: request.target_branch,
      unanchorable,
      hasOtherDiff,
      staleness,
      context,
    };
    return { pullRequest, diff, snapshot, gaps };
  }
  throw keepsMoving();
}
