import * as z from "zod";
import type { Diff } from "../../../../engine/ingest/diff/types.ts";
import type {
  Check,
  PullRequestComment,
  PullRequestContext,
  Thread,
  Ticket,
} from "../../../../engine/ingest/pull-request.ts";
import type { TicketTracker } from "../../../../service/ports.ts";
import { markerIn } from "../../../../service/publish/markers.ts";
import { capped, ticketOf, withoutComments } from "../../../linear/ticket.ts";
import {
  found,
  MAX_LENGTH,
  MAX_REMARKS,
  mostSimilar,
  needsToken,
  OWN_STATUS,
  partOf,
  readTicket,
  tellingPaths,
} from "../../common/context.ts";
import { shaSchema } from "../../common/reading.ts";
import { listOf } from "../client.ts";
import { discussionSchema, type Note, standingOf, urlOf } from "../discussions.ts";
import { type MergeRequest, pipelineFor } from "../merge-request.ts";
import { isBotName, personOf, readRights, readViewer } from "../people.ts";
import { jobSchema } from "../status.ts";
import type { Commits } from "./change.ts";
import type { RequestReading } from "./reading.ts";

/** GitLab's own remarks on pushes and labels take up part of each. */
const MAX_DISCUSSION_PAGES = 5;
const MAX_THREAD_NOTES = 10;
/** Each file costs a request, and so does each of its commits. */
const SIMILAR = { paths: 3, commits: 2 };

const RESULTS: Record<string, Check["result"]> = {
  success: "passed",
  failed: "failed",
  canceled: "skipped",
  skipped: "skipped",
  manual: "skipped",
};

/** A commit's statuses include its pipeline's jobs. Of a pipeline in a fork, only the outcome is read. */
async function readChecks({ requests, request, headSha }: RequestReading): Promise<Check[]> {
  const pipeline = await pipelineFor(requests, request, headSha);
  if (pipeline && pipeline.project_id !== request.project_id)
    return [{ name: "pipeline", result: RESULTS[pipeline.status] ?? "pending", summary: "It ran in the fork." }];
  const place = pipeline ? `${pipeline.sha}/statuses?pipeline_id=${pipeline.id}` : `${headSha}/statuses`;
  const { items } = await listOf(requests, `repository/commits/${place}`, jobSchema);
  return items
    .filter(({ name }) => name !== OWN_STATUS)
    .map(({ name, status, description, allow_failure: mayFail }) => ({
      name: capped(name, MAX_LENGTH.line),
      result: RESULTS[status] ?? "pending",
      summary: capped(description ?? (mayFail && status === "failed" ? "It is allowed to fail." : ""), MAX_LENGTH.line),
    }));
}

/** An internal note is left out, since the review is shown to people who may not read it. */
function remarksOf(notes: readonly Note[], request: MergeRequest): PullRequestComment[] {
  return notes
    .filter((note) => !note.system && !note.internal && !note.confidential && !markerIn(note.body))
    .map((note) => ({
      author: note.author.username,
      isBot: isBotName(note.author.username),
      body: capped(withoutComments(note.body), MAX_LENGTH.remark),
      url: urlOf(request, note),
    }))
    .filter(({ body }) => body !== "");
}

async function readTalk({
  requests,
  request,
}: RequestReading): Promise<{ reviews: PullRequestComment[]; threads: Thread[] }> {
  const path = `merge_requests/${request.iid}/discussions`;
  const reviews: PullRequestComment[] = [];
  const threads: Thread[] = [];
  for (const { notes } of (await listOf(requests, path, discussionSchema, MAX_DISCUSSION_PAGES)).items) {
    const [first] = notes;
    const comments = remarksOf(notes, request);
    if (!first?.position?.new_path) reviews.push(...comments);
    else if (comments.length > 0 && !markerIn(first.body))
      threads.push({ ...standingOf(first, request), comments: comments.slice(0, MAX_THREAD_NOTES) });
  }
  return { reviews: reviews.slice(-MAX_REMARKS), threads };
}

/** Those of an outside tracker have only an id and a title. */
const issueSchema = z
  .object({
    iid: z.int(),
    project_id: z.int(),
    title: z.string(),
    description: z.string().nullable(),
    web_url: z.string(),
    confidential: z.boolean(),
  })
  .nullable()
  .catch(null);

/** Only one of this project that is not confidential: the token may see others that the review's readers may not. */
async function readClosedIssue({ requests, request }: RequestReading): Promise<Ticket | null> {
  const { items } = await listOf(requests, `merge_requests/${request.iid}/closes_issues`, issueSchema);
  const issue = items.find((one) => one?.project_id === request.project_id && !one.confidential);
  return issue ? ticketOf(`#${issue.iid}`, issue.title, issue.web_url, issue.description ?? "") : null;
}

const mergedSchema = z.object({ iid: z.int(), title: z.string(), web_url: z.string(), state: z.string() });

async function readSimilar(
  { requests, request }: RequestReading,
  diff: Diff,
): Promise<Array<{ number: number; title: string; url: string }>> {
  const byFile = tellingPaths(diff, SIMILAR.paths).map(async (path) => {
    const query = new URLSearchParams({ ref_name: request.diff_refs.base_sha, path, per_page: `${SIMILAR.commits}` });
    const commits = await requests.get(`repository/commits?${query}`, z.array(z.object({ id: shaSchema })));
    const lists = await Promise.all(
      commits.map(({ id }) => requests.get(`repository/commits/${id}/merge_requests`, z.array(mergedSchema))),
    );
    return lists
      .flat()
      .filter(({ state, iid }) => state === "merged" && iid !== request.iid)
      .map(({ iid: number, title, web_url: url }) => ({ number, title, url }));
  });
  return mostSimilar(await Promise.all(byFile));
}

async function readAuthorship({ requests, request }: RequestReading): Promise<PullRequestContext["authorship"]> {
  const viewer = requests.hasToken ? readViewer(requests) : Promise.resolve(null);
  return partOf(
    viewer.then((user) => ({
      author: request.author?.username ?? "ghost",
      isFirstContribution: request.first_contribution,
      isAsker: user !== null && user.id === request.author?.id,
    })),
  );
}

export async function readContext(
  reading: RequestReading,
  tracker: TicketTracker | null,
  commitList: Promise<Commits>,
  diff: Promise<Diff>,
): Promise<PullRequestContext> {
  const { requests, request } = reading;
  const [ticket, commits, checks, talk, similar, authorship] = await Promise.all([
    readTicket(tracker, {
      pull: { url: request.web_url, branch: request.source_branch },
      isPrivate: async () =>
        (await requests.get("", z.object({ visibility: z.string().optional() }))).visibility === "private",
      mayAuthorWrite: async () =>
        request.author !== null && (await readRights(requests, personOf(request.author))) !== "none",
      closedIssue: () => readClosedIssue(reading),
    }),
    partOf(
      commitList.then(({ items }) => items.map(({ id, title }) => ({ id, subject: capped(title, MAX_LENGTH.line) }))),
    ),
    requests.hasToken ? partOf(readChecks(reading)) : needsToken("gitlab"),
    requests.hasToken ? partOf(readTalk(reading)) : needsToken("gitlab"),
    diff.then((known) => partOf(readSimilar(reading, known))),
    readAuthorship(reading),
  ]);
  return {
    description: found(capped(withoutComments(request.description ?? ""), MAX_LENGTH.description)),
    ticket,
    commits,
    checks,
    reviews: talk.status === "ok" ? found(talk.value.reviews) : talk,
    threads: talk.status === "ok" ? found(talk.value.threads) : talk,
    similar,
    authorship,
  };
}
