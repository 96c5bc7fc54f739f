import * as z from "zod";
import { gapSchema } from "./gaps.ts";
import { reportSchema } from "./report.ts";
import { CLEARING_REASONS } from "./vocabulary.ts";

const finding = reportSchema.shape.findings.element
  .pick({
    id: true,
    fingerprint: true,
    rule: true,
    severity: true,
    label: true,
    file: true,
    line: true,
    title: true,
    secret_check: true,
  })
  .extend({ quote: z.string() });

const entry = z.object({
  version: z.literal(1),
  id: z.string(),
  at: z.iso.datetime(),
  review_id: z.string(),
  key: z.string().nullable().describe("The name of the API key that was used."),
  by: z.string().nullable().describe("Who the caller says decided. Nothing checks it."),
  login: z.string().optional().describe("Whose comment on the pull request decided, as the host vouches."),
});

/** An entry of the audit trail, as it is served. */
export const auditEntrySchema = z.discriminatedUnion("action", [
  entry.extend({
    action: z.literal("clear"),
    finding,
    rationale: z.string(),
    reason: z.enum(CLEARING_REASONS).optional(),
  }),
  entry.extend({
    action: z.literal("accept-gaps"),
    gaps: z.array(z.string()),
    gap_details: z.array(gapSchema).optional(),
    patch_digest: z.string().optional(),
    rationale: z.string(),
  }),
  entry.extend({ action: z.literal("reopen"), finding, rationale: z.string() }),
  entry.extend({ action: z.literal("reopen-gaps"), rationale: z.string() }),
  entry.extend({ action: z.literal("acknowledge"), finding, answer: z.enum(["yes", "defer"]) }),
  entry.extend({
    action: z.literal("publish"),
    head_sha: z.string(),
    url: z.string().nullable(),
    narrowed: z.boolean().optional().describe("It set no commit status."),
  }),
]);

export type AuditEntry = z.infer<typeof auditEntrySchema>;
export type AuditedFinding = z.infer<typeof finding>;
