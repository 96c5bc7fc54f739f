import type { Gap } from "../../../contract/gaps.ts";
import { unfinished } from "../../../contract/gaps.ts";
import { type CommitPatch, type Composed, changesContent, compose } from "./compose.ts";
import { type FilePatch, kindOf, type Patch } from "./patch.ts";
import { shown } from "./paths.ts";
import type { DiffLine, FileDiff } from "./types.ts";

const SHORT_ID_LENGTH = 7;

/** One file through a series, under all its names. */
interface FileHistory {
  first: FilePatch;
  last: FilePatch;
  steps: CommitPatch[];
  /** Files whose path it took. */
  replaced: FileHistory[];
}

/** Folds patches, oldest first, into one entry for each path. */
export function netFiles(patches: readonly Patch[]): { files: FileDiff[]; unread: Gap[] } {
  const histories = followFiles(patches);
  const files = new Map<string, FileDiff>();
  const unread: Gap[] = [];
  const isFree = (path: string): boolean => !histories.has(path) && !files.has(path);
  for (const history of histories.values()) {
    const file = netFile(history);
    // A file that is renamed and then deleted was only ever there under its first name.
    const wasThere = history.first.status !== "added" && history.first.status !== "copied";
    if (file.status === "deleted" && wasThere && isFree(originOf(history.first))) file.path = originOf(history.first);
    files.set(file.path, file);
    if (file.uncomposed) unread.push(unfinished("diff-unread", uncomposedNote(file.path), [file.path]));
    for (const gone of replacedBy(history).map(netFile)) {
      inherit(file, gone);
      if (gone.hunks.length > 0) unread.push(unfinished("diff-unread", replacedNote(gone.path), [gone.path]));
    }
  }
  return { files: Array.from(files.values()), unread };
}

/** Each file's history, by its last path. */
function followFiles(patches: readonly Patch[]): Map<string, FileHistory> {
  const current = new Map<string, FileHistory>();
  for (const [index, patch] of patches.entries()) {
    const commit = patch.commit?.id?.slice(0, SHORT_ID_LENGTH) ?? `patch ${index + 1}`;
    // A patch's renames happen at once, so all sources are taken before any target is set.
    const moved = patch.changes.map((change) => takeSource(current, change));
    for (const [position, change] of patch.changes.entries()) {
      const occupant = current.get(change.path);
      const continued = change.oldPath === null ? occupant : moved[position];
      const history = continued ?? { first: change, last: change, steps: [], replaced: [] };
      history.last = change;
      history.steps.push({ change, commit });
      if (occupant && occupant !== history) history.replaced.push(occupant);
      current.set(change.path, history);
    }
  }
  return current;
}

function replacedBy(history: FileHistory): FileHistory[] {
  const found = history.replaced.slice();
  for (const { replaced } of found) for (const earlier of replaced) found.push(earlier);
  return found;
}

function takeSource(current: Map<string, FileHistory>, { status, oldPath }: FilePatch): FileHistory | undefined {
  if (status !== "renamed" || oldPath === null) return undefined;
  const history = current.get(oldPath);
  current.delete(oldPath);
  return history;
}

function netFile({ first, last, steps }: FileHistory): FileDiff {
  const changes = steps.map((step) => step.change);
  const status = netStatus(first, last);
  const isNew = first.status === "added" || first.status === "copied";
  const oldMode = first.status === "added" ? null : (changes.find((change) => change.oldMode)?.oldMode ?? null);
  const lastMode = changes.findLast((change) => change.newMode)?.newMode ?? null;
  const { hunks, transient, isWhole }: Composed =
    steps.length === 1 ? { hunks: first.hunks, transient: [], isWhole: true } : compose(steps);
  return {
    path: last.path,
    oldPath: status === "renamed" || status === "copied" ? originOf(first) : null,
    status,
    kind: kindOf(lastMode ?? oldMode),
    binary: changes.findLast(changesContent)?.binary ?? false,
    oldMode,
    newMode: status === "deleted" ? null : lastMode,
    hunks: isNew && status === "deleted" && isWhole ? [] : hunks,
    additions: countLines(changes, "added"),
    deletions: countLines(changes, "removed"),
    transient,
    ...(last.binary && first.oldBlob && status === "modified" ? { oldBlob: first.oldBlob.slice(0, 7) } : {}),
    ...(isWhole ? {} : { uncomposed: true }),
  };
}

function originOf(first: FilePatch): string {
  return first.oldPath ?? first.path;
}

function netStatus(first: FilePatch, last: FilePatch): FileDiff["status"] {
  if (last.status === "deleted") return "deleted";
  if (first.status === "added" || first.status === "copied") return first.status;
  return originOf(first) === last.path ? "modified" : "renamed";
}

function countLines(changes: FilePatch[], kind: DiffLine["kind"]): number {
  let count = 0;
  for (const hunk of changes.flatMap((change) => change.hunks)) {
    for (const line of hunk.lines) if (line.kind === kind) count++;
  }
  return count;
}

/** Keeps the counts and the history of a file whose path another has taken. */
function inherit(heir: FileDiff, gone: FileDiff): void {
  heir.additions += gone.additions;
  heir.deletions += gone.deletions;
  for (const line of gone.transient) heir.transient.push(line);
}

function uncomposedNote(path: string): string {
  return `The patches to ${shown(path)} do not follow from one another, as with side branches or unrelated diffs. All were read, but each keeps its own line numbers and a later one may undo an earlier one. \`git diff <base>...<head>\` gives the net change.`;
}

function replacedNote(path: string): string {
  return `A rename or a copy replaces ${shown(path)}; the changes to the file that was there were not read.`;
}
