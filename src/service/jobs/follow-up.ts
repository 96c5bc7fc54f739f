import { openRepository } from "../access.ts";
import { type Backend, reviewStoreOf } from "../backend.ts";
import { answerRemark } from "../conversation/answer.ts";
import { learnFromVotes } from "../learning.ts";
import type { FollowUp } from "../ports.ts";
import { answerQueue, restoreStatus } from "../publish/commit-status.ts";
import type { ReviewRequest } from "../request.ts";

/** Does what a webhook asks for that is no review. */
export async function followUp(
  backend: Backend,
  request: ReviewRequest,
  event: FollowUp,
  signal: AbortSignal = new AbortController().signal,
): Promise<void> {
  const { principal } = request;
  if (event.kind === "remark") return answerRemark(backend, request, event, signal);
  if (event.kind === "queued") return answerQueue(backend, principal, event);
  if (event.kind === "pipeline") return restoreStatus(backend, principal, event);
  const repository = await openRepository(backend, principal, event);
  const { records } = reviewStoreOf(backend, principal.team);
  await learnFromVotes(records, event, repository, await repository.earlierPosts(event.number));
}
