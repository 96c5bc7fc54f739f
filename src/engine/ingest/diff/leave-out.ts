/** Makes a diff smaller by leaving out the lines of whole files. Each stays in the change, and is named in a gap. */
import { type Gap, unfinished } from "../../../contract/gaps.ts";
import { code, listed } from "../../../shared/wording.ts";
import { largestToLeaveOut, sizeOfText, type TextSize } from "../limits.ts";
import type { FileDiff } from "./types.ts";

/** Stands after a file's git header, in place of its hunks. */
export const LEFT_OUT = "Too large to review";

const LINE_FEED = 10;
const encoder = new TextEncoder();
const [HEADER, LABEL, NOTICE] = [
  encoder.encode("diff --git "),
  encoder.encode("--- "),
  encoder.encode(`${LEFT_OUT}\n`),
];
const HUNK_MARKS = new Set(encoder.encode("@+- \\\r\n"));

/** A file's labels and hunks. */
interface Body extends TextSize {
  start: number;
}

function bodiesOf(diff: Uint8Array): Body[] {
  const startsWith = (at: number, prefix: Uint8Array): boolean =>
    prefix.every((byte, index) => diff[at + index] === byte);
  const bodies: Body[] = [];
  let isInHeader = false;
  let open: Body | null = null;
  for (let at = 0, next = 0; at < diff.length; at = next) {
    next = diff.indexOf(LINE_FEED, at) + 1 || diff.length;
    if (!HUNK_MARKS.has(diff[at] ?? 0)) {
      open = null;
      isInHeader ||= startsWith(at, HEADER);
    } else if (isInHeader) {
      isInHeader = false;
      open = startsWith(at, LABEL) ? { start: at, bytes: 0, lines: 0 } : null;
      if (open) bodies.push(open);
    }
    if (open) {
      open.bytes += next - at;
      open.lines++;
    }
  }
  return bodies.filter(({ bytes }) => bytes > NOTICE.length);
}

/**
 * Leaves out the largest files until the rest fits, which only git's format allows. It goes by bytes and overwrites
 * `diff`, since there may be no memory for its text or for a copy.
 */
export function withoutLargestFiles(diff: Uint8Array, fits: (size: TextSize) => boolean): Uint8Array {
  const total = sizeOfText(diff);
  if (fits(total)) return diff;
  const bodies = bodiesOf(diff);
  const left = largestToLeaveOut(bodies, total, fits, { bytes: NOTICE.length, lines: 1 });
  let [from, to] = [0, 0];
  for (const { start, bytes } of bodies.filter((body) => left.has(body))) {
    diff.copyWithin(to, from, start);
    diff.set(NOTICE, to + start - from);
    to += start - from + NOTICE.length;
    from = start + bytes;
  }
  return diff.copyWithin(to, from).subarray(0, to + diff.length - from);
}

/** As for patches that do not compose, nothing is then concluded from the file's text in the repository. */
export function withoutLines(file: FileDiff): FileDiff {
  return { ...file, hunks: [], transient: [], uncomposed: true };
}

export function gapsOfLeftOut(paths: readonly string[], cause = "Too large to review with the rest"): Gap[] {
  const text = `${cause}, so not read or searched for secrets: ${listed(paths.map(code))}.`;
  return paths.length > 0 ? [unfinished("diff-unread", text, paths)] : [];
}
