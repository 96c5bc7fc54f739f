import { loginOf, nextId, now } from "./accounts.ts";
import { shiftOf } from "./diff.ts";

/** A review thread. Its lines follow later pushes, and are null once it is outdated. */
export class Thread {
  id = `PRRT_${nextId()}`;
  comments = [];
  #pull;
  #anchorSha;

  constructor(pull, { path, line, startLine = null, side = "RIGHT", resolved = false, replies = [], ...first }) {
    const { commitId = pull.headSha, review = null } = first;
    Object.assign(this, { path, side, commitId, review, originalLine: line, originalStartLine: startLine });
    this.isResolved = resolved;
    this.resolvedBy = resolved ? pull.author : null;
    this.#pull = pull;
    this.#anchorSha = this.#sideAt(commitId);
    for (const comment of [first, ...replies]) this.reply(comment);
  }

  /** Bare text is a reply by the pull request's author. */
  reply(comment: string | { body: string; author?: string; isBot?: boolean }) {
    if (typeof comment === "string") return this.reply({ body: comment, author: this.#pull.author });
    const { body, author = "colleague", isBot } = comment;
    const id = nextId();
    const url = `${this.#pull.url}#discussion_r${id}`;
    return this.comments.push({ id, body, author: loginOf(author, isBot), url, createdAt: now() });
  }

  #sideAt(sha: string): string {
    return this.side === "LEFT" ? this.#pull.mergeBaseAt(sha) : sha;
  }

  #moved(line: number | null): number | null {
    if (line === null) return null;
    const { repo, headSha } = this.#pull;
    const range = [this.originalStartLine ?? this.originalLine, this.originalLine];
    const shift = shiftOf(repo.git, this.#anchorSha, this.#sideAt(headSha), this.path, ...range);
    return shift === null ? null : line + shift;
  }

  get line() {
    return this.#moved(this.originalLine);
  }

  get startLine() {
    return this.#moved(this.originalStartLine);
  }

  get isOutdated() {
    return this.line === null;
  }
}
