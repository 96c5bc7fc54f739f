/** The audit trail of a change: who cleared, reopened, acknowledged or published what. It only grows. */
import * as z from "zod";
import { type AuditEntry, auditEntrySchema } from "../../contract/audit.ts";
import type { Report } from "../../contract/report.ts";
import { decodeCached } from "../../shared/cached.ts";
import { sha256 } from "../../shared/hash.ts";
import { Problem } from "../../shared/problem.ts";
import { DECISIONS_PREFIX, type Records } from "../../shared/store.ts";
import { DECISIONS_SECONDS } from "./retention.ts";

/** Format 1. `seals` are those of what was decided on. An entry of release 0.1 has none. */
const storedSchema = z.intersection(auditEntrySchema, z.object({ seals: z.array(z.string()).optional() }));
export type StoredEntry = z.infer<typeof storedSchema>;

type Without<T, Keys extends string> = T extends unknown ? Omit<T, Keys> : never;
export type AuditAction = Without<StoredEntry, "version" | "id" | "at" | "review_id">;

export interface Trail {
  /** Oldest first. */
  entries: StoredEntry[];
  damaged: number;
  /** The entries after the last damaged one, which may have taken any earlier decision back. */
  standing: StoredEntry[];
}

export const EMPTY_TRAIL: Trail = { entries: [], damaged: 0, standing: [] };

/**
 * Reviews of one named change share a trail. Any other review has its own. Anyone can choose a `change_id`, so it never
 * names the trail of a pull request, which takes access to the host.
 */
export function trailKeyOf({
  id,
  change_id: change,
  pull_request: pull,
}: Pick<Report, "id" | "change_id"> & { pull_request?: object }): string {
  return DECISIONS_PREFIX + (change ? `${pull ? "pr" : "change"}:${change}` : `review:${id}`);
}

export function readAudit(records: Records, report: Parameters<typeof trailKeyOf>[0]): Promise<Trail> {
  return readTrailAt(records, trailKeyOf(report));
}

export async function readTrailAt(records: Records, key: string): Promise<Trail> {
  const read = (await records.list(key)).map((text) => decodeCached(text, storedSchema)?.value ?? null);
  const entries = read.filter((entry) => entry !== null);
  const standing = read.slice(read.lastIndexOf(null) + 1).filter((entry) => entry !== null);
  return { entries, damaged: read.length - entries.length, standing };
}

export function served({ seals: _seals, ...entry }: StoredEntry): AuditEntry {
  return entry;
}

function subjectOf(action: AuditAction): string {
  if (action.action === "publish") return action.action;
  if (!("finding" in action)) return "gaps";
  return `${action.action === "acknowledge" ? "effort" : "finding"} ${action.finding.fingerprint}`;
}

/** Made from what the entry says and what it follows, so that a repeated request has the same id and is stored once. */
async function idOf(report: Report, action: AuditAction, { standing, damaged }: Trail): Promise<string> {
  const contentOf = (one: AuditAction, reviewId: string): string => {
    const said = "rationale" in one ? one.rationale : "answer" in one ? one.answer : one.url;
    return JSON.stringify([
      reviewId,
      one.action,
      subjectOf(one),
      said,
      one.key,
      one.by,
      ...("reason" in one && one.reason ? [one.reason] : []),
    ]);
  };
  const content = contentOf(action, report.id);
  const follows = standing.findLast(
    (one) => subjectOf(one) === subjectOf(action) && contentOf(one, one.review_id) !== content,
  );
  const digest = await sha256(`${content} ${follows?.id} ${damaged}`);
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

/**
 * Resolves to the entry, and to the trail with it. A write that fails may have landed all the same, so the trail is
 * read back either way. `open` gives a new session, since one gives up after its first failure.
 */
export async function recordAction(
  open: () => Records,
  report: Report,
  trail: Trail,
  action: AuditAction,
): Promise<{ entry: StoredEntry; trail: Trail }> {
  const id = await idOf(report, action, trail);
  const added: StoredEntry = { version: 1, id, at: new Date().toISOString(), review_id: report.id, ...action };
  const failure = await open()
    .append(trailKeyOf(report), id, JSON.stringify(added), DECISIONS_SECONDS)
    .catch((error: unknown) =>
      error instanceof Problem && error.code === "store_unavailable" ? error : Promise.reject(error),
    );
  const after = await readAudit(open(), report).catch(() => null);
  const entry = after?.entries.find((one) => one.id === id);
  if (after && entry) return { entry, trail: after };
  if (!failure)
    return {
      entry: added,
      trail: { ...trail, entries: [...trail.entries, added], standing: [...trail.standing, added] },
    };
  throw new Problem(
    "store_unavailable",
    `${failure.message} It is not known whether this was recorded. Send it again: it is recorded only once.`,
    503,
  );
}
