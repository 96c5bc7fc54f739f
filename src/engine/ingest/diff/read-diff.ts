import { distinctBy } from "../../../shared/collections.ts";
import { refuseOversizedPaths } from "../limits.ts";
import { diagnoseNoChanges } from "./diagnose.ts";
import { oldestFirst } from "./order.ts";
import { isBlank } from "./patch.ts";
import { refusal } from "./refusals.ts";
import { scan } from "./scan.ts";
import { netFiles } from "./series.ts";
import { readSource } from "./source.ts";
import type { Diff } from "./types.ts";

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
  return {
    files: net.files,
    commits: ordered.patches.flatMap((patch) => patch.commit ?? []),
    unread: distinctBy(scanned.unread.concat(ordered.unread, net.unread), ({ text }) => text),
  };
}
