import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import type { Submission } from "../src/engine/ingest/change.ts";
import { readDiff } from "../src/engine/ingest/diff/read-diff.ts";
import type { Diff } from "../src/engine/ingest/diff/types.ts";
import { readArchive } from "../src/engine/ingest/snapshot/archive.ts";
import { CommandError, messageOf } from "./command.ts";
import { archiveOf, git } from "./git.ts";
import { nameOf, type PullRequest } from "./labels.ts";

/** `diff-tree` ignores the settings of `git diff`, save these, which are held at their defaults. */
const DIFF_SETTINGS = [
  `core.attributesFile=${devNull}`,
  "core.quotePath=true",
  "diff.indentHeuristic=true",
  "diff.renameLimit=1000",
  "diff.suppressBlankEmpty=false",
].flatMap((setting) => ["-c", setting]);

/** The clone that holds both commits of the pull request. */
export function findClone(clones: string, pull: PullRequest): string {
  const [owner, name] = pull.repo.split("/");
  const layouts = [pull.repo, `${owner}+${name}`, `${name}`];
  const clone = layouts
    .flatMap((layout) => [layout, `${layout}/repo`, `${layout}.git`])
    .map((folder) => join(clones, folder))
    .find((folder) => existsSync(join(folder, ".git")) || existsSync(join(folder, "HEAD")));
  if (!clone) {
    throw new CommandError(
      `${clones} has no clone of ${pull.repo}. Looked for ${layouts.join(", ")}, each also with /repo or .git.`,
    );
  }
  for (const commit of [pull.base_sha, pull.head_sha]) {
    try {
      git(clone, ["cat-file", "-e", `${commit}^{commit}`]);
    } catch (error) {
      throw new CommandError(
        `${clone} lacks commit ${commit} of ${nameOf(pull)}. Try \`git fetch origin pull/${pull.pr}/head\` there.\n${messageOf(error)}`,
      );
    }
  }
  return clone;
}

/** The diff from base to head and every file of head, with the author's own words where the set has them. */
export async function submissionOf(clone: string, pull: PullRequest): Promise<Submission & { diff: Diff }> {
  const patch = git(clone, [...DIFF_SETTINGS, "diff-tree", "-p", "-M", "--full-index", pull.base_sha, pull.head_sha]);
  const { archive } = await archiveOf(clone, pull.head_sha);
  const diff = readDiff(patch);
  const body = new Blob([new Uint8Array(archive)]).stream();
  const snapshot = await readArchive(body, undefined, () => diff.files.map(({ path }) => path));
  return { diff, snapshot, conventions: null, title: pull.title || null, description: pull.description || null };
}
