/** On GitLab a commit status is a job in a pipeline, and it holds a merge up only in the merge request's own. */
import * as z from "zod";
import type { CommitStatus } from "../../../contract/answers.ts";
import { pause } from "../../../shared/time-limit.ts";
import { OWN_STATUS } from "../common/context.ts";
import { isRefusal, outage } from "../common/refusal.ts";
import { type GitLab, listOf } from "./client.ts";
import { pipelineFor, readMergeRequest } from "./merge-request.ts";

const MAX_PAGES = 10;
const MAX_URL_LENGTH = 255;
const CONFLICT_WAITS_MS = [200, 1000, 3000];

/** A canceled job holds a merge up as a failed one does, and reads back as a review that never ended. */
const STATES = { success: "success", failure: "failed", pending: "pending", error: "canceled" } as const;
const READ_BACK: Record<string, CommitStatus["state"]> = { success: "success", failed: "failure", canceled: "error" };

export const jobSchema = z.object({
  id: z.int(),
  name: z.string(),
  status: z.string(),
  description: z.string().nullish(),
  allow_failure: z.boolean().nullish(),
});

interface Place {
  sha: string;
  ref: string;
  pipeline_id?: number;
}

/** Never in a fork: the token is for this project, and the fork's owner could overrule the status. */
async function placeOf(gitlab: GitLab, number: number, sha: string): Promise<Place> {
  const request = await readMergeRequest(gitlab, number);
  const pipeline = await pipelineFor(gitlab, request, sha);
  if (pipeline?.project_id === request.project_id)
    return { sha: pipeline.sha, ref: pipeline.ref, pipeline_id: pipeline.id };
  // A fork's branch may be named like one of ours, whose own state this would then pass for.
  const isFork = request.source_project_id !== request.project_id;
  return { sha, ref: isFork ? `refs/merge-requests/${number}/head` : request.source_branch };
}

export async function readStatuses(gitlab: GitLab, number: number, sha: string): Promise<CommitStatus[]> {
  const commits = new Set([sha, (await placeOf(gitlab, number, sha)).sha]);
  const lists = await Promise.all(
    [...commits].map((commit) =>
      listOf(gitlab, `repository/commits/${commit}/statuses?all=true&name=${OWN_STATUS}`, jobSchema, MAX_PAGES),
    ),
  );
  return lists
    .flatMap(({ items }) => items)
    .sort((a, b) => b.id - a.id)
    .map(({ status, description }) => ({
      context: OWN_STATUS,
      state: READ_BACK[status] ?? "pending",
      description: description ?? "",
    }));
}

export async function lacksStatus(gitlab: GitLab, number: number, head: string): Promise<boolean> {
  const { sha, pipeline_id: id } = await placeOf(gitlab, number, head);
  const path = `repository/commits/${sha}/statuses?name=${OWN_STATUS}&pipeline_id=${id}`;
  return id !== undefined && (await listOf(gitlab, path, jobSchema)).items.length === 0;
}

export async function sendStatus(gitlab: GitLab, number: number, head: string, status: CommitStatus): Promise<void> {
  const { sha, ...place } = await placeOf(gitlab, number, head);
  const { description, target_url: link } = status;
  const state = STATES[status.state];
  const body = {
    ...place,
    state,
    name: OWN_STATUS,
    description,
    ...(link && link.length <= MAX_URL_LENGTH && { target_url: link }),
  };
  for (const waitMs of [0, ...CONFLICT_WAITS_MS]) {
    if (waitMs > 0) await pause(waitMs);
    try {
      await gitlab.post(`statuses/${sha}`, body, z.object({ status: z.literal(state) }));
      return;
    } catch (error) {
      // It is pending already, from a run that was killed or from another merge request.
      if (state === "pending" && isRefusal(error, 400) && /cannot transition/i.test(error.words)) return;
      if (!isRefusal(error, 409)) throw error;
    }
  }
  throw outage("gitlab", "was busy with other statuses of this commit.");
}
