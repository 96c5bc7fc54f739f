/** Reads back the masked hunks that a review keeps. */

export interface PatchLine {
  mark: "+" | "-" | " ";
  /** Null on an added line. */
  old: number | null;
  /** Null on a removed line. */
  new: number | null;
  text: string;
  /** Counts from 1, so that lines of two hunks are not taken for neighbours. */
  hunk: number;
}

const HUNK_HEADER = /^@@ -(\d+),\d+ \+(\d+),\d+ @@$/;

export function* linesOfPatch(patch: string): Generator<PatchLine> {
  let [oldLine, newLine, hunk] = [0, 0, 0];
  for (const [line] of patch.matchAll(/[^\n]+/g)) {
    const header = HUNK_HEADER.exec(line);
    if (header) {
      [oldLine, newLine, hunk] = [Number(header[1]), Number(header[2]), hunk + 1];
      continue;
    }
    const mark = line[0] === "+" || line[0] === "-" ? line[0] : " ";
    yield {
      mark,
      old: mark === "+" ? null : oldLine++,
      new: mark === "-" ? null : newLine++,
      text: line.slice(1),
      hunk,
    };
  }
}
