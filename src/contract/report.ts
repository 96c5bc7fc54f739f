import * as z from "zod";
import { gapSchema } from "./gaps.ts";
import { architectureSchema, impactSchema } from "./impact.ts";
import { explanationSchema, readingSchema } from "./model-review.ts";
import { pullRequestSchema } from "./pull-request.ts";
import {
  CATEGORIES,
  CLEARING_REASONS,
  DASHBOARD_AREAS,
  DIMENSIONS,
  EFFORTS,
  EVIDENCE_TIERS,
  LEAN_TAGS,
  METR_CATEGORIES,
  PASS_STATES,
  PRIORITIES,
  SEVERITIES,
  SPECIALIST_NAMES,
} from "./vocabulary.ts";

const count = z.int().nonnegative();
const line = z.int().positive();
const percent = z.int().min(0).max(100);

const evidence = z.object({
  file: z.string(),
  line,
  quote: z.string().describe("The code on that line, with secrets masked."),
  note: z.string().optional().describe("What this line shows, such as where a value enters."),
});

export const replacementSchema = z.object({
  line,
  end_line: line,
  text: z.string().describe("The exact text for those whole lines, without a final newline. Empty to delete them."),
});

const place = z.object({
  file: z.string().optional().describe("If not the finding's own."),
  line,
  end_line: line,
  title: z.string(),
  finding: z.string().optional().describe("The id of the finding there, if it is also listed by itself."),
  replacement: replacementSchema.optional(),
});

const signed = z.object({ by: z.string().nullable(), at: z.iso.datetime() });
const clearing = signed.extend({
  rationale: z.string(),
  reason: z.enum(CLEARING_REASONS).optional(),
  key: z
    .string()
    .optional()
    .describe("The name of the API key that was used, where `by` is only what its holder typed."),
});

const finding = z.object({
  id: z.string().describe("The specialist's letter and a number, such as S1. It may differ between runs."),
  fingerprint: z.string().describe("Names the same finding across pushes and rebases."),
  rule: z.string(),
  origin: z.enum(["rule", "graph", "model", "tool"]),
  category: z.enum(Object.values(CATEGORIES).map(({ category }) => category)),
  severity: z.enum(SEVERITIES),
  lead: z.boolean().default(false).describe("One of the few that the report opens with, and that are posted inline."),
  lead_rank: line.optional().describe("Its place among the leading findings, from 1."),
  label: z.enum(["blocking", "BLOCKED", "important", "suggestion", "nit", "learning"]),
  tag: z
    .enum(["Blocking", "Non-blocking", "Question", "Observation"])
    .describe("What it means for the merge, as a comment would say it."),
  priority: z.enum(PRIORITIES),
  effort: z.enum(EFFORTS),
  file: z.string(),
  line,
  end_line: line,
  side: z.enum(["new", "old"]).describe("The lines are those of the old side only in a deleted file."),
  title: z.string(),
  detail: z.string(),
  consequence: z.string().optional().describe("For a rule's finding: what the model says follows from it here."),
  source: z.string().describe("The standard, profile or convention line that the finding rests on."),
  suggested_fix: z.string(),
  replacement: replacementSchema.optional().describe("Present where the fix is mechanical."),
  quick_check: z.string().optional().describe("A quick way to see that the finding is true."),
  why_human_judgment: z
    .string()
    .optional()
    .describe("For BLOCKED: what has to be decided. `detail` is what was found."),
  options: z.array(z.string()).optional().describe("For BLOCKED: the choices, unranked."),
  metr_category: z.enum(METR_CATEGORIES),
  requested_change: z
    .string()
    .optional()
    .describe("For scope, collateral-effects and defensive-code: what was asked for."),
  observed_delta: z
    .string()
    .optional()
    .describe("For the same categories: what the change does beyond or short of that."),
  clean_code_id: z.string().optional(),
  lean_tag: z.enum(LEAN_TAGS).optional(),
  confidence: percent,
  score: z.number().describe("Ranks findings within a severity."),
  evidence_tier: z.enum(EVIDENCE_TIERS),
  evidence: z.array(evidence),
  verification: z
    .object({ result: z.enum(["upheld", "unsettled", "unverified"]), reason: z.string(), claimed: z.enum(SEVERITIES) })
    .optional()
    .describe("For a model's finding: what the verifier made of it. Unless upheld, it is no more than Low."),
  secret_check: z
    .int()
    .optional()
    .describe("A checksum of a secret, below 251: enough to notice another value, and too little to test guesses."),
  tools: z
    .array(z.object({ name: z.string(), rule: z.string() }))
    .optional()
    .describe("The other tools that reported it, each with its own id for the rule."),
  edge_case: z.boolean().optional().describe("It counts under the dimension Edge cases, not Correctness."),
  discussed: z
    .object({ by: z.string(), url: z.string(), resolved: z.boolean() })
    .optional()
    .describe("Somebody else has raised it on the pull request."),
  quieted: z
    .object({ lesson: z.string(), why: z.string(), config: z.string().nullable() })
    .optional()
    .describe("The team has dismissed its like again and again, so it leads only if it shuts the gate."),
  cleared: clearing.optional().describe("A person has cleared it, so it counts for neither the decision nor the gate."),
  acknowledged: signed
    .extend({ answer: z.enum(["yes", "defer"]) })
    .optional()
    .describe("The answer to an XL effort."),
  places: z.array(place).describe("Other places with the same fault."),
});

