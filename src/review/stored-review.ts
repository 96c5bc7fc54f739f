import { z } from "zod";
import { Problem } from "../core/problem.ts";
import type { Change } from "../ingest/change.ts";
import type { Hunk } from "../ingest/diff/types.ts";
import { type Report, reportSchema } from "../report/schema.ts";
import type { Records } from "../store/store.ts";

export const RETENTION_DAYS = 30;
const MARKS = { added: "+", removed: "-", context: " " } as const;

/** Where reviews are kept. */
export interface Shelf {
  records: Records;
  durable: boolean;
}

/** Format 1: the report, and each file's hunks in unified form with secrets masked. */
const storedSchema = z.object({
  version: z.literal(1),
  report: reportSchema,
  patches: z.array(z.object({ path: z.string(), patch: z.string() })),
});

function keyOf(id: string): string {
  return `review:${id}`;
}

function maskedHunk({ oldStart, oldLines, newStart, newLines, lines }: Hunk, { mask }: Change): string {
  const texts = mask(lines.map(({ text }) => text).join("\n")).split("\n");
  const body = lines.map(({ kind }, at) => `${MARKS[kind]}${texts[at] ?? ""}\n`).join("");
  return `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${body}`;
}

/** Saves the review. If that fails, or the store failed earlier, the report comes back all the same and says so. */
export async function keep(
  report: Report,
  change: Change,
  store: { shelf: Shelf | null; storeFailure(): string | null },
): Promise<Report> {
  if (!store.shelf) return report;
  const saved: Report = { ...report, stored: store.shelf.durable ? "durable" : "memory" };
  const patches = change.files
    .filter(({ skipped }) => skipped === null)
    .map(({ path, diff }) => ({ path, patch: diff.hunks.map((hunk) => maskedHunk(hunk, change)).join("") }));
  const record: z.infer<typeof storedSchema> = { version: 1, report: saved, patches };
  try {
    await store.shelf.records.create(keyOf(report.id), JSON.stringify(record), RETENTION_DAYS * 24 * 60 * 60);
    return saved;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const cause = store.storeFailure();
    const gap = cause
      ? `${cause}, so this review ran without the cache and was not saved. Its findings are not affected.`
      : "This review is too large to be saved.";
    return { ...report, gaps: [...report.gaps, gap] };
  }
}

export async function findReview({ records }: Shelf, id: string): Promise<Report | null> {
  const text = await records.read(keyOf(id));
  return text === null ? null : storedSchema.parse(JSON.parse(text)).report;
}

export function forgetReview({ records }: Shelf, id: string): Promise<boolean> {
  return records.delete(keyOf(id));
}
