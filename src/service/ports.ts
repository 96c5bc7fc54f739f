/** What the service needs of code hosts and ticket trackers. `adapters` implements it. Every failure is a `Problem`. */

import type { CommitStatus, Payload } from "../contract/answers.ts";
import type { Gap } from "../contract/gaps.ts";
import type { Submission } from "../engine/ingest/change.ts";
import type { Diff } from "../engine/ingest/diff/types.ts";
import type { PullRequest, Ticket } from "../engine/ingest/pull-request.ts";
import type { Snapshot } from "../engine/ingest/snapshot/snapshot.ts";
import type { Settings } from "./settings.ts";

/** The outside services that the settings name. */
export interface Connections {
  settings: Settings;
  platform: Platform;
  openTracker: ((signal: AbortSignal) => TicketTracker) | null;
}

export interface PullRef {
  repo: string;
  number: number;
}

/** A pull request by its number, by its branch as `owner:branch`, or by its ticket. */
export type Target = PullRef | { repo: string; head: string } | { ticket: string };

export interface Push extends PullRef {
  headSha: string;
}

export function nameOf({ repo, number }: PullRef): string {
  return `${repo}#${number}`;
}

/** A webhook's delivery: a push to review, or why there is none. */
export type PlatformEvent = { push: Push; deliveryId: string } | { ignored: string };

/** A code host. What deserves a comment is decided above it, in `publish/plan.ts`. */
export interface Platform {
  /** What the server itself can sign in with. */
  credentials: "app" | "token" | "none";
  /** Reads the options `pr` and `repo`. */
  targetOf(pr: string, repo: string | null): Target;
  pullRefOfUrl(url: string): PullRef | null;
  /** Checks the delivery's signature, and reads it. */
  eventOf(headers: Headers, readBody: (limit: number) => Promise<Uint8Array>): Promise<PlatformEvent>;
  /** With no token of the caller's, the server's own credentials are used, if it has any. */
  open(repo: string, token: string | null, signal: AbortSignal): Promise<Repository>;
  /** What to throw when the deadline passes before the host has answered. */
  tooSlow(): Error;
}

export interface Repository {
  /** The open pull request from `owner:branch`. */
  pullNumberOf(head: string): Promise<number>;
  headOf(number: number): Promise<string>;
  read(number: number, options: ReadOptions): Promise<FetchedPullRequest>;
  earlierPosts(number: number): Promise<EarlierPosts>;
  post(number: number, payload: Payload): Promise<PostOutcome>;
  resolveThread(id: string): Promise<void>;
  /** The statuses that this service has given the commit, the newest first. */
  statusesOf(sha: string): Promise<CommitStatus[]>;
  setStatus(sha: string, status: CommitStatus): Promise<void>;
}

export interface ReadOptions {
  tracker: TicketTracker | null;
  /** What the caller sent itself, which is used in place of the host's. */
  sent: Pick<Submission, "diff" | "snapshot">;
  /** False when only the change's size is wanted. */
  wantsSnapshot: boolean;
  /** As `Date.now()` counts. A part that is too slow for it is left out, if the review can do without. */
  deadlineAt?: number;
  /** The memory for all that is fetched. What does not fit is a gap. */
  roomBytes?: number;
  onProgress(message: string): void;
}

export interface FetchedPullRequest {
  pullRequest: PullRequest;
  diff: Diff;
  snapshot: Snapshot | null;
  gaps: Gap[];
}

/** A thread that this service opened. */
export interface OwnThread {
  id: string;
  path: string;
  line: number | null;
  isResolved: boolean;
  isOutdated: boolean;
  fingerprint: string;
  rule: string;
}

/** What this service has said on a pull request. The host is asked, so that it holds after a crash or a lost store. */
export interface EarlierPosts {
  headSha: string;
  baseRef: string;
  /** The token's user wrote the pull request. */
  isOwn: boolean;
  /** Oldest first. */
  reviews: Array<{ id: string; url: string; findings: string[] }>;
  threads: OwnThread[];
}

/** The review's address; or the part for which the host refused all of it, with a note for the user. */
export type PostOutcome = { url: string } | { refused: "verdict" | "anchors"; note: string };

export interface TicketTracker {
  /** The URLs that are attached to a ticket, the likeliest pull request first. */
  attachedUrls(id: string): Promise<string[]>;
  ticketFor(pull: { url: string; branch: string }): Promise<Ticket | null>;
}
