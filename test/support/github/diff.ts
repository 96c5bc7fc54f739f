/** What git's diffs say, in GitHub's terms. */
import { Refused } from "./http.ts";

const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };

const diffOf = (git, from, to) => git.remembered("diff", "-M", from, to);

export function hunksOf(patch: string) {
  return [...patch.matchAll(/(?:^|\n)@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g)].map((match) => ({
    LEFT: { start: Number(match[1]), count: Number(match[2] ?? 1) },
    RIGHT: { start: Number(match[3]), count: Number(match[4] ?? 1) },
  }));
}

export function changedFiles({ git, limits }, from: string, to: string) {
  const fields = git.remembered("diff", "-M", "--raw", "-z", "--no-abbrev", from, to).toString().split("\0");
  const sections = diffOf(git, from, to)
    .toString()
    .split(/\n(?=diff --git )/);
  const files = [];
  while (fields.length > 1) {
    const [, , oldSha, newSha, [letter]] = fields.shift().split(" ");
    const previous = letter === "R" && { previous_filename: fields.shift() };
    // Git writes a change of type as a deletion and an addition.
    const patch = sections
      .splice(0, letter === "T" ? 2 : 1)
      .flatMap((section) => /\n(@@ .*?)\n?$/s.exec(section)?.[1] ?? [])
      .join("\n");
    const [additions, deletions] = ["\n+", "\n-"].map((start) => patch.split(start).length - 1);
    files.push({
      sha: letter === "D" ? oldSha : newSha,
      filename: fields.shift(),
      status: STATUSES[letter],
      additions,
      deletions,
      changes: additions + deletions,
      ...(patch && Buffer.byteLength(patch) <= limits.patchBytes && { patch }),
      ...previous,
    });
  }
  return files;
}

/** The answer in the `diff` or `patch` media type, or null if neither was asked for. */
export function diffAnswer(repo, accept: string, from: string, to: string) {
  const format = /vnd\.github(?:\.v3)?\.(diff|patch)/.exec(accept)?.[1];
  if (!format) return null;
  const { git, limits } = repo;
  const diff = diffOf(git, from, to);
  const tooLarge = (unit, most) =>
    limits.diffRefusal !== 406
      ? new Refused(limits.diffRefusal, "Sorry, this diff is taking too long to generate.")
      : new Refused(406, `Sorry, the diff exceeded the maximum number of ${unit} (${most}).`, [
          { resource: "PullRequest", field: "diff", code: "too_large" },
        ]);
  if (changedFiles(repo, from, to).length > limits.diffFiles) throw tooLarge("files", limits.diffFiles);
  if (diff.toString().split("\n").length - 1 > limits.diffLines) throw tooLarge("lines", limits.diffLines);
  const body =
    format === "diff" ? diff : git.remembered("format-patch", "--stdout", "--no-signature", `${from}..${to}`);
  return { body, headers: { "content-type": `application/vnd.github.${format}; charset=utf-8` } };
}

/** How far the lines `first` to `last` moved between two commits, or null if any of them changed. */
export function shiftOf(git, from: string, to: string, path: string, first: number, last: number): number | null {
  if (from === to) return 0;
  let shift = 0;
  for (const { LEFT, RIGHT } of hunksOf(git.remembered("diff", "--text", "-U0", from, to, "--", path).toString())) {
    // An insertion is numbered by the line before it.
    const start = LEFT.count === 0 ? LEFT.start + 1 : LEFT.start;
    if (start + LEFT.count <= first) shift += RIGHT.count - LEFT.count;
    else if (start <= last) return null;
  }
  return shift;
}
