import { spawnSync } from "node:child_process";

export const numbered = (count, label = "line") =>
  Array.from({ length: count }, (_, index) => `${label} ${index + 1}\n`).join("");

export const outline = (diff) =>
  diff.files
    .map(
      (file) =>
        `${file.status} ${file.oldPath ? `${file.oldPath} > ` : ""}${file.path} +${file.additions} -${file.deletions}`,
    )
    .sort();

export const changedLines = (file) =>
  file.hunks
    .flatMap((hunk) => hunk.lines)
    .filter((line) => line.kind !== "context")
    .map((line) => (line.kind === "added" ? `+${line.newLine} ${line.text}` : `-${line.oldLine} ${line.text}`));

export const gnuDiff = (cwd, ...args) =>
  spawnSync("diff", args, { cwd, env: { PATH: process.env.PATH, LC_ALL: "C", TZ: "PST8" } }).stdout.toString();
