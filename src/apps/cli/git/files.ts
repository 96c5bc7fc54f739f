/** Lists and reads the files of one side. Paths have one character for each byte, as `Git.rows` gives them. */
import { closeSync, lstatSync, openSync, readSync, type Stats } from "node:fs";
import { codeOf } from "../../../adapters/stores/disk/files.ts";
import { ARCHIVE_LIMITS } from "../../../engine/ingest/snapshot/limits.ts";
import { decodeText } from "../../../shared/text.ts";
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
const isAscii = (path: string): boolean => !/[\x80-\xff]/.test(path);
export const textOfPath = (path: string): string => (isAscii(path) ? path : decodeText(bytesOfPath(path)));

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

type OnBlob = (id: string, content: Buffer) => void;

/** Reads `git cat-file --batch`: a header line and, unless the object is missing, its content and a line break. */
class BatchReader {
  readonly #onBlob: OnBlob;
  #id = "";
  #header = "";
  #content = Buffer.alloc(0);
  #filled = 0;
  #left = 0;

  constructor(onBlob: OnBlob) {
    this.#onBlob = onBlob;
  }

  take(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      if (this.#left > 0) {
        const count = Math.min(this.#left, chunk.length - at);
        this.#filled += chunk.copy(this.#content, this.#filled, at, at + count);
        this.#left -= count;
        at += count;
        if (this.#left === 0) this.#onBlob(this.#id, this.#content);
        continue;
      }
      const end = chunk.indexOf("\n", at);
      this.#header += chunk.toString("latin1", at, end < 0 ? chunk.length : end);
      if (end < 0) break;
      at = end + 1;
      const [id = "", , size] = this.#header.split(" ");
      this.#header = "";
      if (size === undefined) continue;
      this.#content = Buffer.allocUnsafeSlow(Math.min(Number(size), READ_BYTES));
      this.#id = id;
      this.#filled = 0;
      this.#left = Number(size) + 1;
    }
  }
}

const BATCH = ["cat-file", "--batch", "--buffer"];
const linesOf = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join("");

/** Hands each over while git reads the next. Those that the clone lacks are passed over. */
export async function readBlobs(git: Git, ids: readonly string[], onBlob: OnBlob): Promise<void> {
  if (ids.length === 0) return;
  const unfetched = await unfetchedIds(git);
  const { output, end } = git.start(BATCH, linesOf(ids.filter((id) => !unfetched.has(id))));
  const batch = new BatchReader(onBlob);
  output.on("data", (chunk: Buffer) => batch.take(chunk));
  const { status, complaint } = await end;
  if (status !== 0) throw refusal(`Git failed. ${complaint}`);
}

/** For what has to be read in the middle of a review, which cannot wait. The objects must be in the clone. */
export function readBlobsNow(git: Git, ids: readonly string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  new BatchReader((id, content) => blobs.set(id, content)).take(git.bytesNow(BATCH, linesOf(ids)));
  return blobs;
}

/** The files of a working tree. What has been deleted is not among them, nor what is a link or lies behind one. */
export class WorkingFolder {
  readonly #prefix: string;
  readonly #linked = new Map<string, boolean>([["", false]]);

  constructor(root: string) {
    this.#prefix = asGitPath(`${root}/`);
  }

  /** Undefined if there is no such file, and null if that cannot be told. */
  stats(path: string): Stats | null | undefined {
    return unlessUnreadable(() => {
      const stats = lstatSync(this.#placeOf(path));
      return stats.isFile() && !this.#isBehindLink(path) ? stats : undefined;
    });
  }

  /** Its first bytes. Undefined if there is no such file, and null if it cannot be read. */
  read(path: string, limit = READ_BYTES, stats = this.stats(path)): Buffer | null | undefined {
    if (!stats) return stats;
    return unlessUnreadable(() => {
      const bytes = Buffer.allocUnsafeSlow(Math.min(stats.size, limit));
      const file = openSync(this.#placeOf(path), "r");
      try {
        return bytes.subarray(0, readSync(file, bytes));
      } finally {
        closeSync(file);
      }
    });
  }

  #placeOf(path: string): string | Buffer {
    const place = this.#prefix + path;
    return isAscii(place) ? place : bytesOfPath(place);
  }

  #isBehindLink(path: string): boolean {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    const answer =
      this.#linked.get(folder) ?? (this.#isBehindLink(folder) || lstatSync(this.#placeOf(folder)).isSymbolicLink());
    this.#linked.set(folder, answer);
    return answer;
  }
}

function unlessUnreadable<T>(read: () => T): T | null | undefined {
  try {
    return read();
  } catch (error) {
    return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR" ? undefined : null;
  }
}

export function readWorkingFiles(root: string, paths: readonly string[], limit = READ_BYTES): Files {
  const folder = new WorkingFolder(root);
  const files: Files = new Map();
  for (const path of paths) {
    const content = folder.read(path, limit);
    if (content !== undefined) files.set(path, content);
  }
  return files;
}
