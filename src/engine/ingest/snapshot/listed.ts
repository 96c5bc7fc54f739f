/** A snapshot of files that lie on this machine. It reads a file only when its text is asked for. */
import { decodeText } from "../../../shared/text.ts";
import { isBinary, isByteEncoded, isSourceByName, isUtf16WithoutBom } from "./kinds.ts";
import { ARCHIVE_LIMITS, isIgnored } from "./limits.ts";
import { describeFile, describeOmissions, type Omission } from "./omissions.ts";
import type { Snapshot } from "./snapshot.ts";
import { filterOf, searchFiles, type WordFilter } from "./word-filter.ts";

/** Raise it whenever the same bytes would give another summary. */
export const SUMMARY_VERSION = 1;

/** What has to be known of every file. It depends only on the bytes, so it can be kept between reviews. */
export interface FileSummary {
  size: number;
  form: "text" | "binary" | "utf16";
  filter: WordFilter | null;
}

export function summaryOf(bytes: Uint8Array): FileSummary {
  const form = !isBinary(bytes) ? "text" : isUtf16WithoutBom(bytes) ? "utf16" : "binary";
  const summary = { size: bytes.length, form, filter: null } as const;
  return hasText(summary) && isByteEncoded(bytes) ? { ...summary, filter: filterOf(bytes) } : summary;
}

export function hasText({ size, form }: FileSummary): boolean {
  return form === "text" && size <= ARCHIVE_LIMITS.fileBytes;
}

export interface ListedFile extends FileSummary {
  /** The blob id of its content. */
  id: string;
  content(): Uint8Array;
}

/** It is what `readArchive` makes of the same files, with room for all of them. Null is a file that cannot be read. */
export function snapshotOfListed(listed: Iterable<readonly [path: string, file: ListedFile | null]>): Snapshot {
  const files = new Map<string, ListedFile>();
  const texts = new Map<string, ListedFile>();
  const binaries = new Set<string>();
  const unread: Omission[] = [];
  const omissions: Omission[] = [];
  for (const [path, file] of listed) {
    if (isIgnored(path)) continue;
    if (file) files.set(path, file);
    else if (isSourceByName(path)) unread.push({ path, reason: "unreadable", isSource: true });
  }
  for (const [path, file] of files) {
    if (hasText(file)) texts.set(path, file);
    else if (file.form === "utf16" || isSourceByName(path)) {
      const { reason, isSource, isBinary } = describeFile(path, file.size, file.content(), ARCHIVE_LIMITS);
      if (reason) omissions.push({ path, reason, isSource });
      if (isBinary) binaries.add(path);
    } else if (file.form === "binary") binaries.add(path);
  }
  omissions.unshift(...unread);

  const paths = [...files.keys()].sort();
  const textOf = (file: ListedFile): string => decodeText(file.content());
  return {
    list: () => paths,
    isKept: (path) => texts.has(path),
    isBinary: (path) => binaries.has(path),
    bytes: (path) => texts.get(path)?.content() ?? null,
    blobId: (path) => texts.get(path)?.id ?? null,
    size: (path) => files.get(path)?.size ?? null,
    async read(path) {
      const file = texts.get(path);
      return file ? textOf(file) : null;
    },
    search: async (words, among) => searchFiles(words, texts, among, textOf),
    heldBytes: 0,
    gaps: describeOmissions(omissions, ARCHIVE_LIMITS),
    hasAllSource: !omissions.some(({ isSource }) => isSource),
    mayHaveTopFolder: true,
  };
}
