import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import type { FetchedPullRequest, ReadOptions } from "../../../../service/ports.ts";
import { Problem } from "../../../../shared/problem.ts";
import type { GitHub } from "../client.ts";
import { readChange } from "./change.ts";
import { readContext } from "./context/context.ts";
import { type PullReading, pullSchema, readTree, stateOf, type Tree } from "./pull.ts";
import { found, Requests } from "./requests.ts";
import { roomFor } from "./room.ts";
import { readDrift } from "./staleness.ts";

const ATTEMPTS = 2;
/** The rest is kept for checking the head again, and for the review. */
const SHARE_OF_TIME_LEFT = 0.6;

/** Reads everything at one head. GitHub's diff cannot be asked for by commit, so the head is checked again afterwards. */
export async function readPullRequest(
  github: GitHub,
  number: number,
  options: ReadOptions,
): Promise<FetchedPullRequest> {
  const { tracker, sent, wantsSnapshot, deadlineAt, roomBytes, onProgress } = options;
  let pull = await github.get(`pulls/${number}`, pullSchema);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const { sha } = pull.head;
    onProgress(`${attempt > 1 ? "The head has moved. " : ""}Reading ${github.repo}#${number} at ${sha.slice(0, 7)}.`);
    const requests = new Requests(github, deadlineAt && (deadlineAt - Date.now()) * SHARE_OF_TIME_LEFT);
    let tree: Promise<Tree> | undefined;
    const room = roomFor(pull.additions + pull.deletions, roomBytes);
    const reading: PullReading = {
      requests,
      pull,
      room,
      headTree: () => (tree ??= readTree(requests, sha)),
      onProgress,
    };
    const { own, reviewed, change } = readChange(reading, sent, wantsSnapshot);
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
  throw new Problem(
    "head_moved",
    "The pull request changed twice while it was being read. Try again once the pushes have stopped.",
    409,
  );
}
