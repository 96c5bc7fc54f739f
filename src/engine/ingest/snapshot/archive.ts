import { type Gap, gap } from "../../../contract/gaps.ts";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { sum } from "../../../shared/collections.ts";
import {
  isBinary,
  isIgnored,
  isServedScript,
  isSourceByName,
  isUtf16WithoutBom,
  kindOf,
  SAMPLE_BYTES,
} from "./kinds.ts";
import { ARCHIVE_LIMITS, type ArchiveLimits } from "./limits.ts";
import { normalisePath, type Snapshot } from "./snapshot.ts";
import type { TarEntry } from "./tar.ts";
import { TextStore } from "./text-store.ts";
import { entriesOf } from "./unpack.ts";

type Reason = "outside" | "large" | "unreadable" | "utf16" | "full";

interface Omission {
  path: string;
  reason: Reason;
  /** Whether it may hold callers. */
  isSource: boolean;
}

/** What a file takes that is only listed. */
const BYTES_FOR_A_NAME = 200;
const NAMES_SHOWN = 5;
const NAME_LENGTH = 120;
/** An archive can list far more than a report has room for. */
const MAX_PATHS = 100;
const MAX_PATH_LENGTH = 1024;

/** One gap for each reason, with source named first. */
function describeOmissions(omissions: readonly Omission[], limits: ArchiveLimits): Gap[] {
  const openings: Record<Reason, string> = {
    outside: "Archive entries whose paths are absolute or lead outside it were skipped",
    large: `Source files over ${limits.fileBytes / MEGABYTE} MB were not read`,
    unreadable: "Source files that are binary or hard links were not read",
    utf16: "Files in UTF-16 with no byte order mark were not read",
    full: `The archive's text does not fit into ${limits.keptBytes / MEGABYTE} MB compressed, so some files were not read`,
  };
  const ordered = omissions.toSorted((left, right) => Number(right.isSource) - Number(left.isSource));
  return Object.entries(openings).flatMap(([reason, opening]) => {
    const paths = ordered.filter((omission) => omission.reason === reason).map(({ path }) => path);
    if (paths.length === 0) return [];
    const names = paths.slice(0, NAMES_SHOWN).map((path) => JSON.stringify(path.slice(0, NAME_LENGTH)));
    const rest = paths.length - names.length;
    const text = `${opening}: ${names.join(", ")}${rest > 0 ? ` and ${rest.toLocaleString("en-US")} more` : ""}.`;
    return [
      gap(
        "snapshot-partial",
        text,
        paths.slice(0, MAX_PATHS).map((path) => path.slice(0, MAX_PATH_LENGTH)),
      ),
    ];
  });
}

interface ArchivedFile {
  size: number;
  isSource: boolean;
  isBinary: boolean;
  /** What to report if the store turns out not to hold its text; null if nobody would miss it. */
  reason: Reason | null;
}

/**
 * Reads a tar or tar.gz stream in one pass. Paths keep a top folder until `reconcile` has seen the diff.
 * `changedPaths` is asked only if the text may not fit, so that what is near the change can be kept first.
 */
export async function readArchive(
  body: ReadableStream<Uint8Array>,
  limits: ArchiveLimits = ARCHIVE_LIMITS,
  changedPaths: () => readonly string[] | Promise<readonly string[]> = () => [],
): Promise<Snapshot> {
  const store = new TextStore(limits.keptBytes);
  const files = new Map<string, ArchivedFile>();
  const omissions: Omission[] = [];
  for await (const entry of entriesOf(body, limits)) {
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
    search: async (words, among) =>
      store.search(
        words,
        paths.filter((path) => among(path)),
      ),
    heldBytes: store.usedBytes + sum(paths, (path) => (store.has(path) ? 0 : BYTES_FOR_A_NAME + path.length)),
    gaps: describeOmissions(omissions, limits),
    hasAllSource: !omissions.some(({ isSource }) => isSource),
    mayHaveTopFolder: true,
  };
}

async function takeFile(entry: TarEntry, path: string, store: TextStore, limits: ArchiveLimits): Promise<ArchivedFile> {
  const { size } = entry;
  const isLarge = size > limits.fileBytes;
  const bytes = await entry.read(isLarge ? SAMPLE_BYTES : size);
  const kind = kindOf(path, bytes);
  const file = { size, isSource: kind === "source", isBinary: isBinary(bytes) };
  if (isLarge)
    return { ...file, isSource: file.isSource && !isServedScript(path), reason: isSourceByName(path) ? "large" : null };
  if (file.isBinary) {
    const isMisread = kind !== "other" && isUtf16WithoutBom(bytes);
    return { ...file, isBinary: !isMisread, reason: isMisread ? "utf16" : isSourceByName(path) ? "unreadable" : null };
  }
  store.offer(path, bytes, kind);
  return { ...file, reason: "full" };
}
