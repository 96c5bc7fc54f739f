/** The stand-in's state as REST and webhooks spell it. */
import { isBotLogin } from "./accounts.ts";

export const userJson = (login: string) => ({ login, type: isBotLogin(login) ? "Bot" : "User" });

export function repositoryJson(repo, owner = repo.owner) {
  const fullName = `${owner}/${repo.name}`;
  const fork = owner !== repo.owner;
  return {
    id: fork ? repo.id + 1_000_000 : repo.id,
    name: repo.name,
    full_name: fullName,
    owner: userJson(owner),
    private: repo.private,
    fork,
    html_url: `https://github.com/${fullName}`,
    default_branch: "main",
  };
}

export function pullJson(pull) {
  const { repo, mergeable } = pull;
  const files = pull.filesAt();
  const total = (key) => files.reduce((sum, file) => sum + file[key], 0);
  const end = (owner, ref, sha) => ({
    label: `${owner}:${ref}`,
    ref,
    sha,
    user: userJson(owner),
    repo: repositoryJson(repo, owner),
  });
  return {
    id: pull.id,
    node_id: `PR_${pull.id}`,
    number: pull.number,
    html_url: pull.url,
    state: pull.state,
    locked: false,
    draft: pull.draft,
    title: pull.title,
    body: pull.body || null,
    user: userJson(pull.author),
    author_association: pull.association,
    labels: [],
    created_at: pull.createdAt,
    closed_at: pull.closedAt ?? null,
    merged_at: pull.mergeSha && pull.closedAt,
    merged: pull.mergeSha !== null,
    mergeable,
    mergeable_state: { true: "clean", false: "dirty", null: "unknown" }[mergeable],
    head: end(pull.fork ? pull.author : repo.owner, pull.branch, pull.headSha),
    base: end(repo.owner, pull.base, pull.baseSha),
    comments: pull.comments.length,
    review_comments: pull.threads.flatMap(({ comments }) => comments).length,
    commits: pull.commits.length,
    additions: total("additions"),
    deletions: total("deletions"),
    changed_files: files.length,
  };
}

export function commitJson(repo, { sha, tree, parents, name, email, date, message }) {
  return {
    sha,
    html_url: `${repo.url}/commit/${sha}`,
    commit: { message, author: { name, email, date }, committer: { name, email, date }, tree: { sha: tree } },
    author: userJson(name),
    parents: parents.map((parent) => ({ sha: parent })),
  };
}

const postJson = (pull, { id, body, author, url }) => ({
  id,
  body,
  user: userJson(author),
  html_url: url,
  author_association: pull.associationOf(author),
});

export const commentJson = (pull, comment) => ({ ...postJson(pull, comment), created_at: comment.createdAt });

export const reviewJson = (pull, review) => ({
  ...postJson(pull, review),
  node_id: `PRR_${review.id}`,
  state: review.state,
  commit_id: review.commitId,
  ...(review.state !== "PENDING" && { submitted_at: review.createdAt }),
});

export const threadCommentsJson = (pull, thread) =>
  thread.comments.map((comment, index) => ({
    ...commentJson(pull, comment),
    node_id: `PRRC_${comment.id}`,
    pull_request_review_id: index === 0 ? (thread.review?.id ?? null) : null,
    ...(index > 0 && { in_reply_to_id: thread.comments[0].id }),
    path: thread.path,
    side: thread.side,
    line: thread.line,
    start_line: thread.startLine,
    original_line: thread.originalLine,
    original_start_line: thread.originalStartLine,
    commit_id: thread.isOutdated ? thread.commitId : pull.headSha,
    original_commit_id: thread.commitId,
  }));

export const statusJson = ({ sha: _, creator, ...status }) => ({ ...status, creator: userJson(creator) });

export const checkJson = ({ id, sha, name, status, conclusion, title, summary, url }) => ({
  id,
  head_sha: sha,
  name,
  status,
  conclusion,
  html_url: url,
  details_url: url,
  output: { title, summary, text: null, annotations_count: 0 },
});
