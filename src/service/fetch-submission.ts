/** From what a caller asks for to what the pipeline reads. */

import { gap } from "../contract/gaps.ts";
import type { Submission } from "../engine/ingest/change.ts";
import { contentOf } from "../engine/ingest/pull-request.ts";
import { Problem } from "../shared/problem.ts";
import { within } from "../shared/time-limit.ts";
import { openRepository, trackerFor } from "./access.ts";
import type { Backend } from "./backend.ts";
import { LEAST_GRAPH_BYTES, REPOSITORY_LEFT_OUT } from "./fit.ts";
import { heldBy } from "./footprint.ts";
import { nameOf, type Platform, type PullRef, platformOf, type Target } from "./ports.ts";
import type { ReviewRequest } from "./request.ts";

const NO_DIFF = { files: [], commits: [], unread: [] };

async function resolve(
  target: Target,
  { principal }: ReviewRequest,
  backend: Backend,
  signal: AbortSignal,
): Promise<PullRef> {
  if ("number" in target) return target;
  if ("head" in target)
    return {
      host: target.host,
      repo: target.repo,
      number: await (await openRepository(backend, principal, target, signal)).pullNumberOf(target.head),
    };
  const tracker = trackerFor(backend, principal, null, signal);
  if (!tracker) {
    const cause = backend.openTracker ? "is only for callers with an API key" : "needs LINEAR_API_KEY on the server";
    throw new Problem(
      "linear_required",
      `A Linear id ${cause}. Name the pull request as \`owner/repo#12\` or \`group/project!12\`.`,
      403,
    );
  }
  const refs = (await tracker.attachedUrls(target.ticket)).flatMap((url) =>
    backend.platforms.flatMap((one) => one.pullRefOfUrl(url) ?? []),
  );
  const ref = refs.find((one) => trackerFor(backend, principal, one, signal));
  if (ref) return ref;
  throw new Problem("no_linked_pr", `${target.ticket} has no pull request attached that this server may review.`, 404);
}

/** Aborts the work at the deadline, which is then a `Problem`. */
async function inTime<T>(
  platform: Platform,
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  return within(ms, signal, (limited) =>
    work(limited).catch((error: unknown) => {
      throw limited.aborted && !signal.aborted ? platform.tooSlow() : error;
    }),
  );
}

export async function submissionOf(
  request: ReviewRequest,
  backend: Backend,
  deadlineAt: number,
  signal: AbortSignal,
  onProgress: (message: string) => void,
): Promise<Submission> {
  const { principal, sent, target, options } = request;
  if (!target) return sent;
  let ref: PullRef | undefined;
  try {
    const { pullRequest, ...read } = await inTime(
      platformOf(backend, "repo" in target ? target : {}),
      deadlineAt - Date.now(),
      signal,
      async (limited) => {
        ref = await resolve(target, request, backend, limited);
        const repository = await openRepository(backend, principal, ref, limited);
        return repository.read(ref.number, {
          tracker: trackerFor(backend, principal, ref, limited),
          sent,
          wantsSnapshot: options.specialists.length > 0 && !sent.gaps?.includes(REPOSITORY_LEFT_OUT),
          roomBytes: backend.limits.memoryBytes - heldBy({ ...sent, diff: sent.diff ?? NO_DIFF }) - LEAST_GRAPH_BYTES,
          deadlineAt,
          onProgress,
        });
      },
    );
    const description = sent.description ?? contentOf(pullRequest.context.description) ?? null;
    return {
      ...sent,
      ...read,
      gaps: [...(sent.gaps ?? []), ...read.gaps],
      title: sent.title ?? pullRequest.title,
      description,
      reference: nameOf(pullRequest),
      hasOwnFiles: sent.snapshot !== null || sent.conventions !== null,
      pullRequest,
    };
  } catch (error) {
    // A diff that was sent can still be reviewed.
    if (!sent.diff || !(error instanceof Problem)) throw error;
    const reference = ref
      ? nameOf(ref)
      : "head" in target
        ? `${target.repo} ${target.head}`
        : Object.values(target).join(" ");
    return {
      ...sent,
      reference,
      gaps: [
        ...(sent.gaps ?? []),
        gap("pull-request-unread", `The pull request, so only the diff that was sent was reviewed. ${error.message}`),
      ],
    };
  }
}
