/** The stand-in's state as GraphQL spells it. */
import { isBotLogin, mayWrite } from "./accounts.ts";
import { FieldError } from "./execute.ts";
import { combinedState } from "./rest-checks.ts";

/** Git's own test for a binary file. */
const SNIFFED_BYTES = 8000;
const PASSING = ["success", "neutral", "skipped"];

/** Unlike REST, GraphQL gives a bot's login without its suffix. */
const actorNode = (login) => ({ __typename: isBotLogin(login) ? "Bot" : "User", login: login.replace(/\[bot]$/, "") });

const authored = (viewer, { body, author, url, createdAt }) => ({
  body: body ?? "",
  url,
  createdAt,
  author: actorNode(author),
  viewerDidAuthor: author === viewer.login,
});

const postNode = (viewer, pull, prefix, post) => ({
  ...authored(viewer, post),
  id: `${prefix}_${post.id}`,
  databaseId: post.id,
  fullDatabaseId: String(post.id),
  authorAssociation: pull.associationOf(post.author),
  isMinimized: false,
});

const placeOf = (thread) => ({
  path: thread.path,
  line: () => thread.line,
  startLine: () => thread.startLine,
  originalLine: thread.originalLine,
  originalStartLine: thread.originalStartLine,
  subjectType: "LINE",
});

const threadCommentNode = (viewer, pull, thread, comment) => ({
  ...postNode(viewer, pull, "PRRC", comment),
  ...placeOf(thread),
  reactions: ({ content }) =>
    (comment.reactions ?? [])
      .filter((one) => !content || one.content === content)
      .map(({ login }) => ({ user: { login } })),
  outdated: () => thread.isOutdated,
  state: thread.review?.state === "PENDING" ? "PENDING" : "SUBMITTED",
  originalCommit: () => commitAt(viewer, pull.repo, thread.commitId),
  pullRequestReview: () =>
    thread.review && comment === thread.comments[0] ? reviewNode(viewer, pull, thread.review) : null,
});

export const threadNode = (viewer, pull, thread) => ({
  ...placeOf(thread),
  id: thread.id,
  diffSide: thread.side,
  isResolved: thread.isResolved,
  isOutdated: () => thread.isOutdated,
  resolvedBy: thread.resolvedBy && { login: thread.resolvedBy },
  viewerCanResolve: !thread.isResolved && mayWrite(viewer, pull.repo),
  comments: () => thread.comments.map((comment) => threadCommentNode(viewer, pull, thread, comment)),
});

const reviewNode = (viewer, pull, review) => ({
  ...postNode(viewer, pull, "PRR", review),
  state: review.state,
  submittedAt: review.state === "PENDING" ? null : review.createdAt,
  commit: () => commitAt(viewer, pull.repo, review.commitId),
  comments: () =>
    pull.threads
      .filter((thread) => thread.review === review)
      .map((thread) => threadCommentNode(viewer, pull, thread, thread.comments[0])),
});

const issueNode = (viewer, repo, issue) => ({
  ...authored(viewer, issue),
  number: issue.number,
  title: issue.title,
  state: issue.state.toUpperCase(),
  repository: () => repositoryNode(viewer, repo),
});

function rollupNode(repo, sha) {
  const checks = repo.checksOf(sha);
  const statuses = repo.latestStatusesOf(sha);
  if (checks.length + statuses.length === 0) return null;
  const stateOf = ({ conclusion }) => (conclusion ? (PASSING.includes(conclusion) ? "success" : "failure") : "pending");
  return {
    state: combinedState([...checks.map(stateOf), ...statuses.map(({ state }) => state)]).toUpperCase(),
    contexts: [
      ...checks.map((check) => ({
        ...check,
        __typename: "CheckRun",
        status: check.status.toUpperCase(),
        conclusion: check.conclusion?.toUpperCase() ?? null,
        detailsUrl: check.url,
      })),
      ...statuses.map(({ context, state, description, target_url, creator }) => ({
        __typename: "StatusContext",
        context,
        state: state.toUpperCase(),
        description,
        targetUrl: target_url,
        creator: actorNode(creator),
      })),
    ],
  };
}

const commitAt = (viewer, repo, sha) => commitNode(viewer, repo, repo.git.log("-1", sha)[0]);

