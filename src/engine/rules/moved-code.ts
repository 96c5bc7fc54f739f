import { withoutSpacing } from "../../shared/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { LineHit } from "./rule.ts";

/** Lines on each side that must have come along too: one line alone is the same by chance, or has lost its guard. */
const SURROUNDING = 3;
/** Shorter lines are brackets and keywords, which say nothing of where they came from. */
const MIN_LENGTH = 6;

/** Recognises code that the change takes out of one file and puts into another. */
export class MovedCode {
  readonly #files: readonly ChangedFile[];
  #removed: Map<string, Set<ChangedFile>> | undefined;
  /** Of the file in hand, where one long line may have thousands of hits. */
  #bare: { file: ChangedFile; lines: Map<number, string> } | undefined;

  constructor(files: readonly ChangedFile[]) {
    this.#files = files;
  }

  /** The file that the hit's lines were moved from. What leaves a test or an example for real code is new. */
  origin(file: ChangedFile, { line, endLine = line, evidence = [] }: LineHit): string | null {
    if (!file.isAdded(line)) return null;
    const around = Array.from({ length: endLine - line + 1 + 2 * SURROUNDING }, (_, at) => line - SURROUNDING + at);
    const significant = (numbers: number[]): string[] =>
      numbers
        .filter((number) => file.isAdded(number))
        .map((number) => this.#bareLine(file, number))
        .filter(({ length }) => length >= MIN_LENGTH);
    const own = significant([line, ...evidence.filter((one) => one.file === file.path).map((one) => one.line)]);
    const near = significant(around);
    const has = (other: ChangedFile, text: string): boolean => this.#index().get(text)?.has(other) ?? false;
    // A moved function often gains an `export` or a new neighbour, so most of the surroundings are enough.
    const cameAlong = (other: ChangedFile): boolean =>
      own.every((text) => has(other, text)) &&
      near.filter((text) => has(other, text)).length >= Math.max(2, near.length / 2);
    const [rarest = []] = own.map((text) => this.#index().get(text) ?? new Set([])).sort((a, b) => a.size - b.size);
    for (const other of rarest)
      if (other !== file && other.role === file.role && other.skipped === null && cameAlong(other)) return other.path;
    return null;
  }

  #bareLine(file: ChangedFile, line: number): string {
    if (this.#bare?.file !== file) this.#bare = { file, lines: new Map() };
    const text = this.#bare.lines.get(line) ?? withoutSpacing(file.lineAt(line) ?? "");
    this.#bare.lines.set(line, text);
    return text;
  }

  #index(): Map<string, Set<ChangedFile>> {
    if (!this.#removed) {
      this.#removed = new Map();
      for (const file of this.#files) {
        for (const text of new Set(Array.from(file.changedLines("old"), ([, one]) => withoutSpacing(one))))
          this.#removed.set(text, (this.#removed.get(text) ?? new Set<ChangedFile>()).add(file));
      }
    }
    return this.#removed;
  }
}
