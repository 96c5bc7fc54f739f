import * as z from "zod";
import { HOST_NAMES } from "./vocabulary.ts";

const count = z.int().nonnegative();

function part<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.object({
    status: z
      .enum(["ok", "empty", "unavailable"])
      .describe("`empty` was looked for and not there; `unavailable` was not seen."),
    reason: z.string().optional().describe("Why it is unavailable."),
    ...z.object(shape).partial().shape,
  });
}

const link = { title: z.string(), url: z.string() };

export const pullRequestSchema = z.object({
  host: z.enum(HOST_NAMES).optional().describe("Absent for GitHub."),
  repo: z.string(),
  number: z.int().positive(),
  ...link,
  state: z.enum(["open", "closed", "merged"]),
  draft: z.boolean(),
  head_sha: z.string().describe("The commit that was reviewed."),
  base_ref: z.string(),
  unanchorable: z.array(z.string()).describe("Files in which the host takes no inline comment."),
  other_diff: z
    .boolean()
    .describe("The diff that was sent is not the pull request's, so the review cannot be published."),
  narrowed: z
    .boolean()
    .optional()
    .describe("The caller left a part of the review out, or sent its own files, so it sets no status or verdict."),
  staleness: part({
    behind: count.describe("Commits on the base that the head lacks."),
    moved: z.array(z.string()).describe("Edited files that the base has changed too."),
    conflicts: z.boolean(),
    redundant: z.boolean().describe("The base already holds the whole change."),
  }),
  context: z.object({
    description: part({}),
    ticket: part({ id: z.string(), ...link, acceptance_criteria: z.array(z.string()) }),
    commits: part({ count }),
    checks: part({ count, failed: z.array(z.string()) }),
    reviews: part({ count }),
    threads: part({ open: count, resolved: count }),
    similar: part({ pull_requests: z.array(z.object({ number: z.int(), ...link })) }),
    authorship: part({ author: z.string(), first_contribution: z.boolean() }),
  }),
});

export type PullRequestReport = z.infer<typeof pullRequestSchema>;
