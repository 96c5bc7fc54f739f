import { sum } from "../../../shared/collections.ts";
import type { Snapshot } from "./snapshot.ts";

/** Where a path of a view gets its content. A file with `isWithheld` is listed, but has no text. */
export interface ContentOrigin {
  snapshot: Snapshot;
  path: string;
  isWithheld?: true;
}

export function originsOf(snapshot: Snapshot, folder = ""): Map<string, ContentOrigin> {
  const paths = snapshot.list().filter((path) => path.startsWith(folder));
  return new Map(paths.map((path) => [path.slice(folder.length), { snapshot, path }]));
}

/** A snapshot made of other snapshots' files, under paths of its own. Nothing is copied. */
export function viewOf(
  origins: ReadonlyMap<string, ContentOrigin>,
  rest: Pick<Snapshot, "gaps" | "hasAllSource">,
): Snapshot {
  const paths = [...origins.keys()].sort();
  const readable = (path: string): ContentOrigin | undefined =>
    origins.get(path)?.isWithheld ? undefined : origins.get(path);
  return {
    list: () => paths,
    isKept(path) {
      const origin = readable(path);
      return origin?.snapshot.isKept(origin.path) ?? false;
    },
    isBinary(path) {
      const origin = origins.get(path);
      return origin?.snapshot.isBinary(origin.path) ?? false;
    },
    bytes(path) {
      const origin = readable(path);
      return origin ? origin.snapshot.bytes(origin.path) : null;
    },
    blobId(path) {
      const origin = readable(path);
      return origin?.snapshot.blobId?.(origin.path) ?? null;
    },
    size(path) {
      const origin = origins.get(path);
      return origin ? origin.snapshot.size(origin.path) : null;
    },
    async read(path) {
      const origin = readable(path);
      return origin ? origin.snapshot.read(origin.path) : null;
    },
    search: (words, among) =>
      searchOrigins(
        words,
        paths.flatMap((path) => {
          const origin = readable(path);
          return origin && among(path) ? [[path, origin] as const] : [];
        }),
      ),
    heldBytes: sum([...new Set([...origins.values()].map(({ snapshot }) => snapshot))], ({ heldBytes }) => heldBytes),
    gaps: rest.gaps,
    hasAllSource: rest.hasAllSource,
  };
}

async function searchOrigins(
  words: readonly string[],
  origins: readonly (readonly [string, ContentOrigin])[],
): Promise<Map<string, string[]>> {
  const wanted = new Map<Snapshot, Set<string>>();
  for (const [, { snapshot, path }] of origins)
    wanted.set(snapshot, (wanted.get(snapshot) ?? new Set<string>()).add(path));
  const answers = new Map<Snapshot, Map<string, string[]>>();
  for (const [snapshot, paths] of wanted)
    answers.set(snapshot, await snapshot.search(words, (path) => paths.has(path)));
  const found = new Map<string, string[]>();
  for (const [path, origin] of origins) {
    const held = answers.get(origin.snapshot)?.get(origin.path);
    if (held) found.set(path, held);
  }
  return found;
}
