/** The audit trail of a change: who cleared, acknowledged or published what. It only grows. */
import { type AuditEntry, auditEntrySchema } from "../../contract/audit.ts";
import type { Report } from "../../contract/report.ts";
import { decodeRecord } from "../../shared/decode-record.ts";
import type { Records } from "../../shared/store.ts";

/** Counted from its newest entry, and so longer than any of its reviews is kept. */
export const AUDIT_RETENTION_DAYS = 400;

type Without<T, Keys extends string> = T extends unknown ? Omit<T, Keys> : never;
export type AuditAction = Without<AuditEntry, Exclude<keyof AuditEntry, "action">>;
export type Actor = Pick<AuditEntry, "key" | "by">;

/**
 * Reviews of one named change share a trail. Any other review has its own. Anyone can choose a `change_id`, so it never
 * names the trail of a pull request, which takes access to GitHub.
 */
export function trailKeyOf({
  id,
  change_id: change,
  pull_request: pull,
}: Pick<Report, "id" | "change_id" | "pull_request">): string {
  return change ? `audit:${pull ? "pr" : "change"}:${change}` : `audit:review:${id}`;
}

export async function readAudit(records: Records, report: Report): Promise<AuditEntry[]> {
  return (await records.list(trailKeyOf(report))).map((text) => decodeRecord(text, auditEntrySchema));
}

export async function recordAction(
  records: Records,
  report: Report,
  actor: Actor,
  action: AuditAction,
): Promise<AuditEntry> {
  const added: AuditEntry = {
    version: 1,
    id: crypto.randomUUID(),
    at: new Date().toISOString(),
    review_id: report.id,
    ...actor,
    ...action,
  };
  await records.append(trailKeyOf(report), added.id, JSON.stringify(added), AUDIT_RETENTION_DAYS * 24 * 60 * 60);
  return added;
}
