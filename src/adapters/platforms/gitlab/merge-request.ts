import * as z from "zod";
import { pause } from "../../../shared/time-limit.ts";
import { shaSchema } from "../common/reading.ts";
import { outage } from "../common/refusal.ts";
import type { Asking } from "./client.ts";
import { userSchema } from "./people.ts";

const WAITS_MS = [300, 1000, 3000];

/** The merge base, the target's tip at the last push, and the head. */
const refsSchema = z.object({ base_sha: shaSchema, start_sha: shaSchema, head_sha: shaSchema });
const pipelineSchema = z.object({
  id: z.int(),
  project_id: z.int(),
  sha: shaSchema,
  ref: z.string(),
  status: z.string(),
});

export const mergeRequestSchema = z.object({
  iid: z.int(),
  project_id: z.int(),
  /** Null once the fork is gone. */
  source_project_id: z.int().nullable(),
  references: z.object({ full: z.string() }),
  web_url: z.string(),
  title: z.string(),
  description: z.string().nullable(),
  state: z.enum(["opened", "closed", "merged", "locked"]),
  draft: z.boolean().default(false),
  author: userSchema.nullable(),
  source_branch: z.string(),
  target_branch: z.string(),
  sha: shaSchema.nullable(),
  diff_refs: refsSchema.nullable().catch(null),
  /** Ends in `+` when the diff is cut. */
  changes_count: z.string().nullish(),
  has_conflicts: z.boolean().default(false),
  first_contribution: z.boolean().default(false),
  diverged_commits_count: z.int().nullish(),
  head_pipeline: pipelineSchema.nullish(),
});

export type MergeRequest = z.infer<typeof mergeRequestSchema> & { diff_refs: z.infer<typeof refsSchema> };
export type Pipeline = z.infer<typeof pipelineSchema>;

/** GitLab works out a new merge request's diff after it has told of it, so this waits a little. */
export async function readMergeRequest(gitlab: Asking, number: number, query = ""): Promise<MergeRequest> {
  for (const waitMs of [0, ...WAITS_MS]) {
    if (waitMs > 0) await pause(waitMs);
    const { diff_refs: refs, ...rest } = await gitlab.get(`merge_requests/${number}${query}`, mergeRequestSchema);
    if (refs) return { ...rest, diff_refs: refs };
  }
  throw outage("gitlab", "has no diff for this merge request yet, or its branches share no history.");
}

/** The merge request's pipeline, if it is for this head: on it, or on its merge with the target. */
export async function pipelineFor(gitlab: Asking, request: MergeRequest, head: string): Promise<Pipeline | null> {
  const pipeline = request.head_pipeline;
  if (!pipeline || pipeline.sha === head) return pipeline ?? null;
  if (pipeline.project_id !== request.project_id || !/^refs\/merge-requests\/\d+\/(merge|train)$/.test(pipeline.ref))
    return null;
  const merge = await gitlab.get(`repository/commits/${pipeline.sha}`, z.object({ parent_ids: z.array(z.string()) }));
  return merge.parent_ids.includes(head) ? pipeline : null;
}
