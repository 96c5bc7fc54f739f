import * as z from "zod";
import type { AuditEntry } from "../../contract/audit.ts";
import { gap, gapsIn, withGap } from "../../contract/gaps.ts";
import { patchesSchema, type Report, type Review, reportSchema } from "../../contract/report.ts";
import { asciiJson } from "../../shared/ascii-json.ts";
import { decodeRecord, RECORD_DAMAGED } from "../../shared/decode-record.ts";
import { Problem } from "../../shared/problem.ts";
import type { Records, StoreSession } from "../../shared/store.ts";
import { readAudit } from "./audit.ts";
import { withDecisions } from "./decisions.ts";

export const RETENTION_DAYS = 30;
export const RETENTION_SECONDS = RETENTION_DAYS * 24 * 60 * 60;

/** Where reviews are kept. */
export interface ReviewStore extends Pick<StoreSession, "records" | "failure"> {
  durable: boolean;
}

/** Format 1: the report before any decision, and each file's hunks in unified form with secrets masked. */
const storedSchema = z.object({ version: z.literal(1), report: reportSchema, patches: patchesSchema });

/** Its report has the decisions that have been taken on it. */
export interface StoredReview extends Review {
  trail: AuditEntry[];
}

/** The review is the value under this key, and its events are the list. */
export function reviewKeyOf(id: string): string {
  return `review:${id}`;
}

/**
 * Saves the review, and applies earlier decisions on its change. If the store fails, or failed earlier, the report comes
 * back all the same and says so.
 */
export async function saveReview(
  { records, durable, failure }: ReviewStore,
  { report, patches }: Review,
): Promise<Report> {
  const saved: Report = { ...report, stored: durable ? "durable" : "memory" };
  const record: z.infer<typeof storedSchema> = { version: 1, report: saved, patches };
  let trail: AuditEntry[] | null = null;
  try {
    trail = report.change_id ? await readAudit(records, report) : [];
    await records.create(reviewKeyOf(report.id), asciiJson(record), RETENTION_SECONDS);
    return withDecisions(saved, trail);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const cause = failure();
    const effect = trail ? "Its findings are not affected." : "Findings that were cleared earlier show as open.";
    const text = cause
      ? `${cause}, so this review ran without the cache and was not saved. ${effect}`
      : error.code === RECORD_DAMAGED
        ? `The stored decisions on this change are damaged, so this review was not saved. ${effect}`
        : "This review is too large to be saved.";
    return withGap(withDecisions(report, trail ?? []), gap("not-saved", text));
  }
}

async function readRecord(records: Records, id: string): Promise<Review | null> {
  const text = await records.read(reviewKeyOf(id));
  if (text === null) return null;
  const { report, patches } = decodeRecord(text, storedSchema);
  return { report: { ...report, gap_details: gapsIn(report) }, patches };
}

export async function findReview({ records }: ReviewStore, id: string): Promise<StoredReview | null> {
  const stored = await readRecord(records, id);
  if (!stored) return null;
  const trail = await readAudit(records, stored.report);
  return { report: withDecisions(stored.report, trail), patches: stored.patches, trail };
}
