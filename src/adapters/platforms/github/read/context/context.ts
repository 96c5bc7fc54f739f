import * as z from "zod";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import type { PullRequestComment, PullRequestContext } from "../../../../../engine/ingest/pull-request.ts";
import type { TicketTracker } from "../../../../../service/ports.ts";
import { capped, withoutComments } from "../../../../linear/prose.ts";
import { found, partOf, unavailable } from "../parts.ts";
import type { PullReading } from "../reading.ts";
import { readChecks } from "./checks.ts";
import { MAX_REMARKS, type Overview, readOverview } from "./overview.ts";
import { GHOST, remarksOf, restRemarkSchema } from "./remarks.ts";
import { readSimilar } from "./similar.ts";
import { readThreads } from "./threads.ts";
import { readTicket } from "./ticket.ts";

const MAX_DESCRIPTION_LENGTH = 16_000;
const MAX_SUBJECT_LENGTH = 300;
const NEEDS_TOKEN = unavailable("GitHub does not show this without a token.");

const commitsSchema = z.array(z.object({ sha: z.string(), commit: z.object({ message: z.string() }) }));

export async function readContext(
  reading: PullReading,
  tracker: TicketTracker | null,
  diff: Promise<Diff>,
): Promise<PullRequestContext> {
  const { hasToken } = reading.requests;
  const overview = readOverview(reading);
  const [ticket, commits, checks, reviews, threads, similar, authorship] = await Promise.all([
    readTicket(reading, tracker, overview),
    overview.then((known) => partOf(readCommits(reading, known))),
    readChecks(reading),
    overview.then((known) => partOf(readReviews(reading, known))),
    hasToken ? overview.then((known) => partOf(readThreads(reading, known?.reviewThreads ?? null))) : NEEDS_TOKEN,
    diff.then((known) => (hasToken ? partOf(readSimilar(reading, known)) : NEEDS_TOKEN)),
    overview.then((known) => authorshipOf(reading, known)),
  ]);
  const description = found(capped(withoutComments(reading.pull.body ?? ""), MAX_DESCRIPTION_LENGTH));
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
    subject: capped(commit.message.split(/\r?\n/, 1)[0] ?? "", MAX_SUBJECT_LENGTH),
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
