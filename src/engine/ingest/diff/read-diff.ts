import { type Gap, unfinished } from "../../../contract/gaps.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { refuseOversizedPaths } from "../limits.ts";
import { diagnoseNoChanges } from "./diagnose.ts";
import { gapsOfLeftOut, withoutLines } from "./leave-out.ts";
import { blobsAgree, type FilePatch, isBlank, type Patch } from "./patch.ts";
import { refusal } from "./refusals.ts";
import { scan } from "./scan.ts";
import { netFiles } from "./series.ts";
import { readSource } from "./source.ts";
import type { Diff } from "./types.ts";

const ASSUMED_ORDER =
  "The log's commits undo one another and nothing shows their order, so they were read as newest first. If --reverse was used, leave it out.";

/** Nothing in a log says whether --reverse was used: blob ids and renames tell, and failing that, dates. */
function oldestFirst(patches: Patch[]): { patches: Patch[]; unread: Gap[] } {
  const { forward, backward, isReversible } = countLinks(patches);
  const direction = forward - backward || dateTrend(patches);
  const isLog = patches.some((patch) => patch.fromLog);
  const isNewestFirst = direction === 0 ? isLog : direction < 0;
  return {
    patches: isNewestFirst ? patches.toReversed() : patches,
    unread: direction === 0 && isLog && isReversible ? [unfinished("diff-unread", ASSUMED_ORDER)] : [],
  };
}

function countLinks(patches: Patch[]): { forward: number; backward: number; isReversible: boolean } {
  const links = { forward: 0, backward: 0, isReversible: false };
  const latest = new Map<string, FilePatch>();
  for (const { changes } of patches) {
    for (const change of changes) {
      const listedBefore = latest.get(change.path) ?? latest.get(sourceOf(change));
      if (!listedBefore) continue;
      const [isForward, isBackward] = [leadsTo(listedBefore, change), leadsTo(change, listedBefore)];
      links.forward += Number(isForward);
      links.backward += Number(isBackward);
      links.isReversible ||= isForward && isBackward && change.hunks.length > 0 && listedBefore.hunks.length > 0;
    }
    for (const change of changes) latest.set(sourceOf(change), change).set(change.path, change);
  }
  return links;
}

function sourceOf(change: FilePatch): string {
  return change.status === "renamed" ? (change.oldPath ?? change.path) : change.path;
}

function leadsTo(earlier: FilePatch, later: FilePatch): boolean {
  const vacates = earlier.status === "deleted" || earlier.status === "renamed";
  const creates = later.status !== "modified" && later.status !== "deleted";
  if (vacates && creates && sourceOf(earlier) === later.path) return true;
  if (earlier.status === "deleted" || later.status === "added" || later.status === "copied") return false;
  return earlier.path === sourceOf(later) && blobsAgree(earlier.newBlob, later.oldBlob);
}

function dateTrend(patches: Patch[]): number {
  const times = patches.map((patch) => patch.time).filter((time) => time !== null);
  return times.reduce((trend, time, index) => trend + Math.sign(time - (times[index - 1] ?? time)), 0);
}

/** Reads a unified diff, a log or a series of patches. Throws a `Problem` for input that it cannot read. */
export function readDiff(input: Uint8Array | string): Diff {
  const source = readSource(input);
  if (source.lines.every(isBlank)) return { files: [], commits: [], unread: [] };

  const scanned = scan(source);
  if (scanned.patches.every((patch) => patch.changes.length === 0)) {
    throw refusal(diagnoseNoChanges(source.lines, scanned.patches.length > 0));
  }
  const ordered = oldestFirst(scanned.patches);
  const net = netFiles(ordered.patches);
  refuseOversizedPaths(net.files.map(({ path }) => path));
  const leftOut = new Set(
    scanned.patches.flatMap(({ changes }) => changes.flatMap(({ path, isLeftOut }) => (isLeftOut ? [path] : []))),
  );
  return {
    files: net.files.map((file) => (leftOut.has(file.path) ? withoutLines(file) : file)),
    commits: ordered.patches.flatMap((patch) => patch.commit ?? []),
    unread: distinctBy(
      scanned.unread.concat(ordered.unread, net.unread, gapsOfLeftOut([...leftOut])),
      ({ text }) => text,
    ),
  };
}
