import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Content by path. Null deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

const FIRST_COMMIT_TIME = 1_700_000_000;

/** A folder that is removed when the running test ends. */
export function makeFolder(files: Files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "deep-review-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  writeFiles(dir, files);
  return dir;
}

export function writeFiles(dir: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(dir, path);
    if (content === null) {
      rmSync(target, { force: true });
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
}

/**
 * A real repository on branch `main`, with `files` as its first commit. It sees none of the user's git settings,
 * and is removed when the running test ends.
 */
export function makeRepository(files: Files = {}) {
  const dir = makeFolder();
  let commits = 0;
  const environment = () => ({
    PATH: process.env.PATH,
    HOME: dir,
    LC_ALL: "C",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_AUTHOR_DATE: `${FIRST_COMMIT_TIME + 60 * commits} +0000`,
    GIT_COMMITTER_NAME: "test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    GIT_COMMITTER_DATE: `${FIRST_COMMIT_TIME + 60 * commits} +0000`,
  });
  const gitBytes = (...args: string[]) =>
    execFileSync("git", args, { cwd: dir, env: environment(), stdio: "pipe", maxBuffer: 1 << 28 });
  const git = (...args: string[]) => gitBytes(...args).toString();
  const write = (changes: Files) => writeFiles(dir, changes);

  /** Commits `changes` and all else in the work tree, and returns the commit's id. */
  const commit = (changes: Files = {}, message = `Change ${commits}`) => {
    write(changes);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--cleanup=verbatim", "--message", message);
    commits++;
    return git("rev-parse", "HEAD").trim();
  };

  git("init", "--quiet", "--initial-branch=main", "--template=");
  const base = commit(files, "Start");
  return { dir, base, git, gitBytes, write, commit, environment };
}
