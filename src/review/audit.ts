/** The audit trail of a change: who cleared, acknowledged or published what. It only grows. */
import { z } from "zod";
import { type Report, reportSchema } from "../report/schema.ts";
import type { Records } from "../store/store.ts";

/** Counted from its newest entry, and so longer than any of its reviews is kept. */
export const AUDIT_RETENTION_DAYS = 400;

const finding = reportSchema.shape.findings.element
  .pick({ id: true, fingerprint: true, rule: true, severity: true, label: true, file: true, line: true, title: true })
  .extend({ quote: z.string() });

const entry = z.object({
  version: z.literal(1),
  id: z.string(),
  at: z.iso.datetime(),
  review_id: z.string(),
  key: z.string().nullable().describe("The name of the API key that was used."),
  by: z.string().nullable().describe("Who the caller says decided. Nothing checks it."),
});

export const auditEntrySchema = z.discriminatedUnion("action", [
  entry.extend({ action: z.literal("clear"), finding, rationale: z.string() }),
  entry.extend({ action: z.literal("accept-gaps"), gaps: z.array(z.string()), rationale: z.string() }),
  entry.extend({ action: z.literal("acknowledge"), finding, answer: z.enum(["yes", "defer"]) }),
  entry.extend({ action: z.literal("publish"), head_sha: z.string(), url: z.string().nullable() }),
]);

export type AuditEntry = z.infer<typeof auditEntrySchema>;
export type AuditedFinding = z.infer<typeof finding>;

type Common = keyof z.infer<typeof entry>;
type Without<T, Keys extends string> = T extends unknown ? Omit<T, Keys> : never;
export type Deed = Without<AuditEntry, Common>;
export type Actor = Pick<AuditEntry, "key" | "by">;

/** Reviews of one named change share a trail. Any other review has its own. */
export function trailKeyOf({ id, change_id: change }: Pick<Report, "id" | "change_id">): string {
  return change ? `audit:change:${change}` : `audit:review:${id}`;
}

export async function readAudit(records: Records, report: Report): Promise<AuditEntry[]> {
  return (await records.list(trailKeyOf(report))).map((text) => auditEntrySchema.parse(JSON.parse(text)));
}

export async function recordDeed(records: Records, report: Report, actor: Actor, deed: Deed): Promise<AuditEntry> {
  const added: AuditEntry = {
    version: 1,
    id: crypto.randomUUID(),
    at: new Date().toISOString(),
    review_id: report.id,
    ...actor,
    ...deed,
  };
  await records.append(trailKeyOf(report), added.id, JSON.stringify(added), AUDIT_RETENTION_DAYS * 24 * 60 * 60);
  return added;
}
