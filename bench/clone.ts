import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar } from "modern-tar";

const SOURCE = ["ts", "tsx", "js", "py", "go", "java", "rs", "cs", "php", "rb"].map((extension) => `*.${extension}`);

const git = (clone, args, input) =>
  execFileSync("git", ["-C", clone, ...args], { input, maxBuffer: 1 << 30, stdio: "pipe" });

/** Every file of a commit as a tar.gz. `git archive` would leave out `export-ignore` paths. */
async function archiveOf(clone, commit) {
  const rows = git(clone, ["ls-tree", "-rz", commit]).toString().split("\0");
  const files = rows.flatMap((row) => [/^100\d+ blob (\w+)\t(.*)$/s.exec(row)].filter(Boolean));
  const batch = git(clone, ["cat-file", "--batch"], files.map(([, id]) => `${id}\n`).join(""));
  let at = 0;
  const entries = files.flatMap(([, , name]) => {
    const start = batch.indexOf("\n", at) + 1;
    const size = Number(batch.toString("latin1", at, start).split(" ")[2]);
    at = Number.isNaN(size) ? start : start + size + 1;
    return Number.isNaN(size)
      ? []
      : [{ header: { name, size, type: "file" }, body: batch.subarray(start, start + size) }];
  });
  return { archive: gzipSync(await packTar(entries)), files: entries.length };
}

/** Of the newest 21 commits that change source code, the one of median size, with the repository as it left it. */
export async function usualCommit(clone) {
  const ids = git(clone, ["rev-list", "--no-merges", "-21", "HEAD", "--", ...SOURCE])
    .toString()
    .trim()
    .split("\n");
  const commits = ids.map((id) => ({ id, diff: git(clone, ["show", "--format=", "-M", id]) }));
  const commit = commits.sort((a, b) => a.diff.length - b.diff.length)[commits.length >> 1];
  return { ...commit, ...(await archiveOf(clone, commit.id)) };
}

/** The least that any reader of the archive must do. */
export function unzipAndHash(archive) {
  return createHash("sha1").update(gunzipSync(archive)).digest("hex");
}
