/** How large a change may be. Memory goes by lines and files, which a limit on bytes does not bound. */
import { Problem } from "../../shared/problem.ts";
import { code, plural, shortened } from "../../shared/wording.ts";

export const MAX_CHANGE_LINES = 400_000;
export const MAX_CHANGED_FILES = 10_000;
const MAX_PATH_LENGTH = 1024;
const MAX_FOLDER_DEPTH = 64;

export function tooLarge(excess: string): Problem {
  const detail = `The change ${excess}. Leave generated and vendored files out, or review it in parts.`;
  return new Problem("change_too_large", detail, 413);
}

/** Counts without splitting, and no further than the limit. */
export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at !== -1 && count <= MAX_CHANGE_LINES; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function refuseTooManyLines(count: number): void {
  if (count > MAX_CHANGE_LINES) throw tooLarge(`has more than ${plural(MAX_CHANGE_LINES, "line")}`);
}

export function refuseOversizedPaths(paths: readonly string[]): void {
  if (paths.length > MAX_CHANGED_FILES) throw tooLarge(`has more than ${plural(MAX_CHANGED_FILES, "file")}`);
  const long = paths.find((path) => path.length > MAX_PATH_LENGTH || path.split("/").length > MAX_FOLDER_DEPTH + 1);
  if (long === undefined) return;
  const limit = `${plural(MAX_PATH_LENGTH, "character")} or ${plural(MAX_FOLDER_DEPTH, "folder")}`;
  throw tooLarge(`has a path of more than ${limit}, ${code(shortened(long))}`);
}

export interface TextSize {
  bytes: number;
  lines: number;
}

export function sizeOfText(text: string | Uint8Array): TextSize {
  const breakFrom = (at: number): number => (typeof text === "string" ? text.indexOf("\n", at) : text.indexOf(10, at));
  let lines = 0;
  for (let at = breakFrom(0); at !== -1; at = breakFrom(at + 1)) lines++;
  return { bytes: text.length, lines };
}

/** What a diff holds once it is read. A character can take two bytes. */
export function memoryOfDiff({ bytes, lines }: TextSize): number {
  return 80 * lines + 2 * bytes;
}

/** The largest of `parts`, as many as must go for the rest of `total` to fit. Each leaves a `remnant` behind. */
export function largestToLeaveOut<Part extends TextSize>(
  parts: readonly Part[],
  total: TextSize,
  fits: (size: TextSize) => boolean,
  remnant: TextSize = { bytes: 0, lines: 0 },
): Set<Part> {
  const left = new Set<Part>();
  const rest = { ...total };
  for (const part of parts.toSorted((a, b) => memoryOfDiff(b) - memoryOfDiff(a))) {
    if (fits(rest)) break;
    left.add(part);
    rest.bytes -= part.bytes - remnant.bytes;
    rest.lines -= part.lines - remnant.lines;
  }
  return left;
}
