import * as z from "zod";
import type { Payload } from "../../../contract/answers.ts";
import type { PostOutcome } from "../../../service/ports.ts";
import { markerIn } from "../../../service/publish/markers.ts";
import { Problem } from "../../../shared/problem.ts";
import type { GitHub } from "./client.ts";
import { Refusal } from "./refusal.ts";

const RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }";

const reviewSchema = z.object({ id: z.number(), html_url: z.string(), body: z.string(), state: z.string() });
const resolvedSchema = z.object({
  resolveReviewThread: z.object({ thread: z.object({ isResolved: z.literal(true) }) }),
});

/** GitHub answers 422 to the whole review for one bad anchor, and does not say which. */
function fallbackFor422(error: unknown, { event, comments }: Payload): PostOutcome {
  if (!(error instanceof Refusal) || error.githubStatus !== 422) throw error;
  if (/pending review/i.test(error.words))
    throw new Problem(
      "pending_review",
      "The token's user has a pending review on this pull request. Submit or delete it first.",
      409,
    );
  if (event !== "COMMENT" && /your own|not permitted to approve/i.test(error.words))
    return { refused: "verdict", note: "GitHub refused the verdict, so it is posted as a comment." };
  if (comments.length === 0) throw error;
  return { refused: "anchors", note: "GitHub refused a comment's place, so all findings are in the body." };
}

/** Posts the review and reads it back. */
export async function sendReview(github: GitHub, number: number, payload: Payload): Promise<PostOutcome> {
  const sent = await github
    .post(`pulls/${number}/reviews`, payload, reviewSchema)
    .catch((error: unknown) => fallbackFor422(error, payload));
  if (!("id" in sent)) return sent;
  const path = `pulls/${number}/reviews/${sent.id}`;
  const [review, comments] = await Promise.all([
    github.get(path, reviewSchema),
    github.page(`${path}/comments`, 1, z.array(z.unknown())),
  ]);
  if (review.state !== "PENDING" && markerIn(review.body) && comments.length === payload.comments.length)
    return { url: review.html_url };
  throw new Problem(
    "publish_unconfirmed",
    `GitHub took the review, but it does not read back as it was sent. Look at ${review.html_url}`,
    502,
  );
}

export async function resolveThread(github: GitHub, id: string): Promise<void> {
  await github.graphql(RESOLVE, { id }, resolvedSchema);
}
