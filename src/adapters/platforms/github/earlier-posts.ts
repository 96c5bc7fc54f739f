import * as z from "zod";
import type { EarlierPosts } from "../../../service/ports.ts";
import { markerIn } from "../../../service/publish/markers.ts";
import type { GitHub } from "./client.ts";

const MAX_PAGES = 10;

const QUERY = `query($owner: String!, $name: String!, $number: Int!, $threads: String, $reviews: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    headRefOid
    baseRefName
    viewerDidAuthor
    reviews(first: 100, after: $reviews) { pageInfo { hasNextPage endCursor } nodes { body url state viewerDidAuthor } }
    reviewThreads(first: 100, after: $threads) {
      pageInfo { hasNextPage endCursor }
      nodes { id path line isResolved isOutdated comments(first: 1) { nodes { body viewerDidAuthor } } }
    }
  } }
}`;

const post = z.object({ body: z.string(), viewerDidAuthor: z.boolean() });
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
      viewerDidAuthor: z.boolean(),
      reviews: z.object({ pageInfo, nodes: z.array(post.extend({ url: z.string(), state: z.string() })) }),
      reviewThreads: z.object({
        pageInfo,
        nodes: z.array(thread.extend({ comments: z.object({ nodes: z.array(post) }) })),
      }),
    }),
  }),
});

export async function readEarlier(github: GitHub, number: number): Promise<EarlierPosts> {
  const earlier: EarlierPosts = { headSha: "", baseRef: "", isOwn: false, reviews: [], threads: [] };
  const cursors: { threads: string | null; reviews: string | null } = { threads: null, reviews: null };
  for (let page = 0; page < MAX_PAGES; page++) {
    const { pullRequest } = (await github.graphql(QUERY, { number, ...cursors }, pageSchema)).repository;
    const { reviews, reviewThreads: threads } = pullRequest;
    Object.assign(earlier, {
      headSha: pullRequest.headRefOid,
      baseRef: pullRequest.baseRefName,
      isOwn: pullRequest.viewerDidAuthor,
    });
    for (const { body, url, state, viewerDidAuthor } of reviews.nodes) {
      const marker = viewerDidAuthor && state !== "PENDING" ? markerIn(body) : null;
      if (marker && "review" in marker) earlier.reviews.push({ id: marker.review, url, findings: marker.findings });
    }
    for (const { comments, ...one } of threads.nodes) {
      const [first] = comments.nodes;
      const marker = first?.viewerDidAuthor ? markerIn(first.body) : null;
      if (marker && "finding" in marker)
        earlier.threads.push({ ...one, fingerprint: marker.finding, rule: marker.rule });
    }
    if (!reviews.pageInfo.hasNextPage && !threads.pageInfo.hasNextPage) break;
    cursors.reviews = reviews.pageInfo.endCursor ?? cursors.reviews;
    cursors.threads = threads.pageInfo.endCursor ?? cursors.threads;
  }
  return earlier;
}
