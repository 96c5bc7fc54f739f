import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";
import { packTar } from "modern-tar";

const SOURCE = ["ts", "tsx", "js", "py", "go", "java", "rs", "cs", "php", "rb"].map((extension) => `*.${extension}`);

/** Git is not shown the shell's variables: they hold credentials, and some change its output. */
export function git(clone: string, args: readonly string[], input?: string): Buffer {
  const { PATH, HOME } = process.env;
  return execFileSync("git", ["-C", clone, ...args], { input, env: { PATH, HOME }, maxBuffer: 1 << 30, stdio: "pipe" });
}

/** Every file of a commit as a tar.gz. `git archive` would leave out `export-ignore` paths. */
export async function archiveOf(clone: string, commit: string): Promise<{ archive: Buffer; files: number }> {
  const rows = git(clone, ["ls-tree", "-rz", commit]).toString().split("\0");
  const files = rows.map((row) => /^100\d+ blob (\w+)\t(.*)$/s.exec(row)).filter((match) => match !== null);
  const batch = git(clone, ["cat-file", "--batch"], files.map(([, id]) => `${id}\n`).join(""));
  let at = 0;
  const entries = files.flatMap(([, , name = ""]) => {
    const start = batch.indexOf("\n", at) + 1;
    const size = Number(batch.toString("latin1", at, start).split(" ")[2]);
    at = Number.isNaN(size) ? start : start + size + 1;
    return Number.isNaN(size)
      ? []
      : [{ header: { name, size, type: "file" as const }, body: batch.subarray(start, start + size) }];
  });
  return { archive: gzipSync(await packTar(entries)), files: entries.length };
}

/** Of the newest 21 commits that change source code, the one of median size (or the one named), with the repository as it left it. */
export async function usualCommit(clone: string, revision?: string) {
  const ids = git(clone, ["rev-list", "--no-merges", revision ? "-1" : "-21", revision ?? "HEAD", "--", ...SOURCE])
    .toString()
    .trim()
    .split("\n");
  const commits = ids.map((id) => ({ id, diff: git(clone, ["show", "--format=", "-M", id]) }));
  const commit = commits.sort((a, b) => a.diff.length - b.diff.length)[commits.length >> 1];
  if (!commit) throw new Error(`No commit of ${clone} changes source code.`);
  return { ...commit, ...(await archiveOf(clone, commit.id)) };
}

/** The least that any reader of the archive must do. */
export function unzipAndHash(archive: Uint8Array): string {
  return createHash("sha1").update(gunzipSync(archive)).digest("hex");
}
