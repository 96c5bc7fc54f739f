/** How each block looks on a page. */
import { sum } from "../shared/collections.ts";
import { HEIGHT, type Pages, WIDTH } from "./pdf-pages.ts";
import type { Line, TextRun, TypeStyle, Typesetter } from "./pdf-type.ts";
import { type CodeLine, type DocumentBlock, piecesOf, type Sentence, type Tone } from "./view/blocks.ts";

export interface Sheet {
  pages: Pages;
  type: Typesetter;
}

export const TONES: Record<Tone, string> = { bad: "#b3202c", warn: "#855600", good: "#176f33", quiet: "#545d68" };
export const BODY: TypeStyle = { font: "DejaVuSansCondensed", size: 9.5, colour: "#1c2128" };
export const BOLD: TypeStyle = { ...BODY, font: "DejaVuSansCondensed-Bold" };
export const QUIET: TypeStyle = { ...BODY, size: 8.5, colour: TONES.quiet };
const CODE: TypeStyle = { ...BODY, font: "DejaVuSansMono", size: 7.5 };
const RULE = "#d5dbe1";
const SHADES = { "+": "#e6f7ea", "-": "#fdecec", " ": "#f5f7f9" } as const;
const FLAGGED = "#fff1bf";
const LEADING = 1.42;
const GAP = 5;
const GUTTER = 44;
const CELL_GAP = 9;

export const widthOf = (line: Line = []): number => sum(line, ({ width }) => width);

function runsOf(sentence: string, style: TypeStyle): TextRun[] {
  return piecesOf(sentence).map(({ text, isCode }) =>
    isCode ? { ...style, font: CODE.font, size: style.size * 0.9, text } : { ...style, text },
  );
}

function sentenceOf({ label, text }: Sentence, style: TypeStyle): TextRun[] {
  return [...(label ? [{ ...BOLD, text: `${label} ` }] : []), ...runsOf(text, style)];
}

export function writeRuns({ pages, type }: Sheet, runs: readonly TextRun[], size: number, indent = 0): void {
  const height = size * LEADING;
  for (const line of type.wrap(runs, WIDTH - indent)) {
    pages.need(height);
    pages.write(line, indent, height);
    pages.y += height;
  }
}

export function drawRule({ pages }: Sheet, thickness = 0.5, colour = RULE): void {
  pages.box(0, WIDTH, thickness, colour);
  pages.y += thickness;
}

/** It keeps some lines of what follows on its page. */
export function writeHeading(sheet: Sheet, title: string): void {
  sheet.pages.y += 12;
  sheet.pages.need(110);
  writeRuns(sheet, [{ ...BOLD, size: 13, text: title }], 13);
  drawRule(sheet);
  sheet.pages.y += GAP;
}

function writeCode({ pages, type }: Sheet, lines: readonly CodeLine[]): void {
  const height = CODE.size * LEADING;
  const label = (text: string): Line => type.wrap([{ ...CODE, colour: TONES.quiet, text }], WIDTH)[0] ?? [];
  pages.need(Math.min(lines.length, 8) * height);
  for (const { number, mark, text, isFlagged, note } of lines) {
    const remark = note ? [{ ...BODY, size: CODE.size, colour: "#0a58b8", text: `   ← ${note}` }] : [];
    const wrapped = type.wrap([{ ...CODE, text: text.replaceAll("\t", "    ") }, ...remark], WIDTH - GUTTER - 4);
    for (const [at, line] of wrapped.entries()) {
      pages.need(height);
      // The overlap keeps viewers from showing a hairline between rows.
      pages.box(0, WIDTH, height + 0.3, isFlagged ? FLAGGED : SHADES[mark]);
      if (isFlagged) pages.box(0, 2, height + 0.3, TONES.warn);
      const gutter = label(at === 0 ? `${number} ${mark}` : "↪");
      pages.write(gutter, GUTTER - 5 - widthOf(gutter), height);
      pages.write(line, GUTTER, height);
      pages.y += height;
    }
  }
}

/** Narrow columns get all that they ask for, and the others share the rest equally. */
function columnWidths(wanted: readonly number[]): number[] {
  const widths = [...wanted];
  let left = WIDTH;
  const narrowestFirst = [...wanted.entries()].sort(([, a], [, b]) => a - b);
  for (const [position, [column, width]] of narrowestFirst.entries()) {
    const given = Math.min(width, left / (wanted.length - position));
    widths[column] = given;
    left -= given;
  }
  return widths.map((width) => width + left / wanted.length);
}

function writeTable(sheet: Sheet, head: readonly string[], rows: readonly string[][]): void {
  const { pages, type } = sheet;
  const size = 8;
  const height = size * LEADING;
  const titles = head.map((text) => [{ ...BOLD, size, colour: TONES.quiet, text }]);
  const body = rows.map((row) => row.map((text) => runsOf(text, { ...BODY, size })));
  const wanted = (runs: TextRun[] = []): number => widthOf(type.wrap(runs, Number.POSITIVE_INFINITY)[0]) + CELL_GAP + 1;
  const widths = columnWidths(head.map((_, at) => Math.max(...[titles, ...body].map((row) => wanted(row[at])))));
  const wrapRow = (row: TextRun[][]): Line[][] => row.map((runs, at) => type.wrap(runs, (widths[at] ?? 0) - CELL_GAP));
  const depthOf = (cells: Line[][]): number => Math.max(...cells.map(({ length }) => length));
  const writeRow = (cells: Line[][]): void => {
    pages.y += 2;
    for (let depth = 0; depth < depthOf(cells); depth++) {
      pages.need(height);
      for (const [at, lines] of cells.entries())
        pages.write(lines[depth] ?? [], sum(widths.slice(0, at), Number), height);
      pages.y += height;
    }
    pages.y += 2;
    drawRule(sheet);
  };
  for (const [at, row] of body.entries()) {
    const cells = wrapRow(row);
    pages.need(Math.min((depthOf(cells) + (at === 0 ? 2 : 0)) * height + 4, HEIGHT / 2));
    if (at === 0 || pages.y === 0) writeRow(wrapRow(titles));
    writeRow(cells);
  }
}

export function writeBlock(sheet: Sheet, block: DocumentBlock): void {
  const { pages, type } = sheet;
  switch (block.kind) {
    case "paragraph": {
      const style = block.isQuiet ? QUIET : BODY;
      writeRuns(sheet, sentenceOf(block, style), style.size);
      break;
    }
    case "subheading":
      pages.y += GAP;
      pages.need(70);
      writeRuns(sheet, runsOf(block.text, { ...BOLD, size: 11 }), 11);
      break;
    case "list":
      for (const item of block.items) {
        pages.need(BODY.size * LEADING);
        pages.write(type.wrap([{ ...BODY, text: "•" }], WIDTH)[0] ?? [], 2, BODY.size * LEADING);
        writeRuns(sheet, sentenceOf(item, BODY), BODY.size, 12);
        pages.y += 1.5;
      }
      break;
    case "table":
      writeTable(sheet, block.head, block.rows);
      break;
    case "code":
      writeCode(sheet, block.lines);
      break;
    case "finding": {
      const style = { ...BOLD, size: 10.5 };
      pages.y += 8;
      pages.need(85);
      pages.box(-9, 3, style.size * LEADING, TONES[block.tone]);
      const grade = { ...style, colour: TONES[block.tone], text: `${block.id} · ${block.grade} · ` };
      writeRuns(sheet, [grade, ...runsOf(block.title, style)], style.size);
      for (const inner of block.blocks) writeBlock(sheet, inner);
    }
  }
  pages.y += GAP;
}
