import * as z from "zod";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import type {
  ContextPart,
  PullRequestComment,
  PullRequestContext,
  Ticket,
} from "../../../../../engine/ingest/pull-request.ts";
import type { TicketTracker } from "../../../../../service/ports.ts";
import { capped, ticketOf, withoutComments } from "../../../../linear/ticket.ts";
import {
  found,
  MAX_LENGTH,
  MAX_REMARKS,
  needsToken,
  partOf,
  readTicket,
  unavailable,
} from "../../../common/context.ts";
import type { PullReading } from "../pull.ts";
import { readChecks } from "./checks.ts";
import { type Overview, readOverview } from "./overview.ts";
import { readSimilar } from "./similar.ts";
import { GHOST, readThreads, remarksOf, restRemarkSchema } from "./threads.ts";

const NEEDS_TOKEN = needsToken("github");

const commitsSchema = z.array(z.object({ sha: z.string(), commit: z.object({ message: z.string() }) }));

export async function readContext(
  reading: PullReading,
  tracker: TicketTracker | null,
  diff: Promise<Diff>,
): Promise<PullRequestContext> {
  const { hasToken } = reading.requests;
  const overview = readOverview(reading);
  const [ticket, commits, checks, reviews, threads, similar, authorship] = await Promise.all([
    ticketFor(reading, tracker, overview),
    overview.then((known) => partOf(readCommits(reading, known))),
    readChecks(reading),
    overview.then((known) => partOf(readReviews(reading, known))),
    hasToken ? overview.then((known) => partOf(readThreads(reading, known?.reviewThreads ?? null))) : NEEDS_TOKEN,
    diff.then((known) => (hasToken ? partOf(readSimilar(reading, known)) : NEEDS_TOKEN)),
    overview.then((known) => authorshipOf(reading, known)),
  ]);
  const description = found(capped(withoutComments(reading.pull.body ?? ""), MAX_LENGTH.description));
  return { description, ticket, commits, checks, reviews, threads, similar, authorship };
}

async function readCommits(
  { requests, pull }: PullReading,
  overview: Overview | null,
): Promise<Array<{ id: string; subject: string }>> {
  const commits =
    overview?.commits?.map(({ commit }) => ({ sha: commit.oid, commit })) ??
    (await requests.page(`pulls/${pull.number}/commits`, 1, commitsSchema));
  return commits.map(({ sha, commit }) => ({
    id: sha,
    subject: capped(commit.message.split(/\r?\n/, 1)[0] ?? "", MAX_LENGTH.line),
  }));
}

async function readReviews({ requests, pull }: PullReading, overview: Overview | null): Promise<PullRequestComment[]> {
  const lists = await Promise.all([
    overview?.reviews ?? requests.page(`pulls/${pull.number}/reviews`, 1, z.array(restRemarkSchema)),
    overview?.comments ?? requests.page(`issues/${pull.number}/comments`, 1, z.array(restRemarkSchema)),
  ]);
  return lists.flatMap((nodes) => remarksOf(nodes).slice(-MAX_REMARKS));
}

function authorshipOf({ requests, pull }: PullReading, overview: Overview | null): PullRequestContext["authorship"] {
  if (requests.hasToken && !overview) return unavailable("GitHub did not say whose token this is.");
  return found({
    author: pull.user?.login ?? GHOST,
    isFirstContribution: pull.author_association.startsWith("FIRST_TIME"),
    isAsker: overview?.viewerDidAuthor ?? false,
  });
}

const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:https?:\/\/[^/\s]+\/)?([\w.-]+\/[\w.-]+)?(?:#|\/issues\/)(\d{1,9})\b/gi;

const issueSchema = z.object({
  title: z.string(),
  html_url: z.string(),
  body: z.string().nullish(),
  pull_request: z.unknown().optional(),
});

function ticketFor(
  reading: PullReading,
  tracker: TicketTracker | null,
  overview: Promise<Overview | null>,
): Promise<ContextPart<Ticket>> {
  const { requests, pull } = reading;
  const path = `collaborators/${encodeURIComponent(pull.user?.login ?? GHOST)}/permission`;
  return readTicket(tracker, {
    pull: { url: pull.html_url, branch: pull.head.ref },
    isPrivate: async () => pull.base.repo.private,
    mayAuthorWrite: async () =>
      ["admin", "write"].includes((await requests.get(path, z.object({ permission: z.string() }))).permission),
    closedIssue: async () => readClosedIssue(reading, await overview),
  });
}

/** Only one of this repository: the token may see others that the review's readers may not. */
async function readClosedIssue({ requests, pull }: PullReading, overview: Overview | null): Promise<Ticket | null> {
  const issues = pull.html_url.replace(/pull\/\d+$/, "issues/");
  const linked = overview?.closingIssuesReferences?.find(({ url }) => url.startsWith(issues));
  if (linked) return ticketOf(`#${linked.number}`, linked.title, linked.url, linked.body);

  // GitHub links nothing while the base is not the default branch.
  const repo = pull.base.repo.full_name.toLowerCase();
  const mentions = [...withoutComments(pull.body ?? "").matchAll(CLOSES)];
  const number = mentions.find(([, named = repo]) => named.toLowerCase() === repo)?.[2];
  if (!number) return null;
  const issue = await requests.get(`issues/${number}`, issueSchema);
  const isOurs = !issue.pull_request && issue.html_url.startsWith(issues);
  return isOurs ? ticketOf(`#${number}`, issue.title, issue.html_url, issue.body ?? "") : null;
}
