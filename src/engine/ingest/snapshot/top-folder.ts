import type { Diff } from "../diff/types.ts";
import type { Snapshot } from "./snapshot.ts";
import { originsOf, viewOf } from "./view.ts";

/** Names that a repository gives to a folder of its own, and that nobody gives to a checkout. */
const INNER_FOLDER = /^(?:src|source|lib|app|apps|packages|pkg|cmd|internal|crates|tests?|docs?|scripts|\.\w+)\/$/;

/** Drops the folder that an archive wraps around the repository, if the diff's paths show that it is one. */
export function withoutTopFolder(snapshot: Snapshot, diff: Diff): Snapshot {
  const folder = snapshot.mayHaveTopFolder ? onlyFolder(snapshot.list()) : null;
  return folder && isWrapper(folder, snapshot, diff) ? viewOf(originsOf(snapshot, folder), snapshot) : snapshot;
}

function onlyFolder(paths: readonly string[]): string | null {
  const folder = firstFolder(paths[0] ?? "");
  return folder && paths.every((path) => path.startsWith(folder)) ? folder : null;
}

function isWrapper(folder: string, snapshot: Snapshot, diff: Diff): boolean {
  const changed = diff.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
  const present = (prefix: string): number => changed.filter((path) => snapshot.size(prefix + path) !== null).length;
  const lead = present(folder) - present("");
  if (lead !== 0) return lead > 0;
  // No changed file is there to tell, but the folders that they go into may be.
  const targets = new Set(changed.map(firstFolder).filter((name) => name !== ""));
  if (snapshot.list().some((path) => targets.has(firstFolder(path.slice(folder.length))))) return true;
  return !targets.has(folder) && !INNER_FOLDER.test(folder);
}

/** With its slash; empty for a file at the root. */
function firstFolder(path: string): string {
  return path.slice(0, path.indexOf("/") + 1);
}
