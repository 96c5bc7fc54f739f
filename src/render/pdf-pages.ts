/** A4 pages that are filled from the top. Distances are in points, from the top left corner of the text area. */
import {
  beginText,
  endText,
  fill,
  moveText,
  PageSizes,
  type PDFDocument,
  PDFHexString,
  PDFName,
  type PDFOperator,
  type PDFPage,
  rectangle,
  setFillingRgbColor,
  setFontAndSize,
  showText,
} from "@cantoo/pdf-lib";
import type { Line, Typesetter } from "./pdf-type.ts";

const [PAGE_WIDTH, PAGE_HEIGHT] = PageSizes.A4;
const MARGIN = 50;
export const WIDTH = PAGE_WIDTH - 2 * MARGIN;
export const HEIGHT = PAGE_HEIGHT - 2 * MARGIN - 10;

const rounded = (value: number): number => Math.round(value * 100) / 100;

function paint(colour: string): PDFOperator {
  const channel = (at: number): number => rounded(Number.parseInt(colour.slice(at, at + 2), 16) / 255);
  return setFillingRgbColor(channel(1), channel(3), channel(5));
}

export class Pages {
  /** How far down the page is filled. */
  y = 0;
  readonly #pdf: PDFDocument;
  readonly #type: Typesetter;
  #page: PDFPage;
  #operators: PDFOperator[] = [];

  constructor(pdf: PDFDocument, type: Typesetter) {
    this.#pdf = pdf;
    this.#type = type;
    this.#page = this.#addPage();
  }

  #addPage(): PDFPage {
    const page = this.#pdf.addPage(PageSizes.A4);
    for (const [name, { embedded }] of Object.entries(this.#type.faces))
      page.node.setFontDictionary(PDFName.of(name), embedded.ref);
    return page;
  }

  /** A finished page is compressed at once, so that a long report holds little memory. */
  #flush(): void {
    const { context } = this.#pdf;
    this.#page.node.addContentStream(context.register(context.flateStream(`${this.#operators.join("\n")}\n`)));
    this.#operators = [];
  }

  /** Starts a new page unless this much fits. */
  need(height: number): void {
    if (this.y === 0 || this.y + height <= HEIGHT) return;
    this.#flush();
    this.#page = this.#addPage();
    this.y = 0;
  }

  box(x: number, width: number, height: number, colour: string): void {
    const bottom = PAGE_HEIGHT - MARGIN - this.y - height;
    this.#operators.push(
      paint(colour),
      rectangle(rounded(MARGIN + x), rounded(bottom), rounded(width), rounded(height)),
      fill(),
    );
  }

  /** Writes in a row of this height, without moving down. */
  write(line: Line, x: number, height: number): void {
    let left = MARGIN + x;
    const baseline = rounded(PAGE_HEIGHT - MARGIN - this.y - height * 0.73);
    for (const { text, font, size, colour, width } of line) {
      const glyphs = PDFHexString.of(this.#type.faces[font].encode(text));
      this.#operators.push(
        paint(colour),
        beginText(),
        setFontAndSize(font, size),
        moveText(rounded(left), baseline),
        showText(glyphs),
        endText(),
      );
      left += width;
    }
  }

  /** Goes over every page again, now that their number is known, to write below the text area. */
  finish(writeFooter: (page: number, count: number) => void): void {
    this.#flush();
    const all = this.#pdf.getPages();
    for (const [at, page] of all.entries()) {
      this.#page = page;
      this.y = HEIGHT + 14;
      writeFooter(at + 1, all.length);
      this.#flush();
    }
  }
}
