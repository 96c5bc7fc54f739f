import type { Files } from "../git.ts";
import { loginOf, nextId, now } from "./accounts.ts";
import { GitStore } from "./git-store.ts";
import { Pull } from "./pull.ts";

export interface RepositoryOptions {
  private?: boolean;
  /** Whether the App is installed on it. */
  installed?: boolean;
  /** Starts from a commit of a local clone, whose objects are not copied. */
  from?: { clone: string; commit: string };
}

export class Repository {
  id = nextId();
  pulls = [];
  issues = [];
  checks = [];
  statuses = [];
  /** By login. Anyone else may write. */
  permissions = {};

  constructor({ dir, limits, installationId }, fullName: string, files: Files, options: RepositoryOptions) {
    const [owner, name] = fullName.split("/");
    Object.assign(this, { fullName, owner, name, limits, installationId, url: `https://github.com/${fullName}` });
    this.private = options.private ?? true;
    this.installed = options.installed ?? true;
    this.git = new GitStore(dir);
    if (options.from) {
      this.git.borrowFrom(options.from.clone);
      this.git.setRef("refs/heads/main", options.from.commit);
    }
    if (!options.from || Object.keys(files).length > 0) this.commit(files, { message: "Start" });
  }

  tipOf(branch = "main"): string | null {
    return this.git.resolve(`refs/heads/${branch}`);
  }

  /** A new branch starts from `main`. */
  commit(edits: Files, { branch = "main", message = "Change the base", author = "maintainer" } = {}): string {
    const sha = this.git.commit(this.tipOf(branch) ?? this.tipOf(), edits, message, author);
    this.git.setRef(`refs/heads/${branch}`, sha);
    return sha;
  }

  /** Issues and pull requests share their numbers. */
  #nextNumber() {
    return this.pulls.length + this.issues.length + 1;
  }

  openPull(options = {}): Pull {
    const pull = new Pull(this, this.#nextNumber(), options);
    this.pulls.push(pull);
    return pull;
  }

  addIssue({ title, body = "", author = "maintainer", isBot = false }) {
    const number = this.#nextNumber();
    const url = `${this.url}/issues/${number}`;
    const issue = { number, title, body, url, author: loginOf(author, isBot), state: "open", createdAt: now() };
    this.issues.push(issue);
    return issue;
  }

  addStatus(sha: string, { state, context = "default", description = null, target_url = null, creator = "ci" }) {
    const status = { id: nextId(), sha, state, context, description, target_url, creator, created_at: now() };
    this.statuses.push(status);
    return status;
  }

  /** All that were posted, oldest first. */
  statusesOf(sha: string) {
    return this.statuses.filter((status) => status.sha === sha);
  }

  latestStatusesOf(sha: string) {
    return [...new Map(this.statusesOf(sha).map((status) => [status.context.toLowerCase(), status])).values()];
  }

  checksOf(sha: string) {
    return this.checks.filter((check) => check.sha === sha);
  }
}
