/** Git calls a file binary for one NUL, for UTF-16, or because an attribute says so. Its text is then in the upload. */
import { formatOf } from "../../languages/paths.ts";
import { blobIdOf } from "../../shared/hash.ts";
import { decodeText } from "../../shared/text.ts";
import type { Diff, FileDiff } from "./diff/types.ts";
import { countLines } from "./limits.ts";
import { isBinary } from "./snapshot/kinds.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { asAdded } from "./whole-files.ts";

async function newTextOf(
  { binary, kind, status, path, oldBlob }: FileDiff,
  snapshot: Snapshot,
): Promise<string | null> {
  const isWanted = binary && kind === "file" && status !== "deleted" && formatOf(path) !== "media";
  const bytes = isWanted ? snapshot.bytes(path) : null;
  if (!bytes || isBinary(bytes)) return null;
  // An upload may be of the old side, and with no hunks only the id can show that.
  return oldBlob && (await blobIdOf(bytes)).startsWith(oldBlob) ? null : decodeText(bytes);
}

/** Adds at most `room` lines. A file that does not fit stays binary. */
export async function withBinaryText(diff: Diff, snapshot: Snapshot, room: number): Promise<Diff> {
  const files: FileDiff[] = [];
  let left = room;
  for (const file of diff.files) {
    const text = await newTextOf(file, snapshot);
    if (text === null || countLines(text) >= left) {
      files.push(file);
      continue;
    }
    const { hunks, additions } = asAdded(file.path, text);
    left -= additions;
    files.push({ ...file, binary: false, hunks, additions, isOldSideUnknown: true });
  }
  return { ...diff, files };
}
