/** Code that stands inside a file of another format, such as a component, a template or a notebook. */

/** The code of such a file, written out as one program. */
export interface Regions {
  code: string;
  /** For each line of the code, the file's line that it comes from, counted from 0. */
  lines: readonly number[];
  /** The file's lines that are ordinary code. The others are markup, whose expressions have been rewritten. */
  plain: ReadonlySet<number>;
  /** Why some of the file's code is not among them. It completes "not parsed: …". */
  unread?: string;
}

/** `isWhole` is false for a hunk, which may start and end anywhere. */
export type RegionReader = (text: string, isWhole: boolean) => Regions;

/** Collects a file's regions. Offsets are those of the file's text. */
export class RegionWriter {
  readonly #text: string;
  readonly #code: string[] = [];
  readonly #lines: number[] = [];
  readonly #plain = new Set<number>();
  #offset = 0;
  #line = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Ordinary code, with as many lines as it has in the file. */
  script(offset: number, code: string): void {
    const from = this.#lines.length;
    this.markup(offset, code);
    for (let at = from; at < this.#lines.length; at++) this.#plain.add(this.#lines[at] ?? 0);
  }

  /** Code that stands for an expression in markup, or that only makes the rest parse. */
  markup(offset: number, code: string): void {
    const first = this.#lineAt(offset);
    for (const [at, line] of code.split("\n").entries()) {
      this.#code.push(line);
      this.#lines.push(first + at);
    }
  }

  finish(unread?: string): Regions {
    const code = this.#code.map((line) => `${line}\n`).join("");
    return { code, lines: this.#lines, plain: this.#plain, unread };
  }

  /** Offsets nearly always come in order, so it counts on from the last. */
  #lineAt(offset: number): number {
    const text = this.#text;
    for (; this.#offset < offset; this.#offset++) if (text[this.#offset] === "\n") this.#line++;
    while (this.#offset > offset) if (text[--this.#offset] === "\n") this.#line--;
    return this.#line;
  }
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const QUOTED = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/y;

/** Where the bracket at `open` closes, passing over strings. The end of the text, if it never does. */
export function closerOf(text: string, open: number): number {
  const opener = text[open] ?? "";
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    const letter = text[at];
    if (letter === opener) depth++;
    else if (letter === CLOSERS[opener] && --depth === 0) return at;
    else if (letter === '"' || letter === "'") {
      QUOTED.lastIndex = at;
      if (QUOTED.test(text)) at = QUOTED.lastIndex - 1;
    }
  }
  return text.length;
}

/** Spaces in place of a text, with its line breaks, so that offsets and lines stay. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

/** The text without the elements that hold code for the browser. */
export function withoutScripts(text: string): string {
  return text.replace(/<(script|style)(?=[\s>])[\s\S]*?(?:<\/\1\s*>|$)/gi, blank);
}
