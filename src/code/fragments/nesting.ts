import { MAX_DEPTH } from "../syntax/concrete.ts";
import { Unparsable } from "../syntax/parser.ts";
import type { Quote } from "./lexicon.ts";

/** What lies directly within one pair of brackets or quotes. */
export interface NestingLevel {
  /** Empty for the outermost level, whose closer is out of view. */
  closer: string;
  /** Its code without comments, with each string as `""`, each JSX element as `</>` and inner brackets emptied. */
  skeleton: string;
  mode: "code" | "tag" | "children" | { quote: Quote; stops: RegExp };
}

/** The parser would refuse such depth anyway, but only after each level had been paid for. */
function deepen(levels: NestingLevel[], level: NestingLevel): void {
  if (levels.push(level) > MAX_DEPTH) throw new Unparsable(`it nests more than ${MAX_DEPTH} levels deep`);
}

/** The brackets of a text that may close some that it never opened, and open some that it never closes. */
export class Nesting {
  /** The levels that were open before the text and end in it, innermost first. */
  readonly ended: NestingLevel[] = [];
  /** The levels that both start and end in the text. */
  readonly balanced: NestingLevel[] = [];
  /** The levels that the text starts and leaves open, outermost first. */
  readonly open: NestingLevel[] = [];
  /** The outermost level in view. Once any level has ended, its skeleton starts with that closer. */
  base: NestingLevel = { closer: "", skeleton: "", mode: "code" };
  mismatches = 0;

  get top(): NestingLevel {
    return this.open.at(-1) ?? this.base;
  }

  write(code: string): void {
    this.top.skeleton += code;
  }

  /** `mark` stands for the whole new level in the skeleton around it. */
  push(mark: string, closer: string, mode: NestingLevel["mode"] = "code"): void {
    this.write(mark);
    deepen(this.open, { closer, skeleton: "", mode });
  }

  pop(): void {
    const level = this.open.pop();
    if (level) this.balanced.push(level);
  }

  close(closer: string, indentation: string): void {
    if (this.open.length === 0) {
      deepen(this.ended, { ...this.base, closer });
      this.base = { closer: "", skeleton: indentation + closer, mode: "code" };
    } else if (this.top.closer === closer) this.pop();
    else this.mismatches++;
  }
}
