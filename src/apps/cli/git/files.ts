/** Lists and reads the files of one side. Paths have one character for each byte, as `Git.rows` gives them. */
import { closeSync, lstatSync, openSync, readSync } from "node:fs";
import { codeOf } from "../../../adapters/stores/disk/files.ts";
import { ARCHIVE_LIMITS } from "../../../engine/ingest/snapshot/limits.ts";
import { refusal } from "../failure.ts";
import type { Git } from "./git.ts";

/** The service keeps no text of a larger file, so one byte more than it keeps is enough to tell it so. */
export const READ_BYTES = ARCHIVE_LIMITS.fileBytes + 1;

/** Content by path. Null where the file exists but could not be read. */
export type Files = Map<string, Buffer | null>;

export interface TrackedFile {
  path: string;
  id: string;
  /** A sparse checkout has left it out of the working tree. */
  isSparse?: boolean;
}

export const bytesOfPath = (path: string): Buffer => Buffer.from(path, "latin1");
export const asGitPath = (text: string): string => Buffer.from(text).toString("latin1");

/** Regular files only, here and below: no links and no submodules. */
export async function listCommit(git: Git, commit: string): Promise<TrackedFile[]> {
  return (await git.rows(["ls-tree", "-r", "-z", commit])).flatMap((row) => {
    const [, id, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(row) ?? [];
    return id && path ? [{ id, path }] : [];
  });
}

export async function listIndex(git: Git): Promise<TrackedFile[]> {
  return (await git.rows(["ls-files", "--stage", "-t", "-z"])).flatMap((row) => {
    const [, tag, id, path] = /^(.) 100\d+ (\w+) \d\t(.*)$/s.exec(row) ?? [];
    return id && path ? [{ id, path, isSparse: tag === "S" }] : [];
  });
}

/** A repository inside this one is listed as its folder, with a final slash. */
export function listUntracked(git: Git, within: readonly string[] = []): Promise<string[]> {
  return git.rows(["ls-files", "--others", "--exclude-standard", "--exclude=node_modules/", "-z", "--", ...within]);
}

/** A partial clone would fetch these one at a time. */
async function unfetchedIds(git: Git): Promise<Set<string>> {
  if (!(await git.line(["config", "--get-regexp", "^(remote\\..*\\.promisor|extensions\\.partialclone)$"])))
    return new Set();
  const args = ["rev-list", "--objects", "--missing=print", "--no-walk", "--indexed-objects", "HEAD", "--"];
  return new Set((await git.bytes(args)).toString().match(/(?<=^\?)\w+$/gm));
}

/** Reads `git cat-file --batch`: a header line and, unless the object is missing, its content and a line break. */
async function parseBatch(output: AsyncIterable<Buffer>): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  let header = "";
  let content = Buffer.alloc(0);
  let filled = 0;
  let left = 0;
  for await (const chunk of output) {
    for (let at = 0; at < chunk.length; ) {
      if (left > 0) {
        const count = Math.min(left, chunk.length - at);
        filled += chunk.copy(content, filled, at, at + count);
        left -= count;
        at += count;
        continue;
      }
      const end = chunk.indexOf("\n", at);
      header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
      if (end < 0) break;
      at = end + 1;
      const [id = "", , size] = header.split(" ");
      header = "";
      if (size === undefined) continue;
      content = Buffer.alloc(Math.min(Number(size), READ_BYTES));
      blobs.set(id, content);
      filled = 0;
      left = Number(size) + 1;
    }
  }
  return blobs;
}

export async function readBlobs(git: Git, listed: readonly TrackedFile[]): Promise<Files> {
  if (listed.length === 0) return new Map();
  const unfetched = await unfetchedIds(git);
  const wanted = new Set(listed.filter(({ id }) => !unfetched.has(id)).map(({ id }) => `${id}\n`));
  const { output, end } = git.start(["cat-file", "--batch", "--buffer"], [...wanted].join(""));
  const [blobs, { status, complaint }] = await Promise.all([parseBatch(output), end]);
  if (status !== 0) throw refusal(`Git failed. ${complaint}`);
  return new Map(listed.map(({ path, id }) => [path, blobs.get(id) ?? null]));
}

function readStart(path: Buffer, count: number): Buffer {
  const bytes = Buffer.alloc(count);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Leaves out what has been deleted, and what is a link or lies behind one. */
export function readWorkingFiles(root: string, paths: readonly string[], limit = READ_BYTES): Files {
  const prefix = asGitPath(`${root}/`);
  const linked = new Map<string, boolean>([["", false]]);
  const isBehindLink = (path: string): boolean => {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const answer =
      linked.get(folder) ?? (isBehindLink(folder) || lstatSync(bytesOfPath(prefix + folder)).isSymbolicLink());
    linked.set(folder, answer);
    return answer;
  };
  const files: Files = new Map();
  for (const path of paths) {
    try {
      const place = bytesOfPath(prefix + path);
      const stats = lstatSync(place);
      if (stats.isFile() && !isBehindLink(path)) files.set(path, readStart(place, Math.min(stats.size, limit)));
    } catch (error) {
      if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") files.set(path, null);
    }
  }
  return files;
}

export async function readWorkingTree(git: Git, untracked: readonly string[]): Promise<Files> {
  const tracked = await listIndex(git);
  const files = readWorkingFiles(git.folder, [...tracked.map(({ path }) => path), ...untracked]);
  const absent = tracked.filter(({ path, isSparse }) => isSparse && !files.has(path));
  return new Map([...files, ...(await readBlobs(git, absent))]);
}
