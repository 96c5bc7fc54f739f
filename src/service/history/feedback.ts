/** What became of findings in one team's repository: which were fixed, and which were dismissed and why. */
import * as z from "zod";
import type { Feedback } from "../../contract/history.ts";
import type { Report } from "../../contract/report.ts";
import { CLEARING_REASONS, HOST_NAMES } from "../../contract/vocabulary.ts";
import { decodeCached } from "../../shared/cached.ts";
import { byText, groupBy } from "../../shared/collections.ts";
import { DECISIONS_PREFIX, type Records } from "../../shared/store.ts";
import { DECISIONS_SECONDS } from "./retention.ts";
import { type repoAsked, repoOf } from "./timeline.ts";

/** Older ones no longer count, so that reading them stays cheap. */
const ENTRIES_READ = 1000;

/** Format 1. `subject` names one finding of one change. */
const dismissalSchema = z.object({
  version: z.literal(1),
  kind: z.literal("dismiss"),
  subject: z.string(),
  host: z.enum(HOST_NAMES).optional(),
  rule: z.string(),
  file: z.string(),
  title: z.string(),
  reason: z.enum([...CLEARING_REASONS, "voted-down"]).optional(),
  rationale: z.string(),
});
const entrySchema = z.discriminatedUnion("kind", [
  dismissalSchema,
  z.object({ version: z.literal(1), kind: z.enum(["reopen", "forget"]), subjects: z.array(z.string()) }),
]);
const fixesSchema = z.object({
  version: z.literal(1),
  fixed: z.array(z.object({ subject: z.string(), rule: z.string() })),
});

/** One that is forgotten still counts in the tally, and teaches nothing. */
export type Dismissal = z.infer<typeof dismissalSchema> & { isForgotten?: boolean };

const dismissalsKeyOf = (repo: string): string => `${DECISIONS_PREFIX}dismissals:${repo.toLowerCase()}`;
const fixesKeyOf = (repo: string): string => `fixes:${repo.toLowerCase()}`;

export const subjectOf = (change: string | undefined, fingerprint: string): string => `${change} ${fingerprint}`;

/** Recorded once for each `id`. */
export function noteFeedback(
  records: Records,
  repo: string,
  id: string,
  entry: z.infer<typeof entrySchema>,
): Promise<void> {
  return records.append(dismissalsKeyOf(repo), id, JSON.stringify(entry), DECISIONS_SECONDS);
}

export async function noteFixes(records: Records, report: Report): Promise<void> {
  const repo = repoOf(report);
  const fixed = (report.since?.fixed ?? []).map(({ fingerprint, rule }) => ({
    subject: subjectOf(report.change_id, fingerprint),
    rule,
  }));
  if (repo && fixed.length > 0)
    await records.append(fixesKeyOf(repo), report.id, JSON.stringify({ version: 1, fixed }), DECISIONS_SECONDS);
}

/** The dismissals that stand, oldest first. */
export async function readDismissals(records: Records, repo: string): Promise<Dismissal[]> {
  const standing = new Map<string, Dismissal>();
  for (const text of (await records.tail(dismissalsKeyOf(repo), ENTRIES_READ)).entries) {
    const entry = decodeCached(text, entrySchema)?.value;
    if (entry?.kind === "dismiss") {
      // A vote is seen late, and says less than a clearing.
      if (entry.reason !== "voted-down" || !standing.has(entry.subject)) standing.set(entry.subject, entry);
    } else
      for (const subject of entry?.subjects ?? []) {
        const known = standing.get(subject);
        if (known && entry?.kind === "forget") standing.set(subject, { ...known, isForgotten: true });
        else standing.delete(subject);
      }
  }
  return [...standing.values()];
}

/** The rules with the most to show come first. */
export async function tallyOf(
  records: Records,
  { repo, holds }: ReturnType<typeof repoAsked>,
  dismissals: readonly Dismissal[],
): Promise<Feedback["rules"]> {
  const { entries } = await records.tail(fixesKeyOf(repo), ENTRIES_READ);
  const outcomes = new Map<string, { rule: string; outcome: string }>();
  for (const { subject, rule, reason } of dismissals)
    outcomes.set(subject, { rule, outcome: reason === "accepted-risk" ? "accepted" : "dismissed" });
  for (const { subject, rule } of entries.flatMap((text) => decodeCached(text, fixesSchema)?.value.fixed ?? []))
    if (holds(subject)) outcomes.set(subject, { rule, outcome: "fixed" });
  return [...groupBy(outcomes.values(), ({ rule }) => rule)]
    .sort(([a, left], [b, right]) => right.length - left.length || byText(a, b))
    .map(([rule, own]) => {
      const count = (wanted: string): number => own.filter(({ outcome }) => outcome === wanted).length;
      return { rule, fixed: count("fixed"), dismissed: count("dismissed"), accepted: count("accepted") };
    });
}
