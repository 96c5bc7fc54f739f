/** Finds a manifest's lock files, and the packages in them. */
import type { Ecosystem, LockFile } from "../../languages/manifests.ts";
import { baseName } from "../../shared/paths.ts";
import type { Snapshot } from "../ingest/snapshot/snapshot.ts";
import { manifestAt } from "./security/dependencies.ts";

export function patternOf(name: string, { exactNames }: Ecosystem): string {
  return name.replace(/\W|_/g, (mark) => (!exactNames && "-_.".includes(mark) ? "[-_.]" : `[${mark}]`));
}

/** The lock files beside the manifest, or else in the nearest folder above it that has any. */
export function locksFor(
  path: string,
  ecosystem: Ecosystem,
  snapshot: Snapshot,
): Array<[path: string, lock: LockFile]> {
  const kinds = ecosystem.locks?.filter(({ of }) => of === baseName(path)) ?? [];
  const folders = path.split("/").slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    const found = kinds
      .map((lock): [string, LockFile] => [[...folders.slice(0, depth), lock.name].join("/"), lock])
      .filter(([place]) => snapshot.size(place) !== null);
    if (found.length > 0) return found;
  }
  return [];
}

/** A clean install brings the package, whichever other one asks for it. */
export async function isLocked(name: string, manifest: string, snapshot: Snapshot): Promise<boolean> {
  const ecosystem = manifestAt(manifest)?.ecosystem;
  if (!ecosystem) return false;
  for (const [path, { entry }] of locksFor(manifest, ecosystem, snapshot))
    if (new RegExp(entry(patternOf(name, ecosystem)), "im").test((await snapshot.read(path)) ?? "")) return true;
  return false;
}
