/** What the service needs of code hosts and ticket trackers. `adapters` implements it. Every failure is a `Problem`. */

import type { CommitStatus, Payload } from "../contract/answers.ts";
import type { Gap } from "../contract/gaps.ts";
import { HOSTS, type HostName } from "../contract/vocabulary.ts";
import type { Submission } from "../engine/ingest/change.ts";
import type { Diff } from "../engine/ingest/diff/types.ts";
import type { PullRequest, Ticket } from "../engine/ingest/pull-request.ts";
import type { Snapshot } from "../engine/ingest/snapshot/snapshot.ts";
import type { Settings } from "./settings.ts";

/** The outside services that the settings name. */
export interface Connections {
  settings: Settings;
  /** GitHub comes last, and takes what no other claims. */
  platforms: readonly Platform[];
  openTracker: ((signal: AbortSignal) => TicketTracker) | null;
}

export interface RepoRef {
  /** Absent for GitHub, as in all that release 0.1 stored. */
  host?: HostName;
  repo: string;
}

export const hostOf = ({ host = "github" }: Pick<RepoRef, "host">): HostName => host;

export interface PullRef extends RepoRef {
  number: number;
}

/** A pull request by its number, by its branch as `owner:branch`, or by its ticket. */
export type Target = PullRef | (RepoRef & { head: string }) | { ticket: string };

export interface Push extends PullRef {
  headSha: string;
}

export function nameOf(ref: PullRef): string {
  return `${ref.repo}${HOSTS[hostOf(ref)].mark}${ref.number}`;
}

export interface Person {
  login: string;
  /** For a host that looks people up by number. */
  id?: number;
}

/** A person's comment on a pull request. */
export interface Remark extends PullRef {
  kind: "remark";
  id: string;
  author: Person;
  body: string;
  /** The `replyId` of the thread that it is in; null for one that stands alone. */
  thread: string | null;
}

/**
 * What happens to a pull request between pushes. `sha` is the commit that a merge queue is about to merge. `pipeline`
 * tells that its checks are running, perhaps anew.
 */
export type FollowUp = Remark | (PullRef & ({ kind: "queued"; sha: string } | { kind: "closed" | "pipeline" }));

/** A webhook's delivery: a push to review, something to follow up, or why there is neither. */
export type PlatformEvent = (({ push: Push } | { followUp: FollowUp }) & { deliveryId: string }) | { ignored: string };

/** A code host. What deserves a comment is decided above it, in `publish/plan.ts`. */
export interface Platform {
  name: HostName;
  takesWebhooks: boolean;
  /** What the server itself can sign in with. */
  credentials: "app" | "token" | "none";
  /** Whether the options `pr` and `repo` are meant for this host. */
  claims(pr: string, repo: string | null): boolean;
  targetOf(pr: string, repo: string | null): Target;
  pullRefOfUrl(url: string): PullRef | null;
  /** Checks the delivery's signature, and reads it. */
  eventOf(headers: Headers, readBody: (limit: number) => Promise<Uint8Array>): Promise<PlatformEvent>;
  /** With no token of the caller's, the server's own credentials are used, if it has any. */
  open(repo: string, token: string | null, signal: AbortSignal): Promise<Repository>;
  /** Throws unless the host accepts the server's own credentials. */
  signIn(signal: AbortSignal): Promise<void>;
  /** What to throw when the deadline passes before the host has answered. */
  tooSlow(): Error;
}

export function platformOf({ platforms }: Connections, ref: Pick<RepoRef, "host">): Platform {
  const platform = platforms.find(({ name }) => name === hostOf(ref));
  if (!platform) throw new Error(`No platform is connected for ${hostOf(ref)}.`);
  return platform;
}

export function targetOf(connections: Connections, pr: string, repo: string | null): Target {
  const platform = connections.platforms.find((one) => one.claims(pr, repo)) ?? platformOf(connections, {});
  return platform.targetOf(pr, repo);
}

export interface Repository {
  /** The open pull request from `owner:branch`. */
  pullNumberOf(head: string): Promise<number>;
  /** Of those that are open. */
  newestPull(): Promise<number | null>;
  headOf(number: number): Promise<string>;
  read(number: number, options: ReadOptions): Promise<FetchedPullRequest>;
  earlierPosts(number: number): Promise<EarlierPosts>;
  post(number: number, payload: Payload): Promise<PostOutcome>;
  resolveThread(number: number, id: string): Promise<void>;
  /** In the remark's thread, if it has one. */
  reply(remark: Remark, body: string): Promise<void>;
  /** `admin` may change the repository's settings, and `write` may push to it. */
  rightsOf(person: Person): Promise<"admin" | "write" | "none">;
  /** The statuses that this service has given the commit, the newest first. */
  statusesOf(number: number, sha: string): Promise<CommitStatus[]>;
  /** GitLab keeps a status in a pipeline, which it finds by the number. */
  setStatus(number: number, sha: string, status: CommitStatus): Promise<void>;
  /** Sends writes that cannot succeed, and throws if they are refused for a permission. Says what it may do. */
  tryWriting(number: number | null): Promise<string>;
  /** Whether the commit's present pipeline has no status of ours. Only a host that keeps them in pipelines has this. */
  lacksStatus?(number: number, sha: string): Promise<boolean>;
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
  /** What a reply in it names. */
  replyId: string;
  path: string;
  line: number | null;
  isResolved: boolean;
  isOutdated: boolean;
  fingerprint: string;
  rule: string;
  /** Those who gave our comment a thumbs-down. */
  votesAgainst: Person[];
}

/** What this service has said on a pull request. The host is asked, so that it holds after a crash or a lost store. */
export interface EarlierPosts {
  headSha: string;
  baseRef: string;
  /** The login of whoever opened it; null if that account is gone. */
  author: string | null;
  /** The token's user wrote the pull request. */
  isOwn: boolean;
  /** Oldest first. */
  reviews: Array<{ id: string; url: string; findings: string[] }>;
  threads: OwnThread[];
}

/** The review's address; or the part that the host refused, with a note for the user. */
export type PostOutcome = { url: string } | { refused: "verdict" | "anchors"; note: string };

export interface TicketTracker {
  /** The URLs that are attached to a ticket, the likeliest pull request first. */
  attachedUrls(id: string): Promise<string[]>;
  ticketFor(pull: { url: string; branch: string }): Promise<Ticket | null>;
}
