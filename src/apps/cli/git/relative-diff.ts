/** A diff made with `diff.relative` does not say in which folder, so that is told from the files that it fits. */
import { matchesSide } from "../../../engine/ingest/diff/apply.ts";
import { readDiff } from "../../../engine/ingest/diff/read-diff.ts";
import type { FileDiff } from "../../../engine/ingest/diff/types.ts";
import { decodeText, splitLines } from "../../../shared/text.ts";
import { code, listed } from "../../../shared/wording.ts";
import { refusal } from "../failure.ts";
import { asGitPath, bytesOfPath, listUntracked, readWorkingFiles } from "./files.ts";
import { Git } from "./git.ts";
import type { GitRepository } from "./repository.ts";

const MAX_FILES_COMPARED = 20;

function filesIn(diff: Uint8Array): FileDiff[] {
  try {
    return readDiff(diff).files.slice(0, MAX_FILES_COMPARED);
  } catch {
    // The service says what is wrong with it.
    return [];
  }
}

/** Either side will do, since a patch may not have been applied yet. */
function fits(file: FileDiff, prefix: string, root: string, known: ReadonlySet<string>): boolean {
  const linesAt = (name: string): string[] | null => {
    const [content] = readWorkingFiles(root, [prefix + asGitPath(name)]).values();
    return content ? splitLines(decodeText(content)) : null;
  };
  const { path, oldPath, status, hunks, binary, kind } = file;
  const [now, before] = [linesAt(path), linesAt(oldPath ?? path)];
  if (binary || kind !== "file" || (status === "deleted" && !before)) return known.has(prefix + asGitPath(path));
  return (
    (status !== "deleted" && now !== null && matchesSide(now, hunks, "new")) ||
    (status !== "added" && before !== null && matchesSide(before, hunks, "old"))
  );
}

/** The folder that the diff's paths start from. Undefined for the root. */
export async function directoryOf(diff: Uint8Array, { git, head }: GitRepository): Promise<string | undefined> {
  const files = filesIn(diff);
  const [first] = files;
  if (!first) return undefined;
  const [tracked, untracked, shown, setting] = await Promise.all([
    git.rows(["ls-files", "-z", ...(head ? [`--with-tree=${head}`] : [])]),
    listUntracked(git),
    new Git(process.cwd()).line(["rev-parse", "--show-prefix"]),
    git.line(["config", "--type=bool", "--get", "diff.relative"]),
  ]);
  const known = new Set([...tracked, ...untracked]);
  const here = asGitPath(shown ?? "");
  const countIn = (prefix: string): number => files.filter((file) => fits(file, prefix, git.folder, known)).length;
  const nameOf = (prefix: string): string => bytesOfPath(prefix.slice(0, -1)).toString();
  const [atRoot, atHere] = [countIn(""), countIn(here)];
  if (here && (atHere > atRoot || (atHere === atRoot && atHere > 0 && setting === "true"))) return nameOf(here);
  // A file that is only added may be a copy of one elsewhere.
  if (atRoot > 0 || files.every(({ status }) => status === "added")) return undefined;

  const ending = asGitPath(`/${first.path}`);
  const folders = [...known]
    .flatMap((path) => (path.endsWith(ending) ? [path.slice(0, 1 - ending.length)] : []))
    .filter((prefix) => countIn(prefix) === files.length)
    .map(nameOf);
  if (folders.length < 2) return folders[0];
  throw refusal(
    `The diff's paths do not start at the root, and fit ${listed(folders.map(code))}. Say which with \`--directory\`.`,
  );
}
