import { LRUCache } from "lru-cache";
import { decodeText, splitLines } from "../../shared/text.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

const FILES_KEPT = 8;

/** Gives a file's lines. Only the latest few are kept unpacked, since thousands of changed files would not fit. */
export function recentLinesOf(snapshot: Snapshot | null): (path: string) => readonly string[] {
  const recent = new LRUCache<string, readonly string[]>({
    max: FILES_KEPT,
    memoMethod: (path) => splitLines(decodeText(snapshot?.bytes(path) ?? new Uint8Array())),
  });
  return (path) => recent.memo(path);
}
