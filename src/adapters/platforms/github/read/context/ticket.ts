import * as z from "zod";
import type { ContextPart, Ticket } from "../../../../../engine/ingest/pull-request.ts";
import type { TicketTracker } from "../../../../../service/ports.ts";
import { withoutComments } from "../../../../linear/prose.ts";
import { ticketOf } from "../../../../linear/ticket.ts";
import { partOf } from "../parts.ts";
import type { PullReading } from "../reading.ts";
import type { Overview } from "./overview.ts";

const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:https?:\/\/[^/\s]+\/)?([\w.-]+\/[\w.-]+)?(?:#|\/issues\/)(\d{1,9})\b/gi;

const issueSchema = z.object({
  title: z.string(),
  html_url: z.string(),
  body: z.string().nullish(),
  pull_request: z.unknown().optional(),
});

export async function readTicket(
  reading: PullReading,
  tracker: TicketTracker | null,
  overview: Promise<Overview | null>,
): Promise<ContextPart<Ticket>> {
  const { html_url: url, head } = reading.pull;
  const tracked = tracker && (await partOf(tracker.ticketFor({ url, branch: head.ref })));
  if (tracked?.status === "ok") return tracked;
  const issue = await partOf(readClosedIssue(reading, await overview));
  return issue.status === "empty" ? (tracked ?? issue) : issue;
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
