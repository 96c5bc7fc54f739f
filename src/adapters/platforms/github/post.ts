import * as z from "zod";
import type { Payload } from "../../../contract/answers.ts";
import type { EarlierPosts, PostOutcome } from "../../../service/ports.ts";
import { markerIn } from "../../../service/publish/markers.ts";
import { Problem } from "../../../shared/problem.ts";
import { Refusal } from "../common/refusal.ts";
import type { GitHub } from "./client.ts";

const MAX_PAGES = 10;

const QUERY = `query($owner: String!, $name: String!, $number: Int!, $threads: String, $reviews: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    headRefOid
    baseRefName
    author { login }
    viewerDidAuthor
    reviews(first: 100, after: $reviews) { pageInfo { hasNextPage endCursor } nodes { body url state viewerDidAuthor } }
    reviewThreads(first: 100, after: $threads) {
      pageInfo { hasNextPage endCursor }
      nodes { id path line isResolved isOutdated comments(first: 1) { nodes {
        fullDatabaseId body viewerDidAuthor reactions(content: THUMBS_DOWN, first: 5) { nodes { user { login } } }
      } } }
    }
  } }
}`;

const post = z.object({ body: z.string(), viewerDidAuthor: z.boolean() });
const person = z.object({ login: z.string() }).nullable();
const comment = post.extend({
  fullDatabaseId: z.coerce.string(),
  reactions: z.object({ nodes: z.array(z.object({ user: person })) }),
});
const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const thread = z.object({
  id: z.string(),
  path: z.string(),
  line: z.int().nullable(),
  isResolved: z.boolean(),
  isOutdated: z.boolean(),
});
const pageSchema = z.object({
  repository: z.object({
    pullRequest: z.object({
      headRefOid: z.string(),
      baseRefName: z.string(),
      author: person,
      viewerDidAuthor: z.boolean(),
      reviews: z.object({ pageInfo, nodes: z.array(post.extend({ url: z.string(), state: z.string() })) }),
      reviewThreads: z.object({
        pageInfo,
        nodes: z.array(thread.extend({ comments: z.object({ nodes: z.array(comment) }) })),
      }),
    }),
  }),
});

export async function readEarlier(github: GitHub, number: number): Promise<EarlierPosts> {
  const earlier: EarlierPosts = { headSha: "", baseRef: "", author: null, isOwn: false, reviews: [], threads: [] };
  const cursors: { threads: string | null; reviews: string | null } = { threads: null, reviews: null };
  for (let page = 0; page < MAX_PAGES; page++) {
    const { pullRequest } = (await github.graphql(QUERY, { number, ...cursors }, pageSchema)).repository;
    const { reviews, reviewThreads: threads } = pullRequest;
    Object.assign(earlier, {
      headSha: pullRequest.headRefOid,
      baseRef: pullRequest.baseRefName,
      author: pullRequest.author?.login ?? null,
      isOwn: pullRequest.viewerDidAuthor,
    });
    for (const { body, url, state, viewerDidAuthor } of reviews.nodes) {
      const marker = viewerDidAuthor && state !== "PENDING" ? markerIn(body) : null;
      if (marker && "review" in marker) earlier.reviews.push({ id: marker.review, url, findings: marker.findings });
    }
    for (const { comments, ...one } of threads.nodes) {
      const [first] = comments.nodes;
      const marker = first?.viewerDidAuthor ? markerIn(first.body) : null;
      if (!first || !marker || !("finding" in marker)) continue;
      const votesAgainst = first.reactions.nodes.flatMap(({ user }) => user ?? []);
      const about = { fingerprint: marker.finding, rule: marker.rule };
      earlier.threads.push({ ...one, ...about, replyId: first.fullDatabaseId, votesAgainst });
    }
    if (!reviews.pageInfo.hasNextPage && !threads.pageInfo.hasNextPage) break;
    cursors.reviews = reviews.pageInfo.endCursor ?? cursors.reviews;
    cursors.threads = threads.pageInfo.endCursor ?? cursors.threads;
  }
  return earlier;
}

const RESOLVE = "mutation($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { isResolved } } }";

const reviewSchema = z.object({ id: z.number(), html_url: z.string(), body: z.string(), state: z.string() });
const resolvedSchema = z.object({
  resolveReviewThread: z.object({ thread: z.object({ isResolved: z.literal(true) }) }),
});

/** GitHub answers 422 to the whole review for one bad anchor, and does not say which. */
function fallbackFor422(error: unknown, { event, comments }: Payload): PostOutcome {
  if (!(error instanceof Refusal) || error.hostStatus !== 422) throw error;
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
