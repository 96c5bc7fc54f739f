import type { DiffLine, Hunk } from "./diff/types.ts";

/** The lines of one side that a diff shows, by number. A sorted list takes a tenth of the memory of a map. */
export class ShownLines {
  readonly #key: "oldLine" | "newLine";
  readonly all: readonly DiffLine[];

  constructor(hunks: readonly Hunk[], key: "oldLine" | "newLine") {
    this.#key = key;
    const lines = hunks.flatMap((hunk) => hunk.lines.filter((line) => line[key] !== null));
    const isAscending = lines.every((line, at) => at === 0 || this.numberOf(lines[at - 1]) < this.numberOf(line));
    this.all = isAscending ? lines : this.#withoutOverlaps(lines);
  }

  numberOf(line: DiffLine | undefined): number {
    return line?.[this.#key] ?? 0;
  }

  at(number: number): DiffLine | undefined {
    let low = 0;
    let high = this.all.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.numberOf(this.all[middle]) < number) low = middle + 1;
      else high = middle;
    }
    const line = this.all[low];
    return this.numberOf(line) === number ? line : undefined;
  }

  /** Where unrelated patches show the same line, the last gives its text, and it is changed if any changes it. */
  #withoutOverlaps(lines: readonly DiffLine[]): DiffLine[] {
    const byNumber = new Map<number, DiffLine>();
    for (const line of lines) {
      const earlier = byNumber.get(this.numberOf(line));
      byNumber.set(this.numberOf(line), earlier && line.kind === "context" ? { ...line, kind: earlier.kind } : line);
    }
    return [...byNumber.values()].sort((a, b) => this.numberOf(a) - this.numberOf(b));
  }
}
