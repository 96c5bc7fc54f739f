import type { Diff } from "./types.ts";

/** Gives a diff that was made inside a folder, as by `git diff --relative`, its paths from the root. */
export function inDirectory(diff: Diff, directory: string | null): Diff {
  if (!directory) return diff;
  const full = (path: string): string => `${directory}/${path}`;
  return {
    ...diff,
    files: diff.files.map((file) => ({ ...file, path: full(file.path), oldPath: file.oldPath && full(file.oldPath) })),
    unread: diff.unread.map((one) => ({ ...one, paths: one.paths.map(full) })),
  };
}
