/** What the command remembers of a repository's files between runs, so that it need not read them all again. */
import { createHash } from "node:crypto";
import { hashText } from "../../code/graph/facts/codec.ts";
import { type FileSummary, SUMMARY_VERSION } from "../../engine/ingest/snapshot/listed.ts";
import type { Cache } from "../../shared/store.ts";

/** An edit rewrites only one part, and each is small enough for the cache. */
const PARTS = 16;
const TTL_SECONDS = 30 * 24 * 60 * 60;

/** One version of a file. It has no text, but for what this process has read. */
export interface KnownFile extends FileSummary {
  /** The blob id of as much of it as is read. */
  id: string;
  /** The object in git that it was read from. */
  gitId: string | null;
  /** Its size, times and inode when it was read from the working tree. */
  stamp: string | null;
  content?: Buffer;
}

type Row = [
  path: string,
  id: string,
  gitId: string | null,
  stamp: string | null,
  size: number,
  form: KnownFile["form"],
  slots: number,
];

const checksumOf = (text: string): string => createHash("sha1").update(text).digest("hex");

/** A checksum, the rows as JSON, and all their filters in base64, on a line each. */
function encode(files: ReadonlyMap<string, KnownFile>): string {
  const rows = [...files].map(
    ([path, { id, gitId, stamp, size, form, filter }]): Row => [
      path,
      id,
      gitId,
      stamp,
      size,
      form,
      filter?.length ?? 0,
    ],
  );
  const filters = [...files.values()].flatMap(({ filter }) =>
    filter ? [new Uint8Array(filter.buffer, filter.byteOffset, filter.byteLength)] : [],
  );
  const body = `${JSON.stringify(rows)}\n${Buffer.concat(filters).toString("base64")}`;
  return `${checksumOf(body)}\n${body}`;
}

function decode(stored: string): Map<string, KnownFile> {
  const files = new Map<string, KnownFile>();
  const [checksum = "", rows = "", filters = ""] = stored.split("\n");
  if (checksum !== checksumOf(stored.slice(checksum.length + 1))) return files;
  const all = new Int32Array(new Uint8Array(Buffer.from(filters, "base64")).buffer);
  let at = 0;
  for (const [path, id, gitId, stamp, size, form, slots] of JSON.parse(rows) as Row[]) {
    files.set(path, { id, gitId, stamp, size, form, filter: slots > 0 ? all.subarray(at, at + slots) : null });
    at += slots;
  }
  return files;
}

/** The last version that was seen of each path. */
export class FileIndex {
  readonly #cache: Cache;
  readonly #parts: Array<{ key: string; files: Map<string, KnownFile>; isChanged: boolean }>;
  readonly #files: Map<string, KnownFile>;

  static async open(cache: Cache, root: string): Promise<FileIndex> {
    const keys = Array.from({ length: PARTS }, (_, part) => `files:${SUMMARY_VERSION}:${part}:${root}`);
    return new FileIndex(cache, keys, await cache.getMany(keys));
  }

  private constructor(cache: Cache, keys: readonly string[], stored: ReadonlyArray<string | null>) {
    this.#cache = cache;
    this.#parts = keys.map((key, at) => ({ key, files: decode(stored[at] ?? ""), isChanged: false }));
    this.#files = new Map();
    for (const { files } of this.#parts) for (const [path, file] of files) this.#files.set(path, file);
  }

  get(path: string): KnownFile | undefined {
    return this.#files.get(path);
  }

  set(path: string, file: KnownFile): void {
    this.#files.set(path, file);
    this.#partToChange(path)?.set(path, file);
  }

  /** Forgets every path but these, and writes what has changed. */
  async save(present: ReadonlyMap<string, unknown>): Promise<void> {
    for (const path of this.#files.keys()) {
      if (present.has(path)) continue;
      this.#files.delete(path);
      this.#partToChange(path)?.delete(path);
    }
    const changed = this.#parts.filter(({ isChanged }) => isChanged);
    for (const part of changed) part.isChanged = false;
    await this.#cache.putMany(
      changed.map(({ key, files }) => [key, encode(files)]),
      TTL_SECONDS,
    );
  }

  #partToChange(path: string): Map<string, KnownFile> | undefined {
    const part = this.#parts[hashText(path) % PARTS];
    if (part) part.isChanged = true;
    return part?.files;
  }
}
