/** What a user adds to a diff: the paths that narrow it, and the configs to try on it. */
import { lstatSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { isConfig } from "../../engine/ingest/conventions/config.ts";
import { decodeText } from "../../shared/text.ts";
import { code } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { bytesOfPath, listIndex, listUntracked, readWorkingFiles } from "./git/files.ts";
import type { GitRepository } from "./git/repository.ts";

/** From the root. One that git never knew is refused, since a typing error would pass as a clean review. */
export function pathsFromRoot(given: readonly string[], { git, head }: GitRepository): Promise<string[]> {
  return Promise.all(
    given.map(async (typed) => {
      const way = relative(git.folder, resolve(typed));
      if (way.split(sep)[0] === ".." || isAbsolute(way)) throw refusal(`${code(typed)} is outside this repository.`);
      const path = way.replaceAll(sep, "/") || ".";
      // Git is asked, and not the disk, which may ignore case or follow a link.
      const isKnown =
        (await git.line(["ls-files", "--cached", "--others", "--exclude-standard", "--", path])) ||
        (head && (await git.line(["rev-list", "--max-count=1", head, "--", path])));
      if (isKnown) return path;
      const cause = lstatSync(typed, { throwIfNoEntry: false })
        ? "holds no file that git would list"
        : "does not exist";
      throw refusal(`${code(typed)} ${cause}, so there is no change in it. Paths start from the current folder.`);
    }),
  );
}

/** Every config as it stands in the working tree, by path. */
export async function workingConfigs({ git }: GitRepository): Promise<Record<string, string>> {
  const [tracked, untracked] = await Promise.all([listIndex(git), listUntracked(git)]);
  const paths = [...tracked.map(({ path }) => path), ...untracked].filter(isConfig);
  return Object.fromEntries(
    Array.from(readWorkingFiles(git.folder, paths), ([path, content]) => {
      const name = bytesOfPath(path).toString();
      if (!content) throw refusal(`${code(name)} cannot be read.`);
      return [name, decodeText(content)];
    }),
  );
}