const textDigest = z.object({
  sha256: z.string().describe("Of the new side's lines as UTF-8, each ended by LF, with no BOM."),
  masked_lines: z.array(line).describe("These hold secrets, and count as empty."),
});

const file = z.object({
  path: z.string(),
  old_path: z.string().nullable(),
  status: z.enum(["added", "modified", "deleted", "renamed", "copied"]),
  language: z.string().nullable(),
  role: z.enum(["source", "test", "example", "script", "documentation"]),
  additions: count,
  deletions: count,
  binary: z.boolean(),
  skipped: z.string().nullable().describe("Why its code was not reviewed."),
  text_digest: textDigest.optional().describe("If it has a replacement, and all of it was in view."),
});

const complexity = z.object({
  score: z.number().min(0).max(1),
  size_bucket: z.enum(["XS", "S", "M", "L", "XL"]),
  review_minutes: count,
  risk_flags: z.array(
    z.enum(["database_migration_present", "security-sensitive", "low_test_ratio", "zero_test_changes"]),
  ),
  split: z
    .array(z.object({ title: z.string(), lines: count, files: z.array(z.string()) }))
    .optional()
    .describe("For XL: parts that could be reviewed one by one."),
});

const specialist = z.object({
  name: z.enum(SPECIALIST_NAMES),
  rules: z.enum(PASS_STATES),
  model: z.enum(PASS_STATES),
  reason: z.string().nullable(),
  ms: count,
});

const toolAccount = z.object({
  name: z.string(),
  finished: z.boolean().describe("False if its log says that a run failed, or has no list of results."),
  results: count.describe("The sum of the five counts below."),
  kept: count.describe("On lines that the change adds, and so triaged."),
  elsewhere: count.describe("On other lines, or in files that the project ignores."),
  set_aside: count.describe("Suppressed in the tool, in its baseline, or checks that passed."),
  unplaced: count.describe("With no file or line that could be found."),
  left_out: count.describe("On added lines, but past the most that one review weighs."),
});

const triageRow = z.object({
  claim: z.string(),
  location: z.string(),
  disposition: z.enum(["confirmed", "revised", "dropped", "already-raised", "already-addressed"]),
  reason: z.string(),
  verified_by: z.string(),
  finding: z.string().optional().describe("The id of the finding that it became."),
});

const suppression = z.object({
  file: z.string(),
  line,
  rule: z.string(),
  reason: z.string(),
  added: z.boolean().describe("The change adds this comment, or puts another statement under it."),
  outcome: z.enum(["silenced", "needs-clearing", "unused", "no-reason", "forbidden"]),
});

const statement = z.object({
  source: z.string().describe("Such as CLAUDE.md:L12."),
  text: z.string(),
  checked_by: z.enum(["rules", "model", "nothing"]).describe("`model` means that the model was given it."),
});

const overall = z.object({
  risk: z.enum(["CRITICAL", "HIGH", "MEDIUM", "LOW", "INFO"]),
  decision: z.enum(["BLOCK", "APPROVE_WITH_CHANGES", "APPROVE"]),
  confidence: percent,
  verdict: z.enum(["REQUEST_CHANGES", "COMMENT", "APPROVE", "CLOSE"]),
  complete: z.boolean().describe("False when something that was asked for and configured did not finish."),
  gate: z.enum(["open", "shut"]),
  summary: z.string(),
});

