import * as z from "zod";
import type { Gap } from "../../../../contract/gaps.ts";
import type { Diff } from "../../../../engine/ingest/diff/types.ts";
import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { Problem } from "../../../../shared/problem.ts";
import { code } from "../../../../shared/wording.ts";
import type { Linear } from "../../../linear/linear.ts";
import type { GitHub } from "../client.ts";
import { readChange, type Sent } from "./change.ts";
import { readContext } from "./context/context.ts";
import { found } from "./parts.ts";
import { pullSchema, stateOf } from "./pull.ts";
import type { PullReading } from "./reading.ts";
import { Requests } from "./requests.ts";
import { readDrift } from "./staleness.ts";
import { readTree, type Tree } from "./tree.ts";

const ATTEMPTS = 2;
/** The rest is kept for checking the head again, and for the review. */
const SHARE_OF_TIME_LEFT = 0.6;

export interface ReadInput {
  github: GitHub;
  number: number;
  linear: Linear | null;
  /** What the caller sent itself; it is used in place of GitHub's. */
  sent: Sent;
  /** False when the graph is skipped and only the size is wanted. */
  wantsSnapshot: boolean;
  /** As `Date.now()` counts. A part that is too slow for it is left out, if the review can do without. */
  deadlineAt?: number;
  onProgress(message: string): void;
}

export interface ReadResult {
  pullRequest: PullRequest;
  diff: Diff;
  snapshot: Snapshot | null;
  gaps: Gap[];
}

export async function headOf(github: GitHub, number: number): Promise<{ sha: string; state: PullRequest["state"] }> {
  const pull = await github.get(`pulls/${number}`, pullSchema);
  return { sha: pull.head.sha, state: stateOf(pull) };
}

/** Reads everything at one head. GitHub's diff cannot be asked for by commit, so the head is checked again afterwards. */
export async function readPullRequest(input: ReadInput): Promise<ReadResult> {
  const { github, number, linear, sent, wantsSnapshot, deadlineAt, onProgress } = input;
  let pull = await github.get(`pulls/${number}`, pullSchema);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const { sha } = pull.head;
    onProgress(`${attempt > 1 ? "The head has moved. " : ""}Reading ${github.repo}#${number} at ${sha.slice(0, 7)}.`);
    const requests = new Requests(github, deadlineAt && (deadlineAt - Date.now()) * SHARE_OF_TIME_LEFT);
    let tree: Promise<Tree> | undefined;
    const reading: PullReading = { requests, pull, headTree: () => (tree ??= readTree(requests, sha)), onProgress };
    const { own, reviewed, change } = readChange(reading, sent, wantsSnapshot);
    const [{ diff, snapshot, gaps, unanchorable, hasOtherDiff }, drift, context] = await Promise.all([
      change,
      readDrift(reading, own),
      readContext(reading, linear, reviewed),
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

/** The open pull request from a branch, which is given as `owner:branch`. */
export async function pullNumberOf(github: GitHub, head: string): Promise<number> {
  const [pull] = await github.get(
    `pulls?state=open&head=${encodeURIComponent(head)}`,
    z.array(z.object({ number: z.int() })),
  );
  if (pull) return pull.number;
  throw new Problem("no_branch_pr", `${github.repo} has no open pull request from ${code(head)}.`, 404);
}
