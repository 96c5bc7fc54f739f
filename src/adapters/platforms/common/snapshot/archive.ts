import { readArchive } from "../../../../engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { originsOf, viewOf } from "../../../../engine/ingest/snapshot/view.ts";
import { MEGABYTE } from "../../../../shared/bytes.ts";
import { blobIdOf } from "../../../../shared/hash.ts";
import type { Reading, TreeEntry } from "../reading.ts";

const CARRIAGE_RETURN = 13;
const LINE_FEED = 10;

/** The head's tarball, without the folder that the host wraps it in. */
export async function readTarball(
  { requests, room }: Reading,
  path: string,
  changedPaths: () => Promise<string[]>,
): Promise<Snapshot> {
  const limits = { ...ARCHIVE_LIMITS, keptBytes: Math.floor(room.archive / MEGABYTE) * MEGABYTE };
  const archive = await requests.stream(path, (body) => readArchive(body, limits, changedPaths));
  const folder = /^[^/]*\//.exec(archive.list()[0] ?? "")?.[0] ?? "";
  const gaps = archive.gaps.map((gap) => ({
    ...gap,
    text: gap.text.replaceAll(`"${folder}`, '"'),
    paths: gap.paths.map((path) => path.slice(folder.length)),
  }));
  return viewOf(originsOf(archive, folder), { gaps, hasAllSource: archive.hasAllSource });
}

/** Null if `git archive` left the file out or rewrote it, as for `export-subst`. Line endings alone do not count. */
export async function exactBytes(archive: Snapshot | null, entry: TreeEntry | undefined): Promise<Uint8Array | null> {
  const bytes = entry && archive?.bytes(entry.path);
  if (!bytes) return null;
  if ((await blobIdOf(bytes)) === entry.sha) return bytes;
  const withLineFeeds = bytes.filter((byte, at) => byte !== CARRIAGE_RETURN || bytes[at + 1] !== LINE_FEED);
  return (await blobIdOf(withLineFeeds)) === entry.sha ? withLineFeeds : null;
}
