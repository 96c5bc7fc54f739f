/**
 * GitLab takes a review one note at a time. The summary goes last, since it is what marks the review as posted. Drafts
 * could go out at once, but would take along any that the token's owner is still writing.
 */
import * as z from "zod";
import type { Payload } from "../../../contract/answers.ts";
import type { PostOutcome } from "../../../service/ports.ts";
import { markerIn } from "../../../service/publish/markers.ts";
import { Problem } from "../../../shared/problem.ts";
import { isRefusal } from "../common/refusal.ts";
import type { GitLab } from "./client.ts";
import { discussionSchema, readOwnPosts, urlOf } from "./discussions.ts";
import { type MergeRequest, readMergeRequest } from "./merge-request.ts";
import { readViewer, type User, userSchema } from "./people.ts";
import { positionsOf } from "./position.ts";

const approvalsSchema = z.object({ approved_by: z.array(z.object({ user: userSchema })) });

function headMoved(): Problem {
  return new Problem("head_moved", "The merge request has moved on since this review. Review it again.", 409);
}

/** Resolves to why the verdict was not given, or to null. */
async function giveVerdict(gitlab: GitLab, number: number, payload: Payload, viewer: User): Promise<string | null> {
  const path = `merge_requests/${number}`;
  const { approved_by: approvers } = await gitlab.get(`${path}/approvals`, approvalsSchema);
  const hasApproved = approvers.some(({ user }) => user.id === viewer.id);
  if (payload.event === "REQUEST_CHANGES") {
    if (hasApproved) await gitlab.post(`${path}/unapprove`, {}, z.unknown());
    return `GitLab's REST API takes no request for changes, so it is posted as a comment${hasApproved ? ", and the earlier approval is withdrawn" : ""}.`;
  }
  try {
    if (!hasApproved) await gitlab.post(`${path}/approve`, { sha: payload.commit_id }, approvalsSchema);
    return null;
  } catch (error) {
    if (isRefusal(error, 409)) throw headMoved();
    // GitLab answers 401 to a sound token whose user may not approve.
    if (isRefusal(error, 401, 403)) return "GitLab refused the approval, so it is posted as a comment.";
    throw error;
  }
}

/** False if a comment's place was refused. The others are posted all the same. */
async function openThreads(
  gitlab: GitLab,
  request: MergeRequest,
  { comments }: Payload,
  viewer: User,
): Promise<boolean> {
  if (comments.length === 0) return true;
  const [posts, positions] = await Promise.all([
    readOwnPosts(gitlab, request.iid, viewer),
    positionsOf(gitlab, request, comments),
  ]);
  // Threads that no summary follows are from an attempt that was cut short.
  const unfinished = posts.slice(posts.findLastIndex(({ marker }) => "review" in marker) + 1);
  const posted = new Set(unfinished.map(({ marker }) => JSON.stringify(marker)));
  let areAllPlaced = true;
  for (const [at, { body }] of comments.entries()) {
    if (posted.has(JSON.stringify(markerIn(body)))) continue;
    const position = positions[at];
    try {
      if (position)
        await gitlab.post(`merge_requests/${request.iid}/discussions`, { body, position }, discussionSchema);
      else areAllPlaced = false;
    } catch (error) {
      if (!isRefusal(error, 400)) throw error;
      areAllPlaced = false;
    }
  }
  return areAllPlaced;
}

export async function sendReview(gitlab: GitLab, number: number, payload: Payload): Promise<PostOutcome> {
  const [request, viewer] = await Promise.all([readMergeRequest(gitlab, number), readViewer(gitlab)]);
  if (request.diff_refs.head_sha !== payload.commit_id) throw headMoved();
  const note = payload.event === "COMMENT" ? null : await giveVerdict(gitlab, number, payload, viewer);
  if (note) return { refused: "verdict", note };
  if (!(await openThreads(gitlab, request, payload, viewer)))
    return { refused: "anchors", note: "GitLab refused a comment's place, so that finding is in the summary." };
  const summary = await gitlab.post(
    `merge_requests/${number}/notes`,
    { body: payload.body },
    z.object({ id: z.int() }),
  );
  return { url: urlOf(request, summary) };
}