const commitNode = (viewer, repo, { sha, parents, message, name, email, date }) => ({
  __typename: "Commit",
  oid: sha,
  abbreviatedOid: sha.slice(0, 7),
  url: `${repo.url}/commit/${sha}`,
  message,
  messageHeadline: message.split("\n")[0],
  messageBody: message.split("\n").slice(1).join("\n").trim(),
  authoredDate: date,
  committedDate: date,
  author: { name, email, date, user: { login: name } },
  parents: () => parents.map((parent) => commitAt(viewer, repo, parent)),
  history: ({ path, since, until }) =>
    repo.git
      .log(...(since ? [`--since=${since}`] : []), ...(until ? [`--until=${until}`] : []), sha, "--", path || ".")
      .map((commit) => commitNode(viewer, repo, commit)),
  associatedPullRequests: () =>
    repo.pulls
      .filter((pull) => pull.mergeSha === sha || pull.commits.some((commit) => commit.sha === sha))
      .map((pull) => pullNode(viewer, pull)),
  statusCheckRollup: () => rollupNode(repo, sha),
});

const branchNode = (viewer, repo, name) => {
  const tip = repo.tipOf(name);
  return tip && { name, target: () => commitAt(viewer, repo, tip) };
};

const pullNode = (viewer, pull) => ({
  ...postNode(viewer, pull, "PR", pull),
  number: pull.number,
  title: pull.title,
  state: pull.mergeSha ? "MERGED" : pull.state.toUpperCase(),
  isDraft: pull.draft,
  isCrossRepository: pull.fork,
  merged: pull.mergeSha !== null,
  mergedAt: pull.mergeSha && pull.closedAt,
  mergeable: () => ({ true: "MERGEABLE", false: "CONFLICTING", null: "UNKNOWN" })[pull.mergeable],
  headRefName: pull.branch,
  headRefOid: pull.headSha,
  baseRefName: pull.base,
  baseRefOid: pull.baseSha,
  baseRef: () => branchNode(viewer, pull.repo, pull.base),
  repository: () => repositoryNode(viewer, pull.repo),
  changedFiles: () => pull.filesAt().length,
  files: () => pull.filesAt().map(({ filename, additions, deletions }) => ({ path: filename, additions, deletions })),
  commits: () => pull.commits.map((commit) => ({ commit: commitNode(viewer, pull.repo, commit) })),
  reviews: ({ states, author }) =>
    pull
      .reviewsSeenBy(viewer)
      .filter((review) => (!states || states.includes(review.state)) && (!author || author === review.author))
      .map((review) => reviewNode(viewer, pull, review)),
  comments: () => pull.comments.map((comment) => postNode(viewer, pull, "IC", comment)),
  reviewThreads: () => pull.threadsSeenBy(viewer).map((thread) => threadNode(viewer, pull, thread)),
  closingIssuesReferences: () => pull.closingIssues.map((issue) => issueNode(viewer, pull.repo, issue)),
  statusCheckRollup: () => rollupNode(pull.repo, pull.headSha),
});

function blobNode({ git, limits }, oid) {
  const bytes = git.blob(oid);
  const isBinary = bytes.subarray(0, SNIFFED_BYTES).includes(0);
  const text = isBinary ? null : bytes.subarray(0, limits.blobTextBytes).toString();
  const isTruncated = !isBinary && bytes.length > limits.blobTextBytes;
  return { __typename: "Blob", oid, byteSize: bytes.length, isBinary, isTruncated, text };
}

function objectNode(viewer, repo, { oid, expression }) {
  if (oid != null && !/^[0-9a-f]{40}$/.test(oid)) throw new Error(`Could not coerce value "${oid}" to GitObjectID`);
  const name = oid ?? expression ?? "";
  const [, pinned, path] = /^([0-9a-f]{40}):(.+)$/s.exec(name) ?? [];
  const blob = (pinned && repo.git.fileIn(pinned, path)) ?? repo.git.resolve(name, "blob");
  if (blob) return blobNode(repo, blob);
  const commit = repo.git.resolve(name);
  if (commit) return commitAt(viewer, repo, commit);
  const tree = repo.git.resolve(name, "tree");
  return tree && { __typename: "Tree", oid: tree };
}

function numbered(items, type, number) {
  const item = items.find((each) => each.number === number);
  if (!item) throw new FieldError(`Could not resolve to ${type} with the number of ${number}.`, { type: "NOT_FOUND" });
  return item;
}

export const repositoryNode = (viewer, repo) => ({
  name: repo.name,
  nameWithOwner: repo.fullName,
  url: repo.url,
  isPrivate: repo.private,
  defaultBranchRef: () => branchNode(viewer, repo, "main"),
  ref: ({ qualifiedName }) => branchNode(viewer, repo, qualifiedName.replace(/^refs\/heads\//, "")),
  object: (args) => objectNode(viewer, repo, args),
  issue: ({ number }) => issueNode(viewer, repo, numbered(repo.issues, "an Issue", number)),
  pullRequest: ({ number }) => pullNode(viewer, numbered(repo.pulls, "a PullRequest", number)),
});
