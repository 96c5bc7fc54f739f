/** A repository's commits and files, by operation id. */
import { posix } from "node:path";
import { changedFiles, diffAnswer } from "./diff.ts";
import { found, pageOf } from "./http.ts";
import { commitJson, repositoryJson } from "./rest-shapes.ts";

const MAX_COMPARED_COMMITS = 250;
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_FOLDER_ENTRIES = 1000;
const CONTENT_TYPES = { "040000": "dir", 120000: "symlink", 160000: "submodule" };

const wantsRaw = (accept) => /vnd\.github(\.v3)?\.raw/.test(accept);
const rawAnswer = (body) => ({ body, headers: { "content-type": "application/vnd.github.raw" } });
const inBase64 = (bytes) => ({ encoding: "base64", content: bytes.toString("base64").replace(/.{1,60}/g, "$&\n") });

/** A fork's branch is named `owner:branch`. */
function comparedCommit(repo, name = "") {
  const forked = repo.pulls.find(({ fork, author, branch }) => fork && name === `${author}:${branch}`);
  return found(forked?.headSha ?? repo.git.resolve(name.replace(`${repo.owner}:`, "")));
}

function compare({ repo, params, accept, url }) {
  const { git, limits } = repo;
  const names = params.basehead?.split("...") ?? [params.base, params.head];
  const [base, head] = [comparedCommit(repo, names[0]), comparedCommit(repo, names[1])];
  const mergeBase = found(git.mergeBase(base, head), "No common ancestor");
  const diff = diffAnswer(repo, accept, mergeBase, head);
  if (diff) return diff;
  const ahead = git.commitsBetween(base, head);
  const behind = git.commitsBetween(head, base);
  const isPaged = "page" in params || "per_page" in params;
  const { body: commits, headers } = isPaged ? pageOf(url, ahead) : { body: ahead.slice(-MAX_COMPARED_COMMITS) };
  const statuses = ahead.length ? ["ahead", "diverged"] : ["identical", "behind"];
  const body = {
    status: statuses[Math.sign(behind.length)],
    ahead_by: ahead.length,
    behind_by: behind.length,
    total_commits: ahead.length,
    base_commit: commitJson(repo, git.log("-1", base)[0]),
    merge_base_commit: commitJson(repo, git.log("-1", mergeBase)[0]),
    commits: commits.map((commit) => commitJson(repo, commit)),
    ...((params.page ?? 1) <= 1 && { files: changedFiles(repo, mergeBase, head).slice(0, limits.comparedFiles) }),
  };
  return { body, headers };
}

function contents({ repo: { git }, params: { ref = "main", path }, accept }) {
  const entries = git.entries(found(git.resolve(ref), `No commit found for the ref ${ref}`), true);
  const described = ({ path, mode, sha, size = 0 }) => ({
    type: CONTENT_TYPES[mode] ?? "file",
    name: posix.basename(path),
    path,
    sha,
    size,
  });
  const entry = path === "" ? { type: "tree" } : found(entries.find((each) => each.path === path));
  if (entry.type === "tree") {
    const children = entries.filter((each) => posix.dirname(each.path) === (path || "."));
    return { body: children.slice(0, MAX_FOLDER_ENTRIES).map(described) };
  }
  if (entry.type === "commit") return { body: described(entry) };
  const bytes = git.blob(entry.sha);
  if (wantsRaw(accept)) return rawAnswer(bytes);
  const content = bytes.length > MAX_INLINE_BYTES ? { encoding: "none", content: "" } : inBase64(bytes);
  return { body: { ...described(entry), ...content } };
}

export const codeOperations = {
  "repos/get-collaborator-permission-level"({ repo, params: { username } }) {
    const permission = repo.permissions[username] ?? "write";
    return { body: { permission, role_name: permission, user: { login: username } } };
  },

  "repos/get": ({ repo }) => ({ body: repositoryJson(repo) }),
  "repos/compare-commits": compare,
  "repos/compare-commits-with-basehead": compare,
  "repos/get-content": contents,

  "repos/download-tarball-archive": ({ repo, params, codeload }) => ({
    status: 302,
    headers: { location: codeload.linkTo(repo, found(repo.git.resolve(params.ref || "main"))) },
  }),

  "git/get-tree"({ repo: { git, limits }, params }) {
    const sha = found(git.resolve(params.tree_sha, "tree"));
    const entries = git.entries(sha, "recursive" in params);
    const tree = entries.slice(0, limits.treeEntries);
    return { body: { sha, tree, truncated: tree.length < entries.length } };
  },

  "git/get-blob"({ repo: { git }, params: { file_sha: sha }, accept }) {
    const bytes = git.blob(found(/^[0-9a-f]{40}$/.test(sha) ? git.resolve(sha, "blob") : null));
    return wantsRaw(accept) ? rawAnswer(bytes) : { body: { sha, size: bytes.length, ...inBase64(bytes) } };
  },
};
