/** What is known of a pull request beyond its diff, in terms that belong to no host. Its text is not yet masked. */
import type { HostName } from "../../contract/vocabulary.ts";

/** `empty` means that it was looked for and there is none; `unavailable`, that it could not be looked for. */
export type ContextPart<T> =
  { status: "ok"; value: T } | { status: "empty" } | { status: "unavailable"; reason: string };

export interface PullRequestComment {
  author: string;
  isBot: boolean;
  body: string;
  url: string;
}

export interface Thread {
  path: string;
  /** On the new side; where it was written if the code has since changed; null for the file as a whole. */
  line: number | null;
  isResolved: boolean;
  isOutdated: boolean;
  comments: PullRequestComment[];
}

export interface Ticket {
  id: string;
  title: string;
  url: string;
  description: string;
  acceptanceCriteria: string[];
}

export interface Check {
  name: string;
  result: "passed" | "failed" | "pending" | "skipped";
  summary: string;
}

export interface PullRequestContext {
  description: ContextPart<string>;
  ticket: ContextPart<Ticket>;
  commits: ContextPart<Array<{ id: string; subject: string }>>;
  checks: ContextPart<Check[]>;
  /** Earlier reviews' bodies, and comments on the whole pull request. This service's own are left out. */
  reviews: ContextPart<PullRequestComment[]>;
  /** This service's own are left out. */
  threads: ContextPart<Thread[]>;
  /** Merged pull requests that touched the same files. */
  similar: ContextPart<Array<{ number: number; title: string; url: string }>>;
  authorship: ContextPart<{ author: string; isFirstContribution: boolean; isAsker: boolean }>;
}

export interface Staleness {
  /** Commits on the base branch that the head lacks. */
  behind: number;
  /** The edited files that the base has changed too since the two parted. */
  moved: string[];
  hasConflicts: boolean;
  /** The base already holds the whole change, although the pull request is not merged. */
  isRedundant: boolean;
}

export interface PullRequest {
  /** Absent for GitHub. */
  host?: HostName;
  /** `owner/name`, as the host spells it. */
  repo: string;
  number: number;
  url: string;
  title: string;
  state: "open" | "closed" | "merged";
  isDraft: boolean;
  /** The commit that was reviewed. */
  headSha: string;
  baseRef: string;
  /** Files for which the host shows no patch, so that no comment can be placed in them. */
  unanchorable: string[];
  /** The caller sent a diff of its own, which is not the pull request's. */
  hasOtherDiff: boolean;
  staleness: ContextPart<Staleness>;
  context: PullRequestContext;
}

export function contentOf<T>(part: ContextPart<T> | undefined): T | undefined {
  return part?.status === "ok" ? part.value : undefined;
}
