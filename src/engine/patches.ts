import { gap, withGap } from "../contract/gaps.ts";
import type { Patches, Report, Review } from "../contract/report.ts";
import { asciiJson } from "../shared/ascii-json.ts";
import type { Pace } from "../shared/budget.ts";
import { sum } from "../shared/collections.ts";
import { sha256 } from "../shared/hash.ts";
import { code, listed, plural } from "../shared/wording.ts";
import type { Change } from "./ingest/change.ts";
import type { Hunk } from "./ingest/diff/types.ts";
import { withoutValue } from "./ingest/secrets/credential-files.ts";

/** The store keeps 8 MB under one key, and the rest of that is for the review's events. */
export const REVIEW_BYTES = 5 * 1024 * 1024;
const BYTES_FOR_THE_GAP = 8 * 1024;
const BYTES_FOR_A_FILE = 24;
/** Past the deadline, this much is still kept, for the code around the worst findings. */
const BYTES_WHEN_LATE = 64 * 1024;
const MARKS = { added: "+", removed: "-", context: " " } as const;

function maskedHunk(
  { oldStart, oldLines, newStart, newLines, lines }: Hunk,
  path: string,
  { mask, holdsCredentials }: Change,
): string {
  const masked = mask(lines.map(({ text }) => text).join("\n")).split("\n");
  const texts = holdsCredentials(path) ? masked.map(withoutValue) : masked;
  const body = lines.map(({ kind }, at) => `${MARKS[kind]}${texts[at] ?? ""}\n`).join("");
  return `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${body}`;
}

/** Line numbers and context are left out, so that it survives a rebase. */
function digestOf(patches: Patches): Promise<string> {
  return sha256(patches.map(({ path, patch }) => `${path}\n${patch.replace(/^[ @].*\n/gm, "")}`).join("\0"));
}

/** Adds the masked hunks, as many as can be stored with the report and masked in time. Files with the worst findings go first. */
export async function withPatches(report: Report, change: Change, pace: Pace, isLate: () => boolean): Promise<Review> {
  const files = change.reviewed.filter(({ skipped }) => skipped === null);
  const hunksOf = new Map(files.map(({ path }) => [path, [] as string[]]));
  let room = REVIEW_BYTES - BYTES_FOR_THE_GAP - asciiJson(report).length - asciiJson([...hunksOf.keys()]).length;
  const cut = new Set<string>();
  for (const path of new Set([...report.findings.map(({ file }) => file), ...hunksOf.keys()])) {
    const kept = hunksOf.get(path);
    for (const hunk of (kept && change.file(path)?.diff.hunks) ?? []) {
      if (room > BYTES_WHEN_LATE && isLate()) room = BYTES_WHEN_LATE;
      // Masking is slow, so a hunk that cannot fit is not masked.
      const masked = sum(hunk.lines, ({ text }) => text.length + 3) <= room ? maskedHunk(hunk, path, change) : "";
      const size = asciiJson(masked).length + (kept?.length ? 0 : asciiJson(path).length + BYTES_FOR_A_FILE);
      if (masked === "" || size > room) cut.add(path);
      else {
        kept?.push(masked);
        room -= size;
      }
      await pace(masked.length >> 2);
    }
  }
  const patches: Patches = [...hunksOf]
    .filter(([path, hunks]) => hunks.length > 0 || !cut.has(path))
    .map(([path, hunks]) => ({ path, patch: hunks.join("") }));
  const digested = report.overall.complete ? report : { ...report, patch_digest: await digestOf(patches) };
  if (cut.size === 0) return { report: digested, patches };
  const note = `The patches of ${plural(cut.size, "file")} were cut after the review, so that it can be stored in its room and time: ${listed([...cut].map(code))}.`;
  return { report: withGap(digested, gap("report-cut", change.mask(note), [...cut])), patches };
}
