/** What git's diffs say, in GitLab's terms. */
import { createHash } from "node:crypto";

/** All of them, whatever the limit on files. */
export function diffsOf({ git, limits }, from: string, to: string) {
  const fields = git.remembered("diff", "-M", "--raw", "-z", "--no-abbrev", from, to).toString().split("\0");
  const sections = git
    .remembered("diff", "-M", from, to)
    .toString()
    .split(/(?<=\n)(?=diff --git )/);
  const files = [];
  while (fields.length > 1) {
    const [oldMode, newMode, , , [letter]] = fields.shift().slice(1).split(" ");
    const oldPath = fields.shift();
    const patch = /\n((?:@@|Binary files) .*)$/s.exec(sections.shift())?.[1] ?? "";
    const isTooLarge = Buffer.byteLength(patch) > limits.patchBytes;
    files.push({
      old_path: oldPath,
      new_path: letter === "R" ? fields.shift() : oldPath,
      a_mode: String(Number(oldMode)),
      b_mode: String(Number(newMode)),
      new_file: letter === "A",
      renamed_file: letter === "R",
      deleted_file: letter === "D",
      diff: isTooLarge ? "" : patch,
      ...(limits.marksOmissions && { collapsed: false, too_large: isTooLarge }),
    });
  }
  return files;
}

/** Each line of a file's patch, with the numbers and the code by which a position must name it. */
export function linesOf({ diff, new_path: path }) {
  const hash = createHash("sha1").update(path).digest("hex");
  let [before, after] = [0, 0];
  return diff.split("\n").flatMap((text) => {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
    if (header) [before, after] = header.slice(1).map(Number);
    if (!/^[-+ ]/.test(text)) return [];
    const code = `${hash}_${before}_${after}`;
    return { code, old_line: text[0] === "+" ? undefined : before++, new_line: text[0] === "-" ? undefined : after++ };
  });
}
