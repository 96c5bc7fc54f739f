import { addTo } from "../core/collections.ts";
import { withoutSpacing } from "../core/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { LineHit } from "./rule.ts";

/** Lines on each side that must have come along too: one line alone is the same by chance, or has lost its guard. */
const SURROUNDING = 3;
/** Shorter lines are brackets and keywords, which say nothing of where they came from. */
const MIN_LENGTH = 6;

/** Recognises code that the change takes out of one file and puts into another. */
export class MovedCode {
  readonly #files: readonly ChangedFile[];
  #removed: Map<string, ChangedFile[]> | undefined;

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
        .map((number) => withoutSpacing(file.lineAt(number) ?? ""))
        .filter(({ length }) => length >= MIN_LENGTH);
    const own = significant([line, ...evidence.filter((one) => one.file === file.path).map((one) => one.line)]);
    const near = significant(around);
    const [first] = own;
    const has = (other: ChangedFile, text: string): boolean => this.#index().get(text)?.includes(other) ?? false;
    // A moved function often gains an `export` or a new neighbour, so most of the surroundings are enough.
    const cameAlong = (other: ChangedFile): boolean =>
      own.every((text) => has(other, text)) &&
      near.filter((text) => has(other, text)).length >= Math.max(2, near.length / 2);
    const sources = first === undefined ? [] : (this.#index().get(first) ?? []);
    return (
      sources.find((other) => other !== file && other.role === file.role && other.skipped === null && cameAlong(other))
        ?.path ?? null
    );
  }

  #index(): Map<string, ChangedFile[]> {
    if (!this.#removed) {
      this.#removed = new Map();
      for (const file of this.#files) {
        for (const text of new Set(Array.from(file.changedLines("old"), ([, one]) => withoutSpacing(one))))
          addTo(this.#removed, text, file);
      }
    }
    return this.#removed;
  }
}
