/** Measures text, wraps it, and spells out what the fonts cannot show. */
import * as fontkit from "@cantoo/fontkit";
import type { PDFDocument, PDFFont } from "@cantoo/pdf-lib";
import type { Assets, FontName } from "../shared/assets.ts";
import { sum } from "../shared/collections.ts";

export interface TypeStyle {
  font: FontName;
  size: number;
  colour: string;
}

export interface TextRun extends TypeStyle {
  text: string;
}

export type Line = Array<TextRun & { width: number }>;

interface RunPiece {
  run: TextRun;
  units: string[];
}

/** Characters that are invisible, combine with others or run right to left, and the one that opens an escape. */
const ALWAYS_ESCAPED = /[\p{C}\p{M}\p{DI}\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u2039]|[^\S ]/u;
/** A line may break after a space, and inside a path after a slash. */
const WORDS = /[^ /]*\/+ *|[^ /]+ *| +/g;

export class Typeface {
  readonly embedded: PDFFont;
  readonly #known: ReadonlySet<number>;
  readonly #glyphs = new Map<string, { code: string; width: number }>();

  constructor(embedded: PDFFont) {
    this.embedded = embedded;
    this.#known = new Set(embedded.getCharacterSet());
  }

  shows(character: string): boolean {
    return this.#known.has(character.codePointAt(0) ?? 0) && !ALWAYS_ESCAPED.test(character);
  }

  /** A character at a time, since shaping is slow, and its ligatures would change the text that is copied. */
  #glyphOf(character: string): { code: string; width: number } {
    let glyph = this.#glyphs.get(character);
    if (!glyph) {
      glyph = {
        code: this.embedded.encodeText(character).asString(),
        width: this.embedded.widthOfTextAtSize(character, 1),
      };
      this.#glyphs.set(character, glyph);
    }
    return glyph;
  }

  widthOf(text: string, size: number): number {
    let width = 0;
    for (const character of text) width += this.#glyphOf(character).width;
    return width * size;
  }

  /** Glyph numbers in hexadecimal, so no text can be taken for PDF syntax. */
  encode(text: string): string {
    return Array.from(text, (character) => this.#glyphOf(character).code).join("");
  }
}

export class Typesetter {
  readonly faces: Readonly<Record<FontName, Typeface>>;
  hasEscaped = false;

  private constructor(faces: Record<FontName, Typeface>) {
    this.faces = faces;
  }

  static async for(pdf: PDFDocument, assets: Assets): Promise<Typesetter> {
    pdf.registerFontkit(fontkit);
    // Six capitals and a plus sign are how a PDF marks a font as a subset.
    const embed = async (name: FontName): Promise<Typeface> =>
      new Typeface(await pdf.embedFont(await assets.font(name), { subset: true, customName: `REVIEW+${name}` }));
    return new Typesetter({
      DejaVuSansCondensed: await embed("DejaVuSansCondensed"),
      "DejaVuSansCondensed-Bold": await embed("DejaVuSansCondensed-Bold"),
      DejaVuSansMono: await embed("DejaVuSansMono"),
    });
  }

  /** What a line cannot be broken inside: a character, or its escape. */
  #unitsOf(text: string, face: Typeface): string[] {
    return Array.from(text, (character) => {
      if (face.shows(character)) return character;
      this.hasEscaped = true;
      return `‹U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}›`;
    });
  }

  /** A word may span runs, as code does with the bracket before it and the comma after. */
  *#wordsOf(runs: readonly TextRun[]): Generator<RunPiece[]> {
    let word: RunPiece[] = [];
    for (const run of runs) {
      for (const [text] of run.text.matchAll(WORDS)) {
        word.push({ run, units: this.#unitsOf(text, this.faces[run.font]) });
        if (!/[ /]$/.test(text)) continue;
        yield word;
        word = [];
      }
    }
    if (word.length > 0) yield word;
  }

  /** There is always at least one line. A word that is wider than a line is broken where the line ends. */
  wrap(runs: readonly TextRun[], limit: number): Line[] {
    let line: Line = [];
    let used = 0;
    let lastRun: TextRun | undefined;
    const lines = [line];
    const measure = (run: TextRun, text: string): number => this.faces[run.font].widthOf(text, run.size);
    const makeRoom = (width: number): void => {
      if (width === 0 || used === 0 || used + width <= limit) return;
      line = [];
      lines.push(line);
      used = 0;
    };
    const add = (run: TextRun, text: string): void => {
      const width = measure(run, text);
      const last = run === lastRun ? line.at(-1) : undefined;
      if (last) {
        last.text += text;
        last.width += width;
      } else line.push({ ...run, text, width });
      lastRun = run;
      used += width;
    };
    for (const word of this.#wordsOf(runs)) {
      const width = sum(word, ({ run, units }) => measure(run, units.join("").trimEnd()));
      const fits = width <= limit;
      if (fits) makeRoom(width);
      for (const { run, units } of word) {
        for (const text of fits ? [units.join("")] : units) {
          if (!fits) makeRoom(measure(run, text.trimEnd()));
          add(run, text);
        }
      }
    }
    return lines;
  }
}
