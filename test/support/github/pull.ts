import type { Files } from "../git.ts";
import { loginOf, nextId, now } from "./accounts.ts";
import { changedFiles } from "./diff.ts";
import { Thread } from "./thread.ts";
import { deliveryOf } from "./webhook.ts";

const CLOSING_WORDS = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +#(\d+)/gi;

export class Pull {
  id = nextId();
  createdAt = now();
  state = "open";
  mergeSha = null;
  reviews = [];
  threads = [];
  comments = [];

  constructor(repo, number: number, options) {
    const { title = "Change the code", body = null, author = "author", draft = false, fork = false } = options;
    const { branch = `change-${number}`, base = "main", association = fork ? "CONTRIBUTOR" : "MEMBER" } = options;
    Object.assign(this, { repo, number, title, body, draft, fork, branch, base, association });
    this.author = loginOf(author, options.isBot);
    this.url = `${repo.url}/pull/${number}`;
    this.ref = `${repo.fullName}#${number}`;
    const head = options.head
      ? repo.git.resolve(options.head)
      : repo.git.commit(repo.tipOf(base), options.edits ?? {}, options.message ?? title, this.author);
    if (!head) throw new Error(`${repo.fullName} has no commit ${options.head}.`);
    this.#moveHead(head);
  }

  /** As on GitHub, `baseSha` is the base's tip at the last push, and does not follow the branch. */
  #moveHead(sha: string): string {
    this.previousSha = this.headSha;
    this.headSha = sha;
    this.baseSha = this.repo.tipOf(this.base);
    this.repo.git.setRef(`refs/pull/${this.number}/head`, sha);
    if (!this.fork) this.repo.git.setRef(`refs/heads/${this.branch}`, sha);
    return sha;
  }

  mergeBaseAt(sha = this.headSha): string {
    return this.repo.git.mergeBase(this.baseSha, sha);
  }

  filesAt(sha = this.headSha) {
    return changedFiles(this.repo, this.mergeBaseAt(sha), sha);
  }

  get commits() {
    return this.repo.git.commitsBetween(this.baseSha, this.headSha);
  }

  get mergeable(): boolean | null {
    return this.state === "open" ? this.repo.git.mergedTree(this.repo.tipOf(this.base), this.headSha) !== null : null;
  }

  get closingIssues() {
    const numbers = [...(this.body ?? "").matchAll(CLOSING_WORDS)].map((match) => Number(match[1]));
    return this.base === "main" ? this.repo.issues.filter(({ number }) => numbers.includes(number)) : [];
  }

  associationOf(login: string): string {
    if (login === this.author) return this.association;
    return login.endsWith("[bot]") ? "NONE" : "MEMBER";
  }

  /** A pending review, and its threads, are shown to their author alone. */
  reviewsSeenBy({ login }) {
    return this.reviews.filter(({ state, author }) => state !== "PENDING" || author === login);
  }

  threadsSeenBy(viewer) {
    const seen = this.reviewsSeenBy(viewer);
    return this.threads.filter(({ review }) => !review || seen.includes(review));
  }

  push(edits: Files, message = "Change more"): string {
    return this.#moveHead(this.repo.git.commit(this.headSha, edits, message, this.author));
  }

  rebase(): string {
    return this.#moveHead(this.repo.git.rebased(this.repo.tipOf(this.base), this.headSha));
  }

  close() {
    this.state = "closed";
    this.closedAt = now();
  }

  merge(): string {
    const { git } = this.repo;
    const tip = this.repo.tipOf(this.base);
    const tree = git.mergedTree(tip, this.headSha);
    if (!tree) throw new Error(`${this.ref} conflicts with its base.`);
    const message = `Merge pull request #${this.number} from ${this.branch}\n\n${this.title}`;
    this.mergeSha = git.commitTree(tree, [tip, this.headSha], message, "maintainer");
    git.setRef(`refs/heads/${this.base}`, this.mergeSha);
    for (const issue of this.closingIssues) issue.state = "closed";
    this.close();
    return this.mergeSha;
  }

  addThread(options): Thread {
    const thread = new Thread(this, options);
    this.threads.push(thread);
    return thread;
  }

  #post(anchor: string, { body = "", author = "colleague", isBot = false }) {
    const id = nextId();
    return { id, body, author: loginOf(author, isBot), url: `${this.url}#${anchor}-${id}`, createdAt: now() };
  }

  addComment(options) {
    const comment = this.#post("issuecomment", options);
    this.comments.push(comment);
    return comment;
  }

  addReview({ state = "COMMENTED", commitId = this.headSha, ...options }) {
    const review = { ...this.#post("pullrequestreview", options), state, commitId };
    this.reviews.push(review);
    return review;
  }

  /** Without a conclusion, it is still running. */
  addCheck({ name, conclusion = null, title = null, summary = null }) {
    const status = conclusion ? "completed" : "in_progress";
    const id = nextId();
    const check = {
      id,
      sha: this.headSha,
      name,
      status,
      conclusion,
      title,
      summary,
      url: `${this.repo.url}/runs/${id}`,
    };
    this.repo.checks.push(check);
    return check;
  }

  webhook(action: string, options: { secret: string; delivery?: string; sender?: string }) {
    return deliveryOf(this, action, options);
  }
}
