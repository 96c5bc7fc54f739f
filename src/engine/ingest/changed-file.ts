import type { Dialect } from "../../code/language.ts";
import type { Traits } from "../../code/traits.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { dialectOf, registry } from "../../languages/index.ts";
import type { FileRole } from "../../shared/paths.ts";
import { revertHunks } from "./diff/apply.ts";
import type { FileDiff, Side } from "./diff/types.ts";
import type { Origin, Standing } from "./roles/judge.ts";
import { ShownLines } from "./shown-lines.ts";

/** Consecutive lines of one side of a file: all of it, or what one hunk shows. */
export interface Excerpt {
  firstLine: number;
  lines: readonly string[];
  section: string;
}

export interface Treatment extends Standing {
  /** The profile to use in place of the one that its extension gives. */
  language: string | null;
  isIgnored: boolean;
  /** One of its other languages, to be read in place of its own. */
  dialect?: Dialect;
}

interface LineIndex {
  shown: Record<Side, ShownLines>;
  /** Lines of the new side that were added, or that stand where lines were removed. In order. */
  touched: readonly number[];
}

const AS_USUAL: Treatment = { language: null, isIgnored: false, role: "source", origin: null };
const DATA = /\.(json[c5]?|ya?ml|toml|xml|ini|cfg|csv|css|html|svg|env|properties)$|(^|\/)\.[^/]*$/i;

/** The language of a file whose name gives no dialect. */
function languageByText({ path, hunks }: FileDiff, wholeLines: (() => readonly string[]) | null): string | null {
  if (registry.isToldByStart(path)) {
    const first = wholeLines?.()[0] ?? hunks[0]?.lines.find(({ newLine }) => newLine === 1)?.text;
    return registry.languageOf(path, first)?.name ?? null;
  }
  const read = (): string => (wholeLines?.() ?? hunks.flatMap(({ lines }) => lines.map(({ text }) => text))).join("\n");
  return (registry.textLanguageOf(path) ?? registry.languageByContent(path, read))?.name ?? null;
}

/** One file of the change, with as much of its text as came with it. */
export class ChangedFile {
  readonly diff: FileDiff;
  readonly path: string;
  readonly role: FileRole;
  /** Null if it is the project's own work, written by hand. */
  readonly origin: Origin | null;
  readonly isIgnored: boolean;
  readonly dialect: Dialect | null;
  /** The name of its profile. */
  readonly language: string | null;
  readonly traits: Traits;
  /** Why it gets no ordinary review. */
  readonly skipped: string | null;
  /** All of the new side is in view, not only its hunks. */
  readonly whole: boolean;
  readonly #wholeLines: (() => readonly string[]) | null;
  #index: LineIndex | undefined;

  constructor(
    diff: FileDiff,
    wholeLines: (() => readonly string[]) | null,
    { language, isIgnored, role, origin, dialect }: Treatment = AS_USUAL,
  ) {
    this.diff = diff;
    this.path = diff.path;
    this.role = role;
    this.origin = origin;
    this.isIgnored = isIgnored;
    const named = diff.kind === "file" ? (dialect ?? dialectOf(diff.path)) : null;
    const told = diff.kind === "file" && !named ? languageByText(diff, wholeLines) : null;
    const usual = named ?? (told === null ? null : registry.dialectNamed(told));
    const chosen = this.role === "documentation" || usual?.host || DATA.test(diff.path) ? null : language;
    this.dialect = chosen === null || chosen === usual?.language ? usual : registry.dialectNamed(chosen);
    this.language = chosen ?? usual?.language ?? told ?? registry.textLanguageOf(diff.path)?.name ?? null;
    this.traits = this.dialect?.traits ?? registry.named(this.language)?.traits ?? {};
    this.#wholeLines = wholeLines;
    this.whole = wholeLines !== null || (diff.status === "added" && !diff.uncomposed);
    this.skipped = diff.binary
      ? "binary"
      : diff.kind !== "file"
        ? diff.kind
        : isIgnored
          ? "ignored by the project's settings"
          : (origin?.kind ?? null);
  }

