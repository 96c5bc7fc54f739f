import type { Gap } from "../../../contract/gaps.ts";

/** The path from the repository's root, or null if it is absolute or climbs out. The root itself is "". */
export function normalisePath(path: string): string | null {
  if (/^(?:\/|[A-Za-z]:\/)/.test(path)) return null;
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return null;
    } else if (part !== "" && part !== ".") {
      parts.push(part);
    }
  }
  return parts.join("/");
}

/** The files that came with a change. Paths are relative to the repository's root, with `/` between folders. */
export interface Snapshot {
  /** Every regular file, sorted, whether or not its text was kept. */
  list(): readonly string[];
  /** It is a text file whose content was kept. */
  isKept(path: string): boolean;
  /** It is known to have no text, so nothing is missed by not keeping it. */
  isBinary(path: string): boolean;
  /** Its exact bytes; null unless it is kept. */
  bytes(path: string): Uint8Array | null;
  /** The git blob id of those bytes, if it is known without reading them. */
  blobId?(path: string): string | null;
  /** The size in bytes; null if there is no such file. */
  size(path: string): number | null;
  /** Null for a file that is absent, binary or not kept. */
  read(path: string): Promise<string | null>;
  /** For each of the files that holds one of the words as a whole identifier, the words that it holds. */
  search(words: readonly string[], among: (path: string) => boolean): Promise<Map<string, string[]>>;
  /** The memory that it takes. */
  heldBytes: number;
  /** What was left out. */
  gaps: readonly Gap[];
  /** False when source files were left out, so that something may have callers that are not in view. */
  hasAllSource: boolean;
  /** Set on an archive as it was read: `reconcile` decides whether its one top folder is part of the paths. */
  mayHaveTopFolder?: true;
}
