/** Makes the patches that a host leaves out, from the files before and after. */
import { structuredPatch } from "diff";
import type { DiffLine, FileDiff, Hunk } from "../../../../engine/ingest/diff/types.ts";
import { ARCHIVE_LIMITS } from "../../../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { dialectOf } from "../../../../languages/index.ts";
import { sum } from "../../../../shared/collections.ts";
import { decodeText, splitLines } from "../../../../shared/text.ts";
import { type Content, type RequestAllowance, readBlobs } from "../blobs.ts";
import type { Reading, WantedBlob } from "../reading.ts";
import { exactBytes } from "../snapshot/archive.ts";

/** The search takes time with the square of this. */
const MAX_EDITS = 2000;
const KINDS: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed", " ": "context" };

function wholly(kind: "added" | "removed", texts: readonly string[]): Hunk[] {
  const [oldLines, newLines] = kind === "added" ? [0, texts.length] : [texts.length, 0];
  const lines = texts.map((text, at) => ({
    kind,
    text,
    oldLine: oldLines ? at + 1 : null,
    newLine: newLines ? at + 1 : null,
  }));
  return texts.length > 0
    ? [{ oldStart: Math.min(1, oldLines), oldLines, newStart: Math.min(1, newLines), newLines, section: "", lines }]
    : [];
}

/** Null if the two differ in too many lines to be compared. */
function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] | null {
  if (before.length === 0) return wholly("added", after);
  if (after.length === 0) return wholly("removed", before);
  const [oldText, newText] = [`${before.join("\n")}\n`, `${after.join("\n")}\n`];
  const patch = structuredPatch("", "", oldText, newText, "", "", { context: 3, maxEditLength: MAX_EDITS });
  if (!patch) return null;
  return patch.hunks.map((hunk) => {
    let { oldStart: oldLine, newStart: newLine } = hunk;
    const lines = hunk.lines.map((line): DiffLine => {
      const kind = KINDS[line.charAt(0)] ?? "context";
      return {
        kind,
        text: line.slice(1),
        oldLine: kind === "added" ? null : oldLine++,
        newLine: kind === "removed" ? null : newLine++,
      };
    });
    return { ...hunk, section: "", lines };
  });
}

/** For each side. */
const ALLOWANCE: RequestAllowance = { batches: 4, singles: 10 };
const NOTHING = new Uint8Array(0);
const BINARY_NAME = /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|jar|woff2?|ttf|otf|eot|mp[34]|mov|wasm|so|dll|exe)$/i;

/** By path. A file that is not in the result could not be rebuilt, or not within `room` bytes. */
export async function rebuild(
  reading: Reading,
  files: readonly FileDiff[],
  archive: () => Promise<Snapshot | null>,
  room: number,
): Promise<Map<string, FileDiff>> {
  const rebuilt = new Map<string, FileDiff>();
  for (const file of files)
    if (countsNoLines(file) && BINARY_NAME.test(file.path)) rebuilt.set(file.path, { ...file, binary: true });
  if (rebuilt.size === files.length) return rebuilt;

  const rest = files.filter(({ path }) => !rebuilt.has(path));
  const head = await reading.files.treeAt(
    reading.headSha,
    rest.map(({ path }) => path),
  );
  const base = rest.some(({ status }) => status !== "added") ? await reading.mergeBase() : null;
  const baseTree =
    base === null
      ? null
      : await reading.files.treeAt(
          base,
          rest.map(({ path, oldPath }) => oldPath ?? path),
        );
  const oldSides = new Map<FileDiff, WantedBlob>();
  const newSides = new Map<FileDiff, WantedBlob>();
  const changed: FileDiff[] = [];
  for (const file of rest.toSorted((a, b) => Number(!dialectOf(a.path)) - Number(!dialectOf(b.path)))) {
    const oldPath = file.oldPath ?? file.path;
    const [before, after] = [baseTree?.entries.get(oldPath), head.entries.get(file.path)];
    const isHuge = Math.max(before?.size ?? 0, after?.size ?? 0) > ARCHIVE_LIMITS.fileBytes;
    if (before && before.sha === after?.sha) rebuilt.set(file.path, { ...file, oldMode: before.mode });
    // No lines are counted in a binary file, and one of this size is not fetched to make sure.
    else if (isHuge && reading.countsLines && countsNoLines(file) && !dialectOf(file.path))
      rebuilt.set(file.path, { ...file, binary: true });
    else if (!isHuge) {
      changed.push(file);
      if (file.status !== "added" && base) oldSides.set(file, { commit: base, path: oldPath, size: before?.size });
      if (file.status !== "deleted")
        newSides.set(file, { commit: reading.headSha, path: file.path, size: after?.size });
    }
  }

  const snapshot = await archive();
  const archived = (path: string): Promise<Uint8Array | null> => exactBytes(snapshot, head.entries.get(path));
  for (const file of changed) if (await archived(file.path)) newSides.delete(file);
  const [olds, news] = await Promise.all([readSides(reading, oldSides), readSides(reading, newSides)]);
  let left = room;
  for (const file of changed) {
    if (left <= 0) break;
    const before = file.status === "added" ? NOTHING : olds.get(file);
    const after = file.status === "deleted" ? NOTHING : (news.get(file) ?? (await archived(file.path)));
    const whole = patched(file, before ?? null, after);
    if (!whole) continue;
    left -= sum(whole.hunks, ({ lines }) => sum(lines, ({ text }) => text.length + 2));
    rebuilt.set(file.path, whole);
  }
  return rebuilt;
}

/** True of binary files, but also of text that comes after the host has stopped counting. */
function countsNoLines({ additions, deletions }: FileDiff): boolean {
  return additions + deletions === 0;
}

async function readSides(
  { files }: Reading,
  sides: ReadonlyMap<FileDiff, WantedBlob>,
): Promise<Map<FileDiff, Content | undefined>> {
  const contents = await readBlobs(files, [...sides.values()], ALLOWANCE);
  return new Map([...sides].map(([file, wanted]) => [file, contents.get(wanted)]));
}

function patched(file: FileDiff, before: Content | null, after: Content | null): FileDiff | null {
  if (before === "binary" || after === "binary") return { ...file, binary: true };
  if (!before || !after) return null;
  const hunks = hunksBetween(splitLines(decodeText(before)), splitLines(decodeText(after)));
  if (!hunks) return null;
  const count = (kind: DiffLine["kind"]): number =>
    sum(hunks, ({ lines }) => sum(lines, (line) => Number(line.kind === kind)));
  return { ...file, hunks, additions: count("added"), deletions: count("removed") };
}
