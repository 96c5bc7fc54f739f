import * as z from "zod";
import { gap, gapsIn, withGap } from "../../contract/gaps.ts";
import { patchesSchema, type Report, type Review, reportSchema } from "../../contract/report.ts";
import type { Seals } from "../../engine/seals.ts";
import { markedByWeight } from "../../engine/synthesis/lead.ts";
import { asciiJson } from "../../shared/ascii-json.ts";
import { decodeRecord } from "../../shared/decode-record.ts";
import { Problem } from "../../shared/problem.ts";
import type { Records, StoreSession } from "../../shared/store.ts";
import { EMPTY_TRAIL, readAudit, type StoredEntry, type Trail } from "./audit.ts";
import { withDecisions } from "./decisions.ts";
import { noteFixes } from "./feedback.ts";
import { RETENTION_SECONDS, reviewKeyOf } from "./retention.ts";
import { comparedWith } from "./since.ts";
import { addToTimeline, newestOfChange } from "./timeline.ts";

/** Where one team's reviews are kept. */
export interface ReviewStore extends Pick<StoreSession, "records" | "failure"> {
  durable: boolean;
  /** The same records in a new session, since a session gives up after its first failure. */
  reconnect(): Records;
}

/** Format 1: the report before any decision, and each file's masked hunks. Release 0.1 wrote no `seals`. */
const storedSchema = z.object({
  version: z.literal(1),
  report: reportSchema,
  patches: patchesSchema,
  seals: z.object({ findings: z.record(z.string(), z.string()), gaps: z.array(z.string()) }).optional(),
});
type ReviewRecord = z.infer<typeof storedSchema>;

/** Its report has the decisions that have been taken on it. */
export interface StoredReview extends Review {
  record: ReviewRecord;
  trail: Trail;
}

async function readRecord(records: Records, id: string): Promise<ReviewRecord | null> {
  const text = await records.read(reviewKeyOf(id));
  if (text === null) return null;
  const record = decodeRecord(text, storedSchema);
  if (record.report.gap_details) return record;
  // Release 0.1 stored neither the codes of gaps nor what leads.
  const findings = markedByWeight(record.report.findings);
  return { ...record, report: { ...record.report, findings, gap_details: gapsIn(record.report) } };
}

/** All that a record shows of a finding. Null where it may not be all: a secret is masked, and a patch may be cut. */
function shownOf({ report, patches }: ReviewRecord, fingerprint: string): string | null {
  const finding = report.findings.find((one) => one.fingerprint === fingerprint);
  if (!finding || finding.secret_check !== undefined) return null;
  const paths = new Set([finding.file, ...finding.evidence.map(({ file }) => file)]);
  const changed = patches.filter(({ path }) => paths.has(path)).map(({ patch }) => patch.replace(/^[ @].*\n/gm, ""));
  const isCut =
    changed.length === 0 ||
    gapsIn(report).some(
      ({ code, paths: named }) => ["other", "report-cut"].includes(code) && named.includes(finding.file),
    );
  return isCut ? null : JSON.stringify([changed, finding.evidence.map(({ quote }) => quote)]);
}

/** Where release 0.1 left no seal, a clearing counts as this review's own if both records show the same change. */
async function withUnsealedClearings(records: Records, record: ReviewRecord, trail: Trail): Promise<Trail> {
  const earlier = new Map<string, Promise<ReviewRecord | null>>();
  const carried = async (entry: StoredEntry): Promise<StoredEntry> => {
    const { review_id: id } = entry;
    if (entry.action !== "clear" || id === record.report.id || (entry.seals && record.seals)) return entry;
    const shown = shownOf(record, entry.finding.fingerprint);
    if (!shown) return entry;
    earlier.set(id, earlier.get(id) ?? readRecord(records, id).catch(() => null));
    const own = await earlier.get(id);
    return own && shownOf(own, entry.finding.fingerprint) === shown ? { ...entry, review_id: record.report.id } : entry;
  };
  return { ...trail, standing: await Promise.all(trail.standing.map(carried)) };
}

export async function withTrail(records: Records, record: ReviewRecord, trail: Trail): Promise<StoredReview> {
  const report = withDecisions(record.report, record.seals, await withUnsealedClearings(records, record, trail));
  return { report, patches: record.patches, record, trail };
}

/** A record that is damaged costs only the comparison. */
async function earlierRecord(records: Records, report: Report): Promise<ReviewRecord | null> {
  const id = await newestOfChange(records, report);
  return id && id !== report.id ? readRecord(records, id).catch(() => null) : null;
}

/** Saves the review, and applies earlier decisions on its change. If the store fails, the report says so. */
export async function saveReview(
  { records, durable, failure, reconnect }: ReviewStore,
  { report, patches }: Review,
  seals: Seals,
): Promise<Report> {
  let decided: Report | null = null;
  let wasSent = false;
  try {
    const [trail, earlier] = await Promise.all([
      report.change_id ? readAudit(records, report) : EMPTY_TRAIL,
      earlierRecord(records, report),
    ]);
    const since = earlier ? comparedWith((await withTrail(records, earlier, trail)).report, report) : undefined;
    const record: ReviewRecord = {
      version: 1,
      report: { ...report, since, stored: durable ? "durable" : "memory" },
      patches,
      seals,
    };
    decided = (await withTrail(records, record, trail)).report;
    wasSent = failure() === null;
    await Promise.all([
      records.create(reviewKeyOf(report.id), asciiJson(record), RETENTION_SECONDS),
      addToTimeline(records, record.report),
      noteFixes(records, record.report),
    ]);
    return decided;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const cause = failure();
    // The write may have landed, with only its answer lost.
    if (cause && wasSent && decided && (await readRecord(reconnect(), report.id).catch(() => null))) return decided;
    const outcome = wasSent ? "may not have been saved" : "ran without the cache and was not saved";
    const effect = decided ? "Its findings are not affected." : "Findings that were cleared earlier show as open.";
    const text = cause ? `${cause}, so this review ${outcome}. ${effect}` : "This review is too large to be saved.";
    return withGap({ ...(decided ?? report), stored: "no" }, gap("not-saved", text));
  }
}

export async function findReview({ records }: ReviewStore, id: string): Promise<StoredReview | null> {
  const record = await readRecord(records, id);
  return record && withTrail(records, record, await readAudit(records, record.report));
}