  /** The same file in each of its other languages, such as the scripts of a template. */
  otherRegions(): ChangedFile[] {
    const { diff, isIgnored, role, origin } = this;
    return (this.dialect?.host ? registry.otherDialectsOf(this.path) : []).map(
      (dialect) => new ChangedFile(diff, this.#wholeLines, { language: null, isIgnored, role, origin, dialect }),
    );
  }

  /** It is skipped on no better word than the change's own, so rules still report faults from this severity up. */
  get screenedFrom(): Severity | undefined {
    return this.skipped === this.origin?.kind ? this.origin.screenedFrom : undefined;
  }

  lineAt(line: number, side: Side = "new"): string | undefined {
    return (side === "new" ? this.#wholeLines?.()[line - 1] : undefined) ?? this.#shown[side].at(line)?.text;
  }

  isAdded(line: number): boolean {
    return this.#shown.new.at(line)?.kind === "added";
  }

  isRemoved(line: number): boolean {
    return this.#shown.old.at(line)?.kind === "removed";
  }

  /** The diff shows this line of the new side, so a comment can be placed on it. */
  isInHunk(line: number): boolean {
    return this.#shown.new.at(line) !== undefined;
  }

  /** The first line in a range of the new side that was added or that follows a removal. */
  firstTouched(from: number, to: number): number | null {
    let low = 0;
    let high = this.#touched.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#touched[middle] ?? 0) < from) low = middle + 1;
      else high = middle;
    }
    const line = this.#touched[low];
    return line !== undefined && line <= to ? line : null;
  }

  /** The added or the removed lines, with their numbers. */
  *changedLines(side: Side): Iterable<[line: number, text: string]> {
    const shown = this.#shown[side];
    for (const line of shown.all) if (line.kind !== "context") yield [shown.numberOf(line), line.text];
  }

  /** The removed lines as one text. */
  removedText(): string {
    return Array.from(this.changedLines("old"), ([, text]) => text).join("\n");
  }

  /** The most that is known of a side: the whole file if it came, otherwise the hunks. */
  excerpts(side: Side): Excerpt[] {
    if (!this.#wholeLines) return this.hunkExcerpts(side);
    const lines = side === "new" ? this.#wholeLines() : revertHunks(this.#wholeLines(), this.diff.hunks);
    return lines.length > 0 ? [{ firstLine: 1, lines, section: "" }] : [];
  }

  /** All of the file before the change; null if it is new or only its hunks are known. */
  oldText(): string | null {
    const { status } = this.diff;
    const isKnown = status === "deleted" || (this.whole && status !== "added" && status !== "copied");
    return isKnown
      ? this.excerpts("old")
          .map(({ lines }) => `${lines.join("\n")}\n`)
          .join("")
      : null;
  }

  /** Where a removed line stood, as a line that can be reported: in a deleted file, itself. */
  placeOfRemoval(oldLine: number): number {
    if (this.diff.status === "deleted") return oldLine;
    const hunk =
      this.diff.hunks.find(({ oldStart, oldLines }) => oldLine < oldStart + oldLines) ?? this.diff.hunks.at(-1);
    const from = Math.max(0, hunk?.lines.findIndex((line) => line.oldLine === oldLine) ?? 0);
    const next = hunk?.lines.slice(from).find(({ newLine }) => newLine !== null)?.newLine;
    return Math.max(1, next ?? (hunk ? hunk.newStart + Math.max(0, hunk.newLines - 1) : 1));
  }

  hunkExcerpts(side: Side): Excerpt[] {
    const absent = side === "new" ? "removed" : "added";
    return this.diff.hunks.flatMap((hunk) => {
      const lines = hunk.lines.filter(({ kind }) => kind !== absent).map(({ text }) => text);
      const firstLine = Math.max(1, side === "new" ? hunk.newStart : hunk.oldStart);
      return lines.length > 0 ? [{ firstLine, lines, section: hunk.section }] : [];
    });
  }

  get #shown(): LineIndex["shown"] {
    return this.#indexed().shown;
  }

  get #touched(): LineIndex["touched"] {
    return this.#indexed().touched;
  }

  /** Made on first use, since judging a file's role needs only its text. */
  #indexed(): LineIndex {
    if (this.#index) return this.#index;
    const touched = new Set<number>();
    for (const hunk of this.diff.hunks) {
      let next = hunk.newLines === 0 ? hunk.newStart + 1 : hunk.newStart;
      for (const { kind, newLine } of hunk.lines) {
        if (kind !== "context") touched.add(Math.max(1, newLine ?? next));
        if (newLine !== null) next = newLine + 1;
      }
    }
    const { hunks } = this.diff;
    const shown = { old: new ShownLines(hunks, "oldLine"), new: new ShownLines(hunks, "newLine") };
    this.#index = { shown, touched: [...touched].sort((a, b) => a - b) };
    return this.#index;
  }
}
