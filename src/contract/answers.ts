/** What the routes answer with, beside the report. */
import * as z from "zod";
import { PROBLEM_STATUSES } from "../shared/problem.ts";
import { auditEntrySchema } from "./audit.ts";
import { FAIL_CONDITIONS } from "./fail-on.ts";
import { patchesSchema, reportSchema } from "./report.ts";
import { CATEGORIES, SEVERITIES, SPECIALIST_NAMES } from "./vocabulary.ts";

const durable = z.boolean().describe("False when a restart of the server forgets it.");

/** RFC 9457. */
export const problemSchema = z.object({
  type: z.literal("about:blank"),
  title: z.string(),
  status: z.literal(PROBLEM_STATUSES),
  code: z.string().describe("Stable, for programs."),
  detail: z.string().describe("The cause, and what to do."),
});

export const runningSchema = z.object({ id: z.string(), status: z.literal("running"), events: z.string(), durable });

export const gateSchema = z.object({
  gate: z.enum(["open", "shut"]),
  status: z.enum(["done", "running", "failed"]),
  open_findings: reportSchema.shape.findings.describe("Those that keep the gate shut."),
  gaps: z.array(z.string()).describe("What keeps it shut by being unfinished."),
  caveats: z
    .array(z.string())
    .optional()
    .describe("What the review left out by its `paths` or `configs`. It then does not answer for the whole change."),
  unacknowledged: z
    .array(z.string())
    .describe("The ids of XL efforts that await an answer. They do not shut the gate."),
});

const commitStatus = z.object({
  state: z.enum(["success", "failure", "pending", "error"]),
  context: z.literal("deep-review"),
  description: z.string(),
  target_url: z.string().optional().describe("The review's page, if PUBLIC_URL is set."),
});

export const rulingSchema = gateSchema.extend({
  entry: auditEntrySchema,
  commit_status: z
    .union([commitStatus, z.object({ error: z.string() })])
    .nullable()
    .describe("Null unless the change has been published. The decision stands even if the host could not be told."),
  durable,
});

export const auditSchema = z.object({
  change_id: z.string().nullable(),
  entries: z.array(auditEntrySchema),
  damaged: z
    .int()
    .optional()
    .describe("How many entries cannot be read. No decision from before the last of them counts."),
});

const side = z.enum(["LEFT", "RIGHT"]);
const payload = z.object({
  commit_id: z.string(),
  event: z.enum(["COMMENT", "APPROVE", "REQUEST_CHANGES"]),
  body: z.string(),
  comments: z.array(
    z.object({
      path: z.string(),
      line: z.int(),
      side,
      start_line: z.int().optional(),
      start_side: side.optional(),
      body: z.string(),
    }),
  ),
});

export const publicationSchema = z.object({
  dry_run: z.boolean(),
  posted: z.boolean().describe("This request posted a review."),
  url: z.string().nullable().describe("Where the review is, or the last one that says the same."),
  payload: payload
    .nullable()
    .describe("What was sent to the host, or would be. Null when there is nothing new to say."),
  commit_status: commitStatus.nullable().describe("Null for a narrowed review, or another team's repository."),
  resolved_threads: z.array(z.string()).describe("The ids of the threads that were resolved, or would be."),
  notes: z.array(z.string()),
  recorded: z
    .boolean()
    .optional()
    .describe("False if it was posted but may not be on the audit trail. Publish it again."),
  durable,
});

const hostHealth = z.object({ credentials: z.enum(["app", "token", "none"]), webhook: z.boolean() });

export const healthSchema = z.object({
  status: z.enum(["ok", "degraded"]),
  store: z.object({
    kind: z.enum(["redis", "memory", "disk"]),
    status: z.enum(["ok", "down"]),
    durable,
    detail: z.string().nullable(),
  }),
  model: z.object({ configured: z.boolean(), name: z.string().nullable() }),
  github: hostHealth,
  gitlab: hostHealth.optional(),
  linear: z.object({ configured: z.boolean() }),
  access: z.enum(["keys", "anonymous", "closed"]),
});

export const rulesSchema = z.object({
  rules: z.array(
    z.object({
      id: z.string(),
      specialist: z.enum(SPECIALIST_NAMES),
      category: z.enum(Object.values(CATEGORIES).map(({ category }) => category)),
      severity: z.enum(SEVERITIES),
      summary: z.string(),
      source: z.string(),
      languages: z.array(z.string()).describe("The profiles that list it."),
      other_files: z.boolean().describe("It also reads files that have no profile, such as configuration."),
      needs_graph: z.boolean().describe("It runs only when the repository is sent."),
    }),
  ),
});

export const lastEventSchema = z.object({
  report: reportSchema,
  rendered: z.string().optional().describe("The report in `format`, if that is text and not JSON."),
  patches: patchesSchema.optional().describe("With `patches=true`."),
  failed: z.array(z.enum(FAIL_CONDITIONS)).optional().describe("The `fail_on` conditions that were met."),
});

export type ProblemBody = z.infer<typeof problemSchema>;
export type Running = z.infer<typeof runningSchema>;
export type Gate = z.infer<typeof gateSchema>;
export type CommitStatus = z.infer<typeof commitStatus>;
export type RulingAnswer = z.infer<typeof rulingSchema>;
export type Audit = z.infer<typeof auditSchema>;
export type Payload = z.infer<typeof payload>;
export type Publication = z.infer<typeof publicationSchema>;
export type Health = z.infer<typeof healthSchema>;
export type CatalogueEntry = z.infer<typeof rulesSchema>["rules"][number];
export type LastEvent = z.infer<typeof lastEventSchema>;

export const missingSchema = z.object({ missing: z.array(z.string()) });
