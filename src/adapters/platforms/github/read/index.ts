import * as z from "zod";
import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import type { FetchedPullRequest, ReadOptions } from "../../../../service/ports.ts";
import { readChange } from "../../common/change.ts";
import { found } from "../../common/context.ts";
import { keepsMoving, READING_ATTEMPTS, shaSchema } from "../../common/reading.ts";
import { orNull, Requests } from "../../common/requests.ts";
import { roomFor } from "../../common/room.ts";
import type { GitHub } from "../client.ts";
import { changeSourceOf } from "./change.ts";
import { readContext } from "./context/context.ts";
import { filesOf } from "./files.ts";
import { type PullReading, pullSchema, stateOf } from "./pull.ts";
import { readDrift } from "./staleness.ts";

const mergeBaseSchema = z.object({ merge_base_commit: z.object({ sha: shaSchema }) });

/** Reads everything at one head. GitHub's diff cannot be asked for by commit, so the head is checked again afterwards. */
export async function readPullRequest(
  github: GitHub,
  number: number,
  options: ReadOptions,
): Promise<FetchedPullRequest> {
  const { tracker, deadlineAt, roomBytes, onProgress } = options;
  let pull = await github.get(`pulls/${number}`, pullSchema);
  for (let attempt = 1; attempt <= READING_ATTEMPTS; attempt++) {
    const { sha } = pull.head;
    onProgress(`${attempt > 1 ? "The head has moved. " : ""}Reading ${github.repo}#${number} at ${sha.slice(0, 7)}.`);
    const requests = new Requests(github, deadlineAt);
    const files = filesOf(requests);
    const comparison = `compare/${pull.base.sha}...${sha}?per_page=1`;
    const reading: PullReading = {
      requests,
      files,
      pull,
      headSha: sha,
      room: roomFor(pull.additions + pull.deletions, roomBytes),
      countsLines: true,
      headTree: () => files.treeAt(sha, []),
      mergeBase: async () => (await orNull(requests.get(comparison, mergeBaseSchema)))?.merge_base_commit.sha ?? null,
      onProgress,
    };
    const { own, reviewed, change } = readChange(reading, changeSourceOf(reading), options);
    const [{ diff, snapshot, gaps, unanchorable, hasOtherDiff }, drift, context] = await Promise.all([
      change,
      readDrift(reading, own),
      readContext(reading, tracker, reviewed),
    ]).finally(() => requests.close());

    // Being last, this also throws an abort that a download took for a broken connection.
    pull = await github.get(`pulls/${number}`, pullSchema);
    if (pull.head.sha !== sha || pull.base.ref !== reading.pull.base.ref) continue;
    // The first request makes GitHub look for conflicts, so the second is likelier to know.
    const hasConflicts = (pull.mergeable ?? reading.pull.mergeable) === false;
    const staleness = drift.status === "ok" ? found(pull.merged ? null : { ...drift.value, hasConflicts }) : drift;
    const pullRequest: PullRequest = {
      repo: pull.base.repo.full_name,
      number,
      url: pull.html_url,
      title: pull.title,
      state: stateOf(pull),
      isDraft: pull.draft,
      headSha: sha,
      baseRef: pull.base.ref,
      unanchorable,
      hasOtherDiff,
      staleness,
      context,
    };
    return { pullRequest, diff, snapshot, gaps };
  }
  throw keepsMoving();
}
