/** Which reviews a team has had, in order: all of them, those of a repository, and those of a change. */
import * as z from "zod";
import { caveatsIn } from "../../contract/gaps.ts";
import { listedReviewSchema } from "../../contract/history.ts";
import type { Report } from "../../contract/report.ts";
import { HOST_NAMES, HOSTS } from "../../contract/vocabulary.ts";
import { decodeCached } from "../../shared/cached.ts";
import type { Records } from "../../shared/store.ts";
import { trailKeyOf } from "./audit.ts";
import { RETENTION_DAYS, RETENTION_SECONDS, reviewKeyOf } from "./retention.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
/** Bounds the work for one page, however many of the entries are gone or do not match. */
const MAX_READS = 40;
const LEAST_READ = 20;

/** Format 1: the review as it was saved, the key of its audit trail, and its `variantOf`. */
const entrySchema = listedReviewSchema.extend({
  version: z.literal(1),
  trail: z.string(),
  variant: z.string().optional(),
});
export type TimelineEntry = z.infer<typeof entrySchema>;

export interface TimelineQuery {
  change_id?: string;
  repo?: string;
  limit: number;
  cursor?: string;
  keep?(entry: TimelineEntry): boolean;
}

/** The command's change ids are `owner/name:branch`, and a script can do the same. */
export function repoOf({
  pull_request: pull,
  change_id: change,
}: Pick<Report, "change_id"> & { pull_request?: { repo: string } }): string | null {
  return (pull?.repo ?? /^([^:]+):/.exec(change ?? "")?.[1])?.toLowerCase() ?? null;
}

/** Both hosts' reviews are kept under a repository's path, and `github:` or `gitlab:` before it chooses one's. */
export function repoAsked(name: string): { repo: string; holds(change: string | null): boolean } {
  const host = HOST_NAMES.find((one) => name.toLowerCase().startsWith(`${one}:`));
  return {
    repo: name.slice(host ? host.length + 1 : 0).toLowerCase(),
    holds(change) {
      // Only a pull request's id has a host's mark. A branch's has a colon, and may be on either.
      const mark = /^[^:#!]+([#!])\d/.exec(change ?? "")?.[1];
      return !host || !mark || mark === HOSTS[host].mark;
    },
  };
}

/** A narrowed review or a preview neither follows nor outdates a review of the whole. Undefined for the whole. */
function variantOf(report: Report): string | undefined {
  const caveats = caveatsIn(report).map(({ code }) => code);
  return caveats.length > 0 ? JSON.stringify([caveats, report.narrowed_to?.toSorted()]) : undefined;
}

function scopeOf({ change_id: change, repo }: { change_id?: string | null; repo?: string | null }): string {
  return (change ? `change:${change}` : repo ? `repo:${repo}` : "all").toLowerCase();
}

/** A list for each day, so that none grows without end and each expires with its reviews. */
const keyOf = (scope: string, day: number): string => `reviews:${day}:${scope}`;

export async function addToTimeline(records: Records, report: Report): Promise<void> {
  const { id, timestamp, target, change_id = null, overall, findings } = report;
  const { decision, gate, complete } = overall;
  const repo = repoOf(report);
  const listed = { id, timestamp, target, change_id, repo, decision, gate, complete, findings: findings.length };
  const text = JSON.stringify({
    version: 1,
    ...listed,
    trail: trailKeyOf(report),
    variant: variantOf(report),
  } satisfies TimelineEntry);
  const day = Math.floor(Date.parse(timestamp) / DAY_MS);
  const scopes = new Set([{}, { repo }, { change_id }].map(scopeOf));
  await Promise.all([...scopes].map((scope) => records.append(keyOf(scope, day), id, text, RETENTION_SECONDS)));
}

/** The reviews that still exist, newest first. A cursor is a day and a position in its list, so it outlasts new reviews. */
export async function readTimeline(
  records: Records,
  query: TimelineQuery,
): Promise<{ entries: TimelineEntry[]; next: string | null }> {
  const { limit, keep = () => true } = query;
  const asked = query.repo ? repoAsked(query.repo) : null;
  const scope = scopeOf({ ...query, repo: asked?.repo });
  const today = Math.floor(Date.now() / DAY_MS);
  const [firstDay = today, position] = query.cursor?.split(".").map(Number) ?? [];
  const all = Array.from({ length: RETENTION_DAYS + 1 }, (_, ago) => today - ago).filter((day) => day <= firstDay);
  const held = await records.holds(all.map((day) => keyOf(scope, day)));
  const entries: TimelineEntry[] = [];
  let reads = 0;
  for (const day of all.filter((_, at) => held[at])) {
    for (let before = day === firstDay ? position : undefined; before !== 0; ) {
      if (++reads > MAX_READS) return { entries, next: `${day}.${before ?? 999_999_999}` };
      const part = await records.tail(keyOf(scope, day), Math.max(limit + 1, LEAST_READ), before);
      const wanted = part.entries.flatMap((text, at) => {
        const entry = decodeCached(text, entrySchema)?.value;
        return entry && (!asked || (entry.repo === asked.repo && asked.holds(entry.change_id))) && keep(entry)
          ? [{ entry, at: part.start + at }]
          : [];
      });
      const exists = await records.holds(wanted.map(({ entry }) => reviewKeyOf(entry.id)));
      for (const { entry, at } of wanted.filter((_, place) => exists[place]).reverse()) {
        if (entries.length === limit) return { entries, next: `${day}.${at + 1}` };
        entries.push(entry);
      }
      before = part.start;
    }
  }
  return { entries, next: null };
}

/** The id of the newest review that shares this one's audit trail. */
export async function newestOfChange(records: Records, report: Report): Promise<string | undefined> {
  if (!report.change_id) return undefined;
  const keep = ({ trail, variant }: TimelineEntry): boolean =>
    trail === trailKeyOf(report) && variant === variantOf(report);
  return (await readTimeline(records, { change_id: report.change_id, limit: 1, keep })).entries[0]?.id;
}
