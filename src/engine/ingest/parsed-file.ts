import { loadParser, MAX_PARSED_CHARACTERS, type SourceParser, Unparsable } from "../../code/syntax/parser.ts";
import type { Source } from "../../code/syntax/source.ts";
import { isTestCode } from "../../code/syntax/test-code.ts";
import type { Assets } from "../../shared/assets.ts";
import type { Budget } from "../../shared/budget.ts";
import { plural } from "../../shared/wording.ts";
import type { ChangedFile, Excerpt } from "./changed-file.ts";
import type { Side } from "./diff/types.ts";

/** However short a hunk is, its tree also holds the code that completes it. */
const LEAST_FOR_A_HUNK = 100;

/** The syntax trees of one changed file. A side is parsed when it is first asked for. */
export class ParsedFile {
  readonly #file: ChangedFile;
  readonly #parser: SourceParser | null;
  readonly #budget: Budget;
  readonly #sources: Partial<Record<Side, Source[]>> = {};
  #tests: Array<{ line: number; endLine: number }> | undefined;
  /** Why some of the new side could not be parsed. */
  failure: string | null = null;
  /** Why only the hunks of the new side were parsed, although the whole file came. */
  whyOnlyHunks: string | null = null;

  private constructor(file: ChangedFile, parser: SourceParser | null, budget: Budget) {
    this.#file = file;
    this.#parser = parser;
    this.#budget = budget;
  }

  static async open(file: ChangedFile, assets: Assets, budget: Budget): Promise<ParsedFile> {
    const dialect = (file.skipped === null || file.screenedFrom) && file.diff.hunks.length > 0 ? file.dialect : null;
    return new ParsedFile(file, dialect && (await loadParser(assets, dialect)), budget);
  }

  /** One source for a whole file, or one for each hunk. */
  sources(side: Side): readonly Source[] {
    this.#sources[side] ??= this.#parseSide(side);
    return this.#sources[side];
  }

  /** The line is part of a test although its file is not, as is usual in Rust. */
  isInTest(line: number): boolean {
    this.#tests ??= this.sources("new").flatMap((source) =>
      [...source.all("namespace"), ...source.all("function")]
        .filter((node) => isTestCode(source, node))
        .map((node) => source.linesOf(node)),
    );
    return this.#tests.some((test) => test.line <= line && line <= test.endLine);
  }

  /** The line is markup around a file's code, or an expression in that markup. */
  isInMarkup(line: number): boolean {
    return this.#file.dialect?.host !== undefined && !this.sources("new").some((source) => source.isPlainCode(line));
  }

  /** Whether another text in place of a source's has no more syntax errors than it. */
  parsesAsWell(source: Source, text: string): boolean {
    return this.#errorsIn(text) <= source.errors.length;
  }

  parsesCleanly(text: string, knownErrors = 0): boolean {
    return this.#errorsIn(text) <= knownErrors;
  }

  /** The tree of another text in the file's language. */
  parseOther(text: string): Source | null {
    const parser = this.#parser;
    const source = parser && this.#attempt(() => parser.file(text, this.#budget));
    return source instanceof Unparsable ? null : source;
  }

  #errorsIn(text: string): number {
    const parser = this.#parser;
    const errors = parser && this.#attempt(() => parser.errorsIn(text, this.#budget));
    return typeof errors === "number" ? errors : Number.POSITIVE_INFINITY;
  }

  #parseSide(side: Side): Source[] {
    const parser = this.#parser;
    if (!parser) return [];
    const file = this.#file;
    const [whole] = file.whole || file.diff.status === "deleted" ? file.excerpts(side) : [];
    const parsed = whole && this.#attempt(() => parser.file(textOf(whole), this.#budget));
    if (parsed && !(parsed instanceof Unparsable)) return [parsed];
    if (parsed && side === "new") this.whyOnlyHunks = parsed.message;
    // The hunks of a file that is too large may still be small. Their trees are all in memory at once.
    let room = MAX_PARSED_CHARACTERS;
    return file.hunkExcerpts(side).flatMap((excerpt) => {
      const fragment = { text: textOf(excerpt), startsFile: excerpt.firstLine === 1, section: excerpt.section };
      const isSameText = parsed && excerpt.lines.length === whole.lines.length;
      const cost = Math.max(fragment.text.length, LEAST_FOR_A_HUNK);
      const source = isSameText
        ? parsed
        : cost > room
          ? new Unparsable(`its hunks hold more than ${plural(MAX_PARSED_CHARACTERS, "character")}`)
          : this.#attempt(() => parser.fragment(fragment, excerpt.firstLine, this.#budget));
      if (cost <= room) room -= cost;
      if (!(source instanceof Unparsable)) return [source];
      if (side === "new") this.failure = source.message;
      return [];
    });
  }

  #attempt<T>(parse: () => T): T | Unparsable {
    try {
      return parse();
    } catch (error) {
      if (error instanceof Unparsable) return error;
      throw error;
    }
  }
}

function textOf({ lines }: Excerpt): string {
  return `${lines.join("\n")}\n`;
}
