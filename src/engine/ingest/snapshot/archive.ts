import { sum } from "../../../shared/collections.ts";
import { isSourceByName, SAMPLE_BYTES } from "./kinds.ts";
import { ARCHIVE_LIMITS, type ArchiveLimits, isIgnored } from "./limits.ts";
import { type ArchivedFile, describeFile, describeOmissions, type Omission } from "./omissions.ts";
import { normalisePath, type Snapshot } from "./snapshot.ts";
import type { TarEntry } from "./tar.ts";
import { TextStore } from "./text-store.ts";
import { entriesOf } from "./unpack.ts";

/** What a file takes that is only listed. */
const BYTES_FOR_A_NAME = 200;

type ChangedPaths = () => readonly string[] | Promise<readonly string[]>;

/**
 * Reads a tar or tar.gz stream in one pass. Paths keep a top folder until `reconcile` has seen the diff.
 * `changedPaths` is asked only if the text may not fit, so that what is near the change can be kept first.
 */
export function readArchive(
  body: ReadableStream<Uint8Array>,
  limits: ArchiveLimits = ARCHIVE_LIMITS,
  changedPaths: ChangedPaths = () => [],
): Promise<Snapshot> {
  return readEntries(entriesOf(body, limits), limits, changedPaths);
}

export async function readEntries(
  entries: AsyncIterable<TarEntry>,
  limits: ArchiveLimits,
  changedPaths: ChangedPaths,
): Promise<Snapshot> {
  const store = new TextStore(limits.keptBytes);
  const files = new Map<string, ArchivedFile>();
  const omissions: Omission[] = [];
  for await (const entry of entries) {
    const { name, type } = entry;
    const path = normalisePath(name);
    if (path === "" || isIgnored(name)) continue;
    const isSource = isSourceByName(name);
    if (path === null) {
      omissions.push({ path: name, reason: "outside", isSource });
    } else if (type === "file") {
      // As when tar extracts, a later entry replaces an earlier one of the same name.
      store.remove(path);
      if (store.needsRanking(Math.min(entry.size, limits.fileBytes))) store.rankBy(await changedPaths());
      files.set(path, await takeFile(entry, path, store, limits));
    } else if (type === "hard link" && isSource && !files.has(path)) {
      omissions.push({ path, reason: "unreadable", isSource });
    }
  }
  for (const [path, { reason, isSource }] of files) {
    if (reason && !store.has(path)) omissions.push({ path, reason, isSource });
  }

  const paths = [...files.keys()].sort();
  return {
    list: () => paths,
    isKept: (path) => store.has(path),
    isBinary: (path) => files.get(path)?.isBinary ?? false,
    bytes: (path) => store.bytes(path),
    size: (path) => files.get(path)?.size ?? null,
    read: async (path) => store.read(path),
    search: async (words, among) => store.search(words, among),
    heldBytes: store.usedBytes + sum(paths, (path) => (store.has(path) ? 0 : BYTES_FOR_A_NAME + path.length)),
    gaps: describeOmissions(omissions, limits),
    hasAllSource: !omissions.some(({ isSource }) => isSource),
    mayHaveTopFolder: true,
  };
}

async function takeFile(entry: TarEntry, path: string, store: TextStore, limits: ArchiveLimits): Promise<ArchivedFile> {
  const { size } = entry;
  const bytes = await entry.read(size > limits.fileBytes ? SAMPLE_BYTES : size);
  const { kind, ...file } = describeFile(path, size, bytes, limits);
  if (file.reason === "full") store.offer(path, bytes, kind);
  return file;
}
