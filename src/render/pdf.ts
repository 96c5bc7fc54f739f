/** Draws a report on A4 pages. Load it only with `await import`: its libraries are large, and most reviews want no PDF. */
import { PDFDocument } from "@cantoo/pdf-lib";
import type { Assets } from "../shared/assets.ts";
import { sum } from "../shared/collections.ts";
import type { CodeLine } from "./code-frames.ts";
import type { DocumentBlock, ReportDocument } from "./document.ts";
import { HEIGHT, Pages, WIDTH } from "./pdf-pages.ts";
import { type Line, type TextRun, type TypeStyle, Typesetter } from "./pdf-type.ts";
import type { Sentence, Tone } from "./view/blocks.ts";
import { piecesOf } from "./view/blocks.ts";

interface Sheet {
  pages: Pages;
  type: Typesetter;
}

const TONES: Record<Tone, string> = { bad: "#b3202c", warn: "#855600", good: "#176f33", quiet: "#545d68" };
const BODY: TypeStyle = { font: "DejaVuSansCondensed", size: 9.5, colour: "#1c2128" };
const BOLD: TypeStyle = { ...BODY, font: "DejaVuSansCondensed-Bold" };
const QUIET: TypeStyle = { ...BODY, size: 8.5, colour: TONES.quiet };
const CODE: TypeStyle = { ...BODY, font: "DejaVuSansMono", size: 7.5 };
const RULE = "#d5dbe1";
const SHADES = { "+": "#e6f7ea", "-": "#fdecec", " ": "#f5f7f9" } as const;
const FLAGGED = "#fff1bf";
const LEADING = 1.42;
const GAP = 5;
const GUTTER = 44;
const CELL_GAP = 9;
const ESCAPES_NOTE = "A character that is invisible, or that this document cannot show, is written as its code point: ";

const widthOf = (line: Line = []): number => sum(line, ({ width }) => width);

function runsOf(sentence: string | undefined, style: TypeStyle): TextRun[] {
  return piecesOf(sentence).map(({ text, isCode }) =>
    isCode ? { ...style, font: CODE.font, size: style.size * 0.9, text } : { ...style, text },
  );
}

function sentenceOf({ label, badge, text }: Sentence<string>, style: TypeStyle): TextRun[] {
  const bold = { ...style, font: BOLD.font };
  return [
    { ...bold, text: label ? `${label} ` : "" },
    { ...bold, text: badge ? `${badge} · ` : "" },
    ...runsOf(text, style),
  ];
}

function writeRuns({ pages, type }: Sheet, runs: readonly TextRun[], size: number, indent = 0): void {
  const height = size * LEADING;
  for (const line of type.wrap(runs, WIDTH - indent)) {
    pages.need(height);
    pages.write(line, indent, height);
    pages.y += height;
  }
}

function drawRule({ pages }: Sheet, thickness = 0.5, colour = RULE): void {
  pages.box(0, WIDTH, thickness, colour);
  pages.y += thickness;
}

/** A heading starts a new page unless some lines fit below it. */
function writeHeading(sheet: Sheet, title: string): void {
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

function writeBlock(sheet: Sheet, block: DocumentBlock): void {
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
      for (const [at, item] of block.items.entries()) {
        pages.need(BODY.size * LEADING);
        pages.write(
          type.wrap([{ ...BODY, text: block.isNumbered ? `${at + 1}.` : "•" }], WIDTH)[0] ?? [],
          2,
          BODY.size * LEADING,
        );
        writeRuns(sheet, sentenceOf(item, BODY), BODY.size, block.isNumbered ? 20 : 12);
        pages.y += 1.5;
      }
      break;
    case "table":
      writeTable(sheet, block.head, block.rows);
      break;
    case "frame":
      writeCode(sheet, block.lines);
      break;
    case "finding": {
      const style = { ...BOLD, size: 10.5 };
      pages.y += 8;
      pages.need(85);
      pages.box(-9, 3, style.size * LEADING, TONES[block.tone]);
      const grade = {
        ...style,
        colour: TONES[block.tone],
        text: `${block.id} · ${block.grade} · `,
      };
      writeRuns(sheet, [grade, ...runsOf(block.title, style)], style.size);
      for (const inner of block.blocks) writeBlock(sheet, inner);
    }
  }
  pages.y += GAP;
}

export async function renderPdf(document: ReportDocument, assets: Assets): Promise<Uint8Array<ArrayBuffer>> {
  const { title, tone, id, timestamp, opening, sections } = document;
  // The library would stamp the present time, and one review would not always give the same bytes.
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.setTitle(title);
  pdf.setCreator("deep-review");
  pdf.setLanguage("en");
  pdf.setCreationDate(new Date(timestamp));

  const type = await Typesetter.for(pdf, assets);
  const pages = new Pages(pdf, type);
  const sheet = { pages, type };
  writeRuns(sheet, [{ ...BOLD, size: 20, colour: TONES[tone], text: title }], 20);
  drawRule(sheet, 2, TONES[tone]);
  pages.y += 8;
  for (const block of opening) writeBlock(sheet, block);
  for (const section of sections) {
    writeHeading(sheet, section.title);
    for (const block of section.blocks) writeBlock(sheet, block);
  }

  const small = (text: string): Line => type.wrap([{ ...QUIET, size: 7, text }], WIDTH)[0] ?? [];
  pages.finish((page, count) => {
    const number = small(`Page ${page} of ${count}`);
    pages.write(small(`${title} · ${id} · ${timestamp.slice(0, 10)}`), 0, 10);
    pages.write(number, WIDTH - widthOf(number), 10);
    pages.y += 10;
    // The example is the escape of a real character.
    if (type.hasEscaped) pages.write(small(`${ESCAPES_NOTE}\u4e2d.`), 0, 10);
  });
  return (await pdf.save({ objectsPerTick: Number.POSITIVE_INFINITY })) as Uint8Array<ArrayBuffer>;
}
