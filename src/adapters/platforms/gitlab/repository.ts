import * as z from "zod";
import type { Repository } from "../../../service/ports.ts";
import { Problem } from "../../../shared/problem.ts";
import { code } from "../../../shared/wording.ts";
import type { Connection } from "../common/api.ts";
import { isRefusal, NO_COMMIT, outage, permitted } from "../common/refusal.ts";
import { GitLab, listOf } from "./client.ts";
import { discussionSchema, readEarlier } from "./discussions.ts";
import { mergeRequestSchema } from "./merge-request.ts";
import { readRights, readViewer } from "./people.ts";
import { sendReview } from "./post.ts";
import { readPullRequest } from "./read/index.ts";
import { lacksStatus, readStatuses, sendStatus } from "./status.ts";

const listedSchema = mergeRequestSchema.pick({ iid: true, project_id: true, source_project_id: true, author: true });

/** A branch of the project itself goes by its top group, and one of a fork by whoever opened the merge request. */
async function numberOfBranch(gitlab: GitLab, head: string): Promise<number> {
  const [owner = "", branch = ""] = head.split(":");
  const path = `merge_requests?state=opened&source_branch=${encodeURIComponent(branch)}`;
  const match = (await listOf(gitlab, path, listedSchema)).items.find((one) => {
    const home = one.source_project_id === one.project_id ? gitlab.repo.split("/")[0] : one.author?.username;
    return home?.toLowerCase() === owner.toLowerCase();
  });
  if (match) return match.iid;
  throw new Problem("no_branch_pr", `${gitlab.repo} has no open merge request from ${code(head)}.`, 404);
}

export async function signIn(connection: Connection): Promise<void> {
  await readViewer(new GitLab(connection)).catch((error: unknown) => {
    throw isRefusal(error, 404) ? outage("gitlab", "has no API at that address.") : error;
  });
}

export function repositoryOf(connection: Connection): Repository {
  const gitlab = new GitLab(connection);
  return {
    pullNumberOf: (head) => numberOfBranch(gitlab, head),
    newestPull: async () =>
      (await gitlab.get("merge_requests?state=opened&per_page=1", z.array(listedSchema)))[0]?.iid ?? null,
    // Whoever may set a status may also comment.
    async tryWriting() {
      const status = gitlab.post(`statuses/${NO_COMMIT}`, { state: "pending" }, z.unknown());
      await permitted(status, 404, "the scope `api` or the Developer role");
      return "comment and set a commit status";
    },
    headOf: async (number) => (await gitlab.get(`merge_requests/${number}`, mergeRequestSchema)).sha ?? "",
    read: (number, options) => readPullRequest(gitlab, number, options),
    earlierPosts: (number) => readEarlier(gitlab, number),
    post: (number, payload) => sendReview(gitlab, number, payload),
    async resolveThread(number, id) {
      await gitlab.put(`merge_requests/${number}/discussions/${id}`, { resolved: true }, discussionSchema);
    },
    async reply({ number, thread }, body) {
      const path = `merge_requests/${number}/${thread ? `discussions/${thread}/` : ""}notes`;
      await gitlab.post(path, { body }, z.object({ id: z.int() }));
    },
    rightsOf: (person) => readRights(gitlab, person),
    statusesOf: (number, sha) => readStatuses(gitlab, number, sha),
    lacksStatus: (number, sha) => lacksStatus(gitlab, number, sha),
    setStatus: (number, sha, status) => sendStatus(gitlab, number, sha, status),
  };
}
