import { createHash, randomUUID } from "node:crypto";
import type { Files } from "../git.ts";
import { nextId } from "../github/accounts.ts";
import { shiftOf } from "../github/diff.ts";
import { diffsOf } from "./diff.ts";

export class MergeRequest {
  state = "opened";
  discussions = [];
  approvers = [];
  pipeline = null;

  constructor(project, number: number, options) {
    const { title = "Change the code", body = "", author = "author", draft = false, fork = false } = options;
    Object.assign(this, { project, number, title, body, draft, author: project.accounts.user(author) });
    this.branch = options.branch ?? `change-${number}`;
    this.sourceId = fork ? nextId() : project.id;
    this.url = `${project.url}/-/merge_requests/${number}`;
    this.ref = `${project.path}!${number}`;
    this.headSha = project.tipOf();
    this.push(options.edits ?? {}, title);
  }

  /** As on GitLab, a thread moves to the new head unless its line has changed. */
  push(edits: Files, message = "Change more"): string {
    const { git } = this.project;
    const [previous, start] = [this.headSha, this.project.tipOf()];
    this.previousSha = previous;
    this.headSha = git.commit(previous, edits, message, this.author.username);
    this.refs = { base_sha: git.mergeBase(start, this.headSha), start_sha: start, head_sha: this.headSha };
    git.setRef(
      this.sourceId === this.project.id ? `refs/heads/${this.branch}` : `refs/merge-requests/${this.number}/head`,
      this.headSha,
    );
    for (const { position } of this.discussions) {
      if (position?.head_sha !== previous) continue;
      const line = position.new_line;
      const shift = line ? shiftOf(git, previous, this.headSha, position.new_path, line, line) : 0;
      if (shift !== null) Object.assign(position, this.refs, line && { new_line: line + shift });
    }
    this.addDiscussion({ author: this.author.username, body: "added 1 commit", system: true });
    return this.headSha;
  }

  get diffs() {
    return diffsOf(this.project, this.refs.base_sha, this.headSha);
  }

  /** The commit that merging it would make; null on a conflict. */
  mergeCommit(): string | null {
    const { git } = this.project;
    const tip = this.project.tipOf();
    const tree = git.mergedTree(tip, this.headSha);
    return tree && git.commitTree(tree, [tip, this.headSha], `Merge ${this.branch}`, "maintainer");
  }

  merge() {
    this.project.git.setRef("refs/heads/main", this.mergeCommit());
    this.state = "merged";
  }

  /** One without a position is a comment that stands alone, until it gets a reply. */
  addDiscussion({ position, ...note }) {
    const id = createHash("sha1").update(randomUUID()).digest("hex");
    const discussion = { id, position, resolved: false, notes: [] };
    this.discussions.push(discussion);
    this.addNote(discussion, note);
    return discussion;
  }

  addNote(discussion, { author = "colleague", body, system = false, internal = false }) {
    discussion.notes.push({
      id: nextId(),
      author: this.project.accounts.user(author),
      body,
      system,
      internal,
      awards: [],
    });
    return discussion.notes.at(-1);
  }

  /** Its own newest status, as the merge request's page shows it. */
  get status() {
    const pipeline = this.pipeline;
    const isCurrent = pipeline && (pipeline.sha === this.headSha || pipeline.ref.endsWith("/merge"));
    return isCurrent ? pipeline.jobs.findLast(({ name }) => name === "deep-review") : undefined;
  }
}

export const typeOf = ({ position, notes }) => (position ? "DiffNote" : notes.length > 1 ? "DiscussionNote" : null);
