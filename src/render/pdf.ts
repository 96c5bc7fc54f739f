/** Import this only with `await import`: its libraries are large, and most reviews want no PDF. */
import { PDFDocument } from "@cantoo/pdf-lib";
import type { Assets } from "../shared/assets.ts";
import { BOLD, drawRule, QUIET, TONES, widthOf, writeBlock, writeHeading, writeRuns } from "./pdf-blocks.ts";
import { Pages, WIDTH } from "./pdf-pages.ts";
import { type Line, Typesetter } from "./pdf-type.ts";
import type { ReportDocument } from "./view/blocks.ts";

const ESCAPES_NOTE = "A character that is invisible, or that this document cannot show, is written as its code point: ";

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