/** The report. Every format is rendered from it, and later versions only add to it. */
export const reportSchema = z.object({
  schema_version: z.literal(1),
  id: z.string(),
  target: z.string(),
  change_id: z.string().optional().describe("Reviews with the same one share their decisions and audit trail."),
  narrowed_to: z.array(z.string()).optional().describe("The `paths` that were reviewed, if the change has more."),
  pull_request: pullRequestSchema.optional(),
  since: z
    .object({
      review_id: z.string(),
      fixed: z.array(
        finding.pick({ fingerprint: true, rule: true, severity: true, file: true, line: true, title: true }),
      ),
      new: z.array(z.string()).describe("Findings' ids."),
      remaining: z.array(z.string()),
    })
    .optional()
    .describe("Against the change's review before this one."),
  newer: z.string().optional().describe("In a stored review: the id of the change's newest, if that is another."),
  timestamp: z.iso.datetime(),
  mode: z.enum(["full", "degraded-no-graph", "degraded-no-gh"]),
  overall,
  convention_sources: z.object({
    claude_md_present: z.boolean(),
    language_profiles: z.array(z.string()),
    files: z.array(z.string()).describe("The project's convention files that were read."),
    statements: z
      .array(statement)
      .optional()
      .describe("The first 500 rules that they lay down, and what checked each."),
  }),
  files: z.array(file),
  complexity,
  specialists: z.array(specialist),
  tools: z.array(toolAccount).optional().describe("What became of the results that were sent as `sarif`."),
  graph: z.object({
    scope: z.enum(["whole", "focused", "none"]),
    files: count,
    parsed: count,
    cached: count,
    build_seconds: count.optional().describe("The estimated time of `graph=build` with a cold cache."),
  }),
  impact: impactSchema,
  architecture: architectureSchema.optional().describe("Present with `graph=build`."),
  reading: readingSchema.optional().describe("What the model was given and what it read. Absent when it is off."),
  explanation: explanationSchema.optional().describe("The model's account of the change. It decides nothing."),
  findings: z.array(finding),
  positives: z.array(z.string()),
  actions: z.array(z.string()),
  questions: z.array(z.string()),
  suppressions: z.array(suppression),
  dimensions: z.array(
    z.object({
      name: z.enum(DIMENSIONS),
      result: z.enum(["FINDING", "CLEAR", "N/A", "NOT ASSESSED"]),
      evidence: z.string(),
    }),
  ),
  risk_dashboard: z.array(
    z.object({
      area: z.enum(DASHBOARD_AREAS),
      blocking: count,
      important: count,
      minor: count,
      findings: z.array(z.string()),
    }),
  ),
  lean_tags: z.record(z.enum(LEAN_TAGS), count),
  triage: z.array(triageRow).describe("One row for each candidate, kept or not."),
  gaps: z.array(z.string()).describe("What was not looked at, and why."),
  unfinished: z.array(z.string()).optional().describe("The gaps that make the review incomplete."),
  gap_details: z.array(gapSchema).optional().describe("The same gaps, for programs."),
  patch_digest: z.string().optional().describe("Of the masked changed lines, when the review is incomplete."),
  gaps_accepted: clearing.optional().describe("A person has accepted those, so they do not shut the gate."),
  usage: z.object({
    input_tokens: count,
    cached_tokens: count.describe("The part of the input that was read from the prompt cache."),
    output_tokens: count,
    cost_usd: z
      .number()
      .nullable()
      .describe("A model of unknown price is counted at the dearest known. Null only in older reviews."),
  }),
  stored: z.enum(["durable", "memory", "no"]).describe("Where the review is kept. Memory does not outlast a restart."),
});

export type Report = z.infer<typeof reportSchema>;
export type Finding = z.infer<typeof finding>;
export type Place = z.infer<typeof place>;
export type CheckedStatement = z.infer<typeof statement>;
export type Evidence = z.infer<typeof evidence>;
export type Complexity = z.infer<typeof complexity>;
export type Overall = z.infer<typeof overall>;
export type SpecialistReport = z.infer<typeof specialist>;
export type ToolAccount = z.infer<typeof toolAccount>;
export type TriageRow = z.infer<typeof triageRow>;
export type Replacement = z.infer<typeof replacementSchema>;
export type TextDigest = z.infer<typeof textDigest>;

export const patchesSchema = z.array(
  z.object({ path: z.string(), patch: z.string().describe("Its hunks, with secrets masked.") }),
);
export type Patches = z.infer<typeof patchesSchema>;

/** All that a format is rendered from. */
export interface Review {
  report: Report;
  patches: Patches;
}
