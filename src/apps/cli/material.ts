/** From a local target to the diff and the files that are sent. */
import { buffer } from "node:stream/consumers";
import { refusal } from "./failure.ts";
import { diffOfIndex, diffOfWorkingTree, diffSince } from "./git/diffs.ts";
import { type Files, listCommit, listIndex, listUntracked } from "./git/files.ts";
import { changeIdOf, type GitRepository, needRepository } from "./git/repository.ts";
import type { LocalTarget } from "./target.ts";
import { type Tree, treeInFolder, treeInGit } from "./tree.ts";

export interface Material {
  diff?: Buffer;
  /** The single commits behind the diff. */
  history?: Buffer;
  /** The new side, beside a diff. */
  tree?: Tree;
  /** What is reviewed whole, in place of a diff. */
  files?: Files;
  changeId?: string;
  /** Repositories inside the folder, whose files are not read. */
  nested?: readonly string[];
}

export const isFolder = (path: string): boolean => path.endsWith("/");

function headOf({ head }: GitRepository): string {
  if (head) return head;
  throw refusal("This branch has no commit yet. Leave out the ref to review the working tree.");
}

async function workingTree(repository: GitRepository, ref?: string): Promise<Material> {
  const branch = ref && { ref, head: headOf(repository) };
  const others = listUntracked(repository.git);
  const untracked = others.then((paths) => paths.filter((path) => !isFolder(path)));
  const diffFrom = async (base?: string): Promise<Buffer> => diffOfWorkingTree(repository, await untracked, base);
  const [change, tree] = await Promise.all([
    branch ? diffSince(repository, branch.ref, branch.head, diffFrom) : diffFrom().then((diff) => ({ diff })),
    treeInFolder(repository.git, untracked),
  ]);
  return { ...change, tree, nested: (await others).filter(isFolder) };
}

async function staged(repository: GitRepository): Promise<Material> {
  const { git } = repository;
  const [diff, tree] = await Promise.all([diffOfIndex(repository), treeInGit(git, listIndex(git))]);
  return { diff, tree };
}

async function since(repository: GitRepository, ref: string): Promise<Material> {
  const [git, head] = [repository.git, headOf(repository)];
  const [change, tree] = await Promise.all([diffSince(repository, ref, head), treeInGit(git, listCommit(git, head))]);
  return { ...change, tree };
}

async function piped(repository: GitRepository | null): Promise<Material> {
  if (process.stdin.isTTY) throw refusal("`-` reads a diff from a pipe or a file: `git diff | deep-review -`.");
  const diff = await buffer(process.stdin);
  if (!repository) return { diff };
  return { diff, tree: await treeInFolder(repository.git, await listUntracked(repository.git)) };
}

export async function materialOf(
  target: Exclude<LocalTarget, { kind: "pull" | "paths" }>,
  repository: GitRepository | null,
): Promise<Material> {
  const changeId = repository ? changeIdOf(repository) : undefined;
  if (target.kind === "input") return { ...(await piped(repository)), changeId };
  const found = needRepository(repository, "A review of local changes");
  if (target.kind === "ref") return { ...(await since(found, target.ref)), changeId };
  return { ...(await (target.kind === "staged" ? staged(found) : workingTree(found, target.since))), changeId };
}
