/** The parts of a pull request's context, as any host gives them. */
import { HOSTS, type HostName } from "../../../contract/vocabulary.ts";
import type { Diff } from "../../../engine/ingest/diff/types.ts";
import type { ContextPart, Ticket } from "../../../engine/ingest/pull-request.ts";
import { unreviewableByName } from "../../../languages/index.ts";
import type { TicketTracker } from "../../../service/ports.ts";
import { Problem } from "../../../shared/problem.ts";
import { orProblem } from "./requests.ts";

export const MAX_COMMITS = 100;
/** Of reviews, and again of comments. */
export const MAX_REMARKS = 50;
const MAX_SIMILAR = 5;
export const MAX_LENGTH = { description: 16_000, remark: 4000, line: 300 };
export const OWN_STATUS = "deep-review";

export function found<T>(value: T | null): ContextPart<T> {
  const isEmpty = value === null || value === "" || (Array.isArray(value) && value.length === 0);
  return isEmpty ? { status: "empty" } : { status: "ok", value };
}

export function unavailable(reason: string): ContextPart<never> {
  return { status: "unavailable", reason };
}

/** A refusal's own message speaks of the whole pull request, which is wrong for one part of it. */
const REASONS: Record<string, (title: string) => string> = {
  forbidden: (title) => `The ${title} token lacks the permission to read this.`,
  not_found: (title) => `${title} does not have this, or does not show it to the token.`,
  token_required: (title) => `${title} does not show this without a token.`,
};

export function reasonOf({ code, message }: Problem): string {
  const [, host, kind = ""] = /^(github|gitlab)_(.*)/.exec(code) ?? [];
  return (host && REASONS[kind]?.(HOSTS[host as HostName].title)) || message;
}

export function needsToken(host: HostName): ContextPart<never> {
  return unavailable(reasonOf(new Problem(`${host}_token_required`, "")));
}

export async function partOf<T>(work: Promise<T | null>): Promise<ContextPart<T>> {
  const result = await orProblem(work);
  return result instanceof Problem ? unavailable(reasonOf(result)) : found(result);
}

interface TicketSources {
  pull: { url: string; branch: string };
  isPrivate(): Promise<boolean>;
  mayAuthorWrite(): Promise<boolean>;
  closedIssue(): Promise<Ticket | null>;
}

/** A branch's name can link any ticket, and what the model is shown it may quote. */
async function readTrackedTicket(tracker: TicketTracker, sources: TicketSources): Promise<ContextPart<Ticket>> {
  if (!(await sources.isPrivate())) return unavailable("Linear is not read for a public repository.");
  if (!(await sources.mayAuthorWrite())) return unavailable("Linear is read only for an author with write access.");
  return found(await tracker.ticketFor(sources.pull));
}

export async function readTicket(tracker: TicketTracker | null, sources: TicketSources): Promise<ContextPart<Ticket>> {
  const answer = tracker && (await orProblem(readTrackedTicket(tracker, sources)));
  const tracked = answer instanceof Problem ? unavailable(reasonOf(answer)) : answer;
  if (tracked?.status === "ok") return tracked;
  const issue = await partOf(sources.closedIssue());
  return issue.status === "empty" ? (tracked ?? issue) : issue;
}

/** The files whose history says most about a change: the most edited of those that were there before. */
export function tellingPaths(diff: Diff, most: number): string[] {
  return diff.files
    .filter(({ status, path }) => status !== "added" && !unreviewableByName(path))
    .sort((a, b) => b.additions + b.deletions - a.additions - a.deletions)
    .slice(0, most)
    .map(({ path, oldPath }) => oldPath ?? path);
}

/** From each file's merged pull requests. Those that share the most files come first, and then the newest. */
export function mostSimilar<T extends { number: number; url: string }>(byFile: ReadonlyArray<readonly T[]>): T[] {
  const shared = ({ url }: T): number => byFile.filter((pulls) => pulls.some((one) => one.url === url)).length;
  return [...new Map(byFile.flat().map((one) => [one.url, one])).values()]
    .sort((a, b) => shared(b) - shared(a) || b.number - a.number)
    .slice(0, MAX_SIMILAR);
}
