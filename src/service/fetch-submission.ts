/** From what a caller asks for to what the pipeline reads. */

import { pullNumberOf, readPullRequest } from "../adapters/platforms/github/read/index.ts";
import { tooSlow } from "../adapters/platforms/github/read/requests.ts";
import { nameOf, type PullRef, pullRefOfUrl, type Target } from "../adapters/platforms/github/target.ts";
import { gap } from "../contract/gaps.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { contentOf } from "../engine/ingest/pull-request.ts";
import type { ReviewOptions } from "../engine/options.ts";
import { Problem } from "../shared/problem.ts";
import { within } from "../shared/time-limit.ts";
import { githubFor, linearFor, type Principal } from "./access.ts";
import type { Backend } from "./backend.ts";

export const NOTHING_SENT: Submission = {
  diff: null,
  snapshot: null,
  conventions: null,
  title: null,
  description: null,
};

export interface ReviewRequest {
  principal: Principal;
  /** What came in the request. With a target, it is used in place of the pull request's own. */
  sent: Submission;
  target: Target | null;
  options: ReviewOptions;
}

async function resolve(
  target: Target,
  { principal }: ReviewRequest,
  backend: Backend,
  signal: AbortSignal,
): Promise<PullRef> {
  if ("number" in target) return target;
  if ("head" in target)
    return {
      repo: target.repo,
      number: await pullNumberOf(await githubFor(backend, principal, target.repo, signal), target.head),
    };
  const linear = linearFor(backend, principal, null, signal);
  if (!linear) {
    const cause = backend.settings.LINEAR_API_KEY
      ? "is only for callers with an API key"
      : "needs LINEAR_API_KEY on the server";
    throw new Problem("linear_required", `A Linear id ${cause}. Name the pull request as \`owner/repo#12\`.`, 403);
  }
  const refs = (await linear.attachedUrls(target.ticket)).flatMap(
    (url) => pullRefOfUrl(url, backend.settings.GITHUB_API_URL) ?? [],
  );
  const ref = refs.find(({ repo }) => linearFor(backend, principal, repo, signal));
  if (ref) return ref;
  throw new Problem("no_linked_pr", `${target.ticket} has no pull request attached that this server may review.`, 404);
}

/** Aborts the work at the deadline, which is then a `Problem`. */
async function inTime<T>(
  deadlineAt: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return within(deadlineAt - Date.now(), signal, (limited) =>
    work(limited).catch((error: unknown) => {
      throw limited.aborted && !signal.aborted ? tooSlow() : error;
    }),
  );
}

export async function submissionOf(
  order: ReviewRequest,
  backend: Backend,
  signal: AbortSignal,
  onProgress: (message: string) => void,
): Promise<Submission> {
  const { principal, sent, target, options } = order;
  if (!target) return sent;
  let ref: PullRef | undefined;
  try {
    const deadlineAt = Date.now() + options.deadlineMs;
    const { pullRequest, ...read } = await inTime(deadlineAt, signal, async (limited) => {
      ref = await resolve(target, order, backend, limited);
      return readPullRequest({
        github: await githubFor(backend, principal, ref.repo, limited),
        number: ref.number,
        linear: linearFor(backend, principal, ref.repo, limited),
        sent,
        wantsSnapshot: options.specialists.length > 0,
        deadlineAt,
        onProgress,
      });
    });
    const description = sent.description ?? contentOf(pullRequest.context.description) ?? null;
    return {
      ...sent,
      ...read,
      title: sent.title ?? pullRequest.title,
      description,
      reference: nameOf(pullRequest),
      hasOwnFiles: sent.snapshot !== null || sent.conventions !== null,
      pullRequest,
    };
  } catch (error) {
    // A diff that was sent can still be reviewed.
    if (!sent.diff || !(error instanceof Problem)) throw error;
    const reference = ref ? nameOf(ref) : Object.values(target).join(" ");
    return {
      ...sent,
      reference,
      gaps: [
        gap("pull-request-unread", `The pull request, so only the diff that was sent was reviewed. ${error.message}`),
      ],
    };
  }
}
