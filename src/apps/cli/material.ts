/** From a local target to the diff and the files that are sent. */
import { buffer } from "node:stream/consumers";
import { refusal } from "./failure.ts";
import { diffOfIndex, diffOfWorkingTree, diffSince } from "./git/diffs.ts";
import { type Files, listCommit, listIndex, listUntracked, readBlobs, readWorkingTree } from "./git/files.ts";
import { changeIdOf, type GitRepository, needRepository } from "./git/repository.ts";
import type { LocalTarget } from "./target.ts";

export interface Material {
  diff?: Buffer;
  /** The single commits behind the diff. */
  history?: Buffer;
  /** The new side. */
  files?: Files;
  changeId?: string;
  /** Repositories inside the folder, whose files are not read. */
  nested?: readonly string[];
}

export const isFolder = (path: string): boolean => path.endsWith("/");

async function workingTree(repository: GitRepository): Promise<Material> {
  const others = await listUntracked(repository.git);
  const untracked = others.filter((path) => !isFolder(path));
  const [diff, files] = await Promise.all([
    diffOfWorkingTree(repository, untracked),
    readWorkingTree(repository.git, untracked),
  ]);
  return { diff, files, nested: others.filter(isFolder) };
}

async function staged(repository: GitRepository): Promise<Material> {
  const { git } = repository;
  const [diff, files] = await Promise.all([diffOfIndex(repository), listIndex(git).then((all) => readBlobs(git, all))]);
  return { diff, files };
}

async function since(repository: GitRepository, ref: string): Promise<Material> {
  const { git, head } = repository;
  if (!head) throw refusal("This branch has no commit yet. Leave out the ref to review the working tree.");
  const [change, files] = await Promise.all([
    diffSince(repository, ref, head),
    listCommit(git, head).then((all) => readBlobs(git, all)),
  ]);
  return { ...change, files };
}

async function piped(repository: GitRepository | null): Promise<Material> {
  if (process.stdin.isTTY) throw refusal("`-` reads a diff from a pipe or a file: `git diff | deep-review -`.");
  const diff = await buffer(process.stdin);
  if (!repository) return { diff };
  return { diff, files: await readWorkingTree(repository.git, await listUntracked(repository.git)) };
}

export async function materialOf(
  target: Exclude<LocalTarget, { kind: "pull" | "paths" }>,
  repository: GitRepository | null,
): Promise<Material> {
  const changeId = repository ? changeIdOf(repository) : undefined;
  if (target.kind === "input") return { ...(await piped(repository)), changeId };
  const found = needRepository(repository, "A review of local changes");
  if (target.kind === "ref") return { ...(await since(found, target.ref)), changeId };
  return { ...(await (target.kind === "staged" ? staged(found) : workingTree(found))), changeId };
}
