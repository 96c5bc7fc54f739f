import { type Gap, gap } from "../../contract/gaps.ts";
import type { PullRequestReport } from "../../contract/pull-request.ts";
import { groupBy } from "../../shared/collections.ts";
import { listed, shortened } from "../../shared/wording.ts";
import type { ContextPart, PullRequest } from "../ingest/pull-request.ts";

const PART_NAMES = {
  staleness: "distance from its base",
  description: "description",
  ticket: "ticket",
  commits: "commits",
  checks: "checks",
  reviews: "earlier reviews",
  threads: "review threads",
  similar: "similar pull requests",
  authorship: "authorship",
} as const;

function summary<T, Summary>(part: ContextPart<T>, summarise: (value: T) => Summary) {
  return part.status === "ok" ? { status: part.status, ...summarise(part.value) } : part;
}

export function describePullRequest(pull: PullRequest, mask: (text: string) => string): PullRequestReport {
  const { host, repo, number, url, state, context } = pull;
  const text = (value: string): string => shortened(mask(value), 500);
  return {
    host,
    repo,
    number,
    url,
    title: text(pull.title),
    state,
    draft: pull.isDraft,
    head_sha: pull.headSha,
    base_ref: pull.baseRef,
    unanchorable: pull.unanchorable,
    other_diff: pull.hasOtherDiff,
    staleness: summary(pull.staleness, ({ behind, moved, hasConflicts, isRedundant }) => ({
      behind,
      moved,
      conflicts: hasConflicts,
      redundant: isRedundant,
    })),
    context: {
      description: summary(context.description, () => ({})),
      ticket: summary(context.ticket, (ticket) => ({
        id: ticket.id,
        title: text(ticket.title),
        url: ticket.url,
        acceptance_criteria: ticket.acceptanceCriteria.map(text),
      })),
      commits: summary(context.commits, ({ length }) => ({ count: length })),
      checks: summary(context.checks, (checks) => ({
        count: checks.length,
        failed: checks.filter(({ result }) => result === "failed").map(({ name }) => text(name)),
      })),
      reviews: summary(context.reviews, ({ length }) => ({ count: length })),
      threads: summary(context.threads, (threads) => {
        const resolved = threads.filter(({ isResolved }) => isResolved).length;
        return { open: threads.length - resolved, resolved };
      }),
      similar: summary(context.similar, (all) => ({
        pull_requests: all.map((one) => ({ ...one, title: text(one.title) })),
      })),
      authorship: summary(context.authorship, ({ author, isFirstContribution }) => ({
        author,
        first_contribution: isFirstContribution,
      })),
    },
  };
}

/** Context only informs a review, so one is complete without it. */
export function gapsOfContext({ staleness, context }: PullRequest): Gap[] {
  const parts = { staleness, ...context };
  const missing = (Object.keys(PART_NAMES) as Array<keyof typeof PART_NAMES>).flatMap((key) => {
    const part = parts[key];
    return part.status === "unavailable" ? [{ name: PART_NAMES[key], reason: part.reason }] : [];
  });
  return [...groupBy(missing, ({ reason }) => reason)].map(([reason, own]) =>
    gap(
      "context-unavailable",
      `The pull request's ${listed(
        own.map(({ name }) => name),
        9,
      )}. ${reason.replace(/\.$/, "")}.`,
    ),
  );
}
