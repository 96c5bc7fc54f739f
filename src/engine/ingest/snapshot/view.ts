import { addTo, byText, sum } from "../../../shared/collections.ts";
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
  /** For each snapshot, the paths under which its files are readable here. */
  const namesBySource = new Map<Snapshot, Map<string, string[]>>();
  origins.forEach(({ snapshot, path, isWithheld }, name) => {
    const names = namesBySource.get(snapshot) ?? new Map<string, string[]>();
    namesBySource.set(snapshot, names);
    if (!isWithheld) addTo(names, path, name);
  });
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
    async search(words, among) {
      const found: Array<[string, string[]]> = [];
      for (const [snapshot, names] of namesBySource) {
        const answer = await snapshot.search(words, (path) => names.get(path)?.some((one) => among(one)) ?? false);
        for (const [path, held] of answer)
          for (const name of names.get(path) ?? []) if (among(name)) found.push([name, held]);
      }
      return new Map(found.sort(([left], [right]) => byText(left, right)));
    },
    heldBytes: sum([...namesBySource.keys()], ({ heldBytes }) => heldBytes),
    gaps: rest.gaps,
    hasAllSource: rest.hasAllSource,
  };
}
