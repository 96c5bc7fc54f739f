/** A team's reviews over time, and what it has made of their findings. */
import * as z from "zod";
import { reportSchema } from "./report.ts";
import { HOST_NAMES } from "./vocabulary.ts";

const count = z.int().nonnegative();
const overall = reportSchema.shape.overall.shape;

export const listedReviewSchema = z.object({
  id: z.string(),
  timestamp: z.iso.datetime(),
  target: z.string(),
  change_id: z.string().nullable(),
  repo: z.string().nullable().describe("A pull request's repository, or what stands before `:` in the change id."),
  decision: overall.decision,
  gate: overall.gate,
  complete: z.boolean(),
  findings: count,
});

export const reviewListSchema = z.object({
  reviews: z.array(listedReviewSchema).describe("Newest first, with the decisions that have been taken on them."),
  next: z.string().nullable().describe("The `cursor` of the next page."),
});

export const lessonSchema = z.object({
  id: z.string(),
  host: z.enum(HOST_NAMES).optional().describe("Absent for GitHub."),
  rule: z.string(),
  role: reportSchema.shape.files.element.shape.role.describe("The kind of file that it holds for."),
  folder: z.string().describe("Empty for the whole repository."),
  dismissals: count,
  examples: z
    .array(z.object({ file: z.string(), title: z.string(), rationale: z.string() }))
    .describe("The last three."),
  config: z.string().nullable().describe("The line of `.deep-review.json` that would make it permanent."),
});

export const feedbackSchema = z.object({
  repo: z.string(),
  rules: z
    .array(z.object({ rule: z.string(), fixed: count, dismissed: count, accepted: count }))
    .describe(
      "What became of findings. `accepted` were cleared as `accepted-risk`; `dismissed` otherwise, or voted down.",
    ),
  lessons: z.array(lessonSchema).describe("Kinds of finding that no longer lead."),
});

export type ListedReview = z.infer<typeof listedReviewSchema>;
export type ReviewList = z.infer<typeof reviewListSchema>;
export type Lesson = z.infer<typeof lessonSchema>;
export type Feedback = z.infer<typeof feedbackSchema>;

const name = z.string().trim().min(1, "must not be empty").max(400, "must be at most 400 characters");

export const listQuerySchema = z.object({
  change_id: name.optional(),
  repo: name.optional(),
  limit: z.coerce.number({ error: "must be a number from 1 to 100" }).int().min(1).max(100).default(20),
  cursor: z
    .string()
    .regex(/^\d{1,6}\.\d{1,9}$/, "must be the `next` of an earlier page")
    .optional(),
});
export const repoQuerySchema = z.object({ repo: z.string({ error: "is needed, as `owner/name`" }).pipe(name) });

export type ListQuery = z.infer<typeof listQuerySchema>;
