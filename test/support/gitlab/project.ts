import type { Files } from "../git.ts";
import { nextId } from "../github/accounts.ts";
import { GitStore } from "../github/git-store.ts";
import { ROLES } from "./accounts.ts";
import { MergeRequest } from "./merge-request.ts";

export class Project {
  id = nextId();
  requests = [];
  issues = [];
  /** Oldest first. Each has its `jobs`, among them the statuses that were posted. */
  pipelines = [];
  /** By username. Anyone else is a Developer. */
  roles = {};
  /** The usernames that an approval rule leaves out. */
  mayNotApprove = [];

  constructor({ dir, url, limits, accounts }, path: string, files: Files, { visibility = "private" }) {
    Object.assign(this, { path, limits, accounts, visibility, url: `${url}/${path}`, git: new GitStore(dir) });
    this.commit(files, { message: "Start" });
  }

  levelOf(user): number {
    return user ? ROLES[this.roles[user.username] ?? "developer"] : 0;
  }

  showsCodeTo(viewer): boolean {
    return this.visibility === "public" || this.levelOf(viewer?.user) >= ROLES.reporter;
  }

  tipOf(branch = "main"): string | null {
    return this.git.resolve(`refs/heads/${branch}`);
  }

  commit(edits: Files, { message = "Change the target" } = {}): string {
    const sha = this.git.commit(this.tipOf(), edits, message, "maintainer");
    this.git.setRef("refs/heads/main", sha);
    return sha;
  }

  openPull(options = {}): MergeRequest {
    this.requests.push(new MergeRequest(this, this.requests.length + 1, options));
    return this.requests.at(-1);
  }

  addIssue({ title, body = "", confidential = false }) {
    const iid = this.issues.length + 1;
    const url = `${this.url}/-/issues/${iid}`;
    this.issues.push({ id: nextId(), iid, project_id: this.id, title, description: body, web_url: url, confidential });
    return { number: iid };
  }

  /** The newest one of a merge request's branch or refs becomes its head pipeline, whoever made it. */
  addPipeline({ sha, ref, jobs = [], projectId = this.id }) {
    const pipeline = {
      id: nextId(),
      project_id: projectId,
      sha,
      ref,
      jobs: jobs.map((job) => ({ id: nextId(), ...job })),
    };
    if (projectId === this.id) this.pipelines.push(pipeline);
    for (const request of this.requests)
      if (
        ref.startsWith(`refs/merge-requests/${request.number}/`) ||
        (ref === request.branch && projectId === request.sourceId)
      )
        request.pipeline = pipeline;
    return pipeline;
  }
}
