import * as z from "zod";
import type { Payload } from "../../../contract/answers.ts";
import { markerIn } from "../../../service/publish/markers.ts";
import type { PublishMode } from "../../../service/publish/plan.ts";
import { Problem } from "../../../shared/problem.ts";
import type { GitHub } from "./client.ts";
import { Refusal } from "./refusal.ts";

const RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }";

const reviewSchema = z.object({ id: z.number(), html_url: z.string(), body: z.string(), state: z.string() });
const resolvedSchema = z.object({
  resolveReviewThread: z.object({ thread: z.object({ isResolved: z.literal(true) }) }),
});

/** What to give up after a 422. GitHub refuses the whole review for one bad anchor, and does not say which. */
export function fallbackFor422(
  error: unknown,
  { event, comments }: Payload,
  mode: PublishMode,
): { mode: PublishMode; note: string } {
  if (!(error instanceof Refusal) || error.githubStatus !== 422) throw error;
  if (/pending review/i.test(error.words))
    throw new Problem(
      "pending_review",
      "The token's user has a pending review on this pull request. Submit or delete it first.",
      409,
    );
  if (event !== "COMMENT" && /your own|not permitted to approve/i.test(error.words))
    return {
      mode: { ...mode, asVerdict: false },
      note: "GitHub refused the verdict, so it is posted as a comment.",
    };
  if (comments.length === 0) throw error;
  return {
    mode: { ...mode, isInline: false },
    note: "GitHub refused a comment's place, so all findings are in the body.",
  };
}

/** Posts the review and reads it back. Resolves to its address. */
export async function sendReview(github: GitHub, number: number, payload: Payload): Promise<string> {
  const { id } = await github.post(`pulls/${number}/reviews`, payload, reviewSchema);
  const path = `pulls/${number}/reviews/${id}`;
  const [review, comments] = await Promise.all([
    github.get(path, reviewSchema),
    github.page(`${path}/comments`, 1, z.array(z.unknown())),
  ]);
  if (review.state !== "PENDING" && markerIn(review.body) && comments.length === payload.comments.length)
    return review.html_url;
  throw new Problem(
    "publish_unconfirmed",
    `GitHub took the review, but it does not read back as it was sent. Look at ${review.html_url}`,
    502,
  );
}

export async function resolveThread(github: GitHub, id: string): Promise<void> {
  await github.graphql(RESOLVE, { id }, resolvedSchema);
}
