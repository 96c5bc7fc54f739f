/** A merge request's discussions, and what this service has said in them. */
import * as z from "zod";
import type { EarlierPosts, OwnThread, Person } from "../../../service/ports.ts";
import { type Marker, markerIn } from "../../../service/publish/markers.ts";
import { Problem } from "../../../shared/problem.ts";
import { orNull, Requests } from "../common/requests.ts";
import { type Asking, type GitLab, listOf } from "./client.ts";
import { type MergeRequest, readMergeRequest } from "./merge-request.ts";
import { personOf, readViewer, type User, userSchema } from "./people.ts";

/** GitLab allows 5,000 notes, and its own remarks on pushes and labels are listed too. */
const MAX_PAGES = 60;
/** Each costs a request. */
const MAX_VOTED_THREADS = 40;
const MAX_VOTERS = 5;

const noteSchema = z.object({
  id: z.int(),
  body: z.string(),
  author: userSchema,
  system: z.boolean(),
  /** Hidden from guests. Its older name is `confidential`. */
  internal: z.boolean().nullish(),
  confidential: z.boolean().nullish(),
  resolved: z.boolean().nullish(),
  position: z
    .object({ head_sha: z.string().nullish(), new_path: z.string().nullish(), new_line: z.int().nullish() })
    .nullish(),
});
export const discussionSchema = z.object({ id: z.string().regex(/^\w+$/), notes: z.array(noteSchema) });

export type Note = z.infer<typeof noteSchema>;

export const urlOf = ({ web_url: url }: MergeRequest, { id }: Pick<Note, "id">): string => `${url}#note_${id}`;

/** GitLab moves a thread to each new head, until its lines change. */
export function standingOf(
  { position, resolved }: Note,
  { diff_refs: refs }: MergeRequest,
): Pick<OwnThread, "path" | "line" | "isResolved" | "isOutdated"> {
  return {
    path: position?.new_path ?? "",
    line: position?.new_line ?? null,
    isResolved: resolved === true,
    isOutdated: position?.head_sha !== refs.head_sha,
  };
}

export interface OwnPost {
  discussion: string;
  note: Note;
  marker: Marker;
}

/** Oldest first. */
export async function readOwnPosts(gitlab: Asking, number: number, viewer: User): Promise<OwnPost[]> {
  const { items, isWhole } = await listOf(gitlab, `merge_requests/${number}/discussions`, discussionSchema, MAX_PAGES);
  if (!isWhole)
    throw new Problem("gitlab_refused", "The merge request has too many notes to tell what has been posted.", 502);
  return items
    .flatMap(({ id, notes: [note] }) => {
      const marker = note?.author.id === viewer.id && markerIn(note.body);
      return marker ? { discussion: id, note, marker } : [];
    })
    .sort((a, b) => a.note.id - b.note.id);
}

async function readVotes(gitlab: Asking, number: number, { id }: Note): Promise<Person[]> {
  const awardSchema = z.object({ name: z.string(), user: userSchema });
  const awards = await orNull(listOf(gitlab, `merge_requests/${number}/notes/${id}/award_emoji`, awardSchema));
  const against = awards?.items.filter(({ name }) => name.startsWith("thumbsdown")) ?? [];
  return against.slice(0, MAX_VOTERS).map(({ user }) => personOf(user));
}

export async function readEarlier(gitlab: GitLab, number: number): Promise<EarlierPosts> {
  const [request, viewer] = await Promise.all([readMergeRequest(gitlab, number), readViewer(gitlab)]);
  const posts = await readOwnPosts(gitlab, number, viewer);
  const opened = posts.flatMap(({ marker, ...post }) => ("finding" in marker ? { ...post, marker } : []));
  const requests = new Requests(gitlab);
  const threads = opened.map(async ({ discussion, note, marker }, at) => ({
    ...standingOf(note, request),
    id: discussion,
    replyId: discussion,
    fingerprint: marker.finding,
    rule: marker.rule,
    votesAgainst: at < opened.length - MAX_VOTED_THREADS ? [] : await readVotes(requests, number, note),
  }));
  return {
    headSha: request.diff_refs.head_sha,
    baseRef: request.target_branch,
    author: request.author?.username ?? null,
    isOwn: request.author?.id === viewer.id,
    reviews: posts.flatMap(({ marker, note }) =>
      "review" in marker ? { id: marker.review, url: urlOf(request, note), findings: marker.findings } : [],
    ),
    threads: await Promise.all(threads),
  };
}
