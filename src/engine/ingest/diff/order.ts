import type { Gap } from "../../../contract/gaps.ts";
import { unfinished } from "../../../contract/gaps.ts";
import { blobsAgree, type FilePatch, type Patch } from "./patch.ts";

const ASSUMED_ORDER =
  "The log's commits undo one another and nothing shows their order, so they were read as newest first. If --reverse was used, leave it out.";

/** Nothing in a log says whether --reverse was used: blob ids and renames tell, and failing that, dates. */
export function oldestFirst(patches: Patch[]): { patches: Patch[]; unread: Gap[] } {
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
