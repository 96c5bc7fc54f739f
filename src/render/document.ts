/** Fits the view to HTML and PDF, which cut what is too long and show evidence as frames of the diff. */
import type { Finding, Review } from "../contract/report.ts";
import { groupBy } from "../shared/collections.ts";
import { code, plural } from "../shared/wording.ts";
import { clipped, type FrameBlock, framesOf, plainFrame } from "./code-frames.ts";
import { linesOfPatch, type PatchLine } from "./patch-lines.ts";
import { type FindingCard, list, type ReportView, type Sentence, type ViewBlock } from "./view/blocks.ts";
import { viewOf } from "./view/report.ts";

const MAX_CELL_LENGTH = 400;
const MAX_ITEMS = 100;
const MAX_NOTES = 200;

export type DocumentBlock = FrameBlock | { kind: "subheading"; text: string } | FindingCard<DocumentBlock>;
export type ReportDocument = ReportView<DocumentBlock>;

function sentenceOf({ label, target, badge, text = "" }: Sentence): Sentence<string> {
  return {
    label,
    target,
    badge,
    text: [text]
      .flat()
      .map((part) => clipped(part))
      .join(""),
  };
}

function leftOut(count: number, what: string): DocumentBlock[] {
  if (count <= 0) return [];
  return [{ kind: "paragraph", label: "Left out here:", text: `${plural(count, what)}, which the JSON report has.` }];
}

export function documentOf({ report, patches }: Review): ReportDocument {
  // Only the last patch is held as lines, which keeps a large review's memory low.
  let last: { file: string; lines: PatchLine[] } | undefined;
  const frames = (finding: Finding, context: number): DocumentBlock[] => {
    const { file } = finding;
    if (last?.file !== file)
      last = { file, lines: [...linesOfPatch(patches.find(({ path }) => path === file)?.patch ?? "")] };
    return framesOf(finding, last.lines, context);
  };
  const adapt = (block: ViewBlock): DocumentBlock[] => {
    switch (block.kind) {
      case "paragraph":
        return [{ ...sentenceOf(block), kind: "paragraph", isQuiet: block.isQuiet }];
      case "list": {
        const items = block.items.slice(0, MAX_ITEMS).map(sentenceOf);
        return [{ ...block, items }, ...leftOut(block.items.length - MAX_ITEMS, "more item")];
      }
      case "table":
        return [{ ...block, rows: block.rows.map((row) => row.map((cell) => clipped(cell, MAX_CELL_LENGTH))) }];
      case "finding":
        return [{ ...block, title: clipped(block.title), blocks: block.blocks.flatMap(adapt) }];
      case "evidence":
        return frames(block.finding, 3);
      case "code":
        return plainFrame(block.text, block.isReplacement ? "+" : " ");
      case "diagram":
        // Drawing Mermaid takes a script.
        return [];
      case "notes": {
        const files = [...groupBy(block.notes.slice(0, MAX_NOTES), ({ finding }) => finding.file)];
        const shown = files.flatMap(([file, notes]): DocumentBlock[] => [
          { kind: "subheading", text: clipped(code(file)) },
          ...notes.flatMap((note) => [
            ...adapt({ ...note, kind: "paragraph" }),
            ...frames(note.finding, 1),
            ...list(note.others).flatMap(adapt),
          ]),
        ]);
        return [...shown, ...leftOut(block.notes.length - MAX_NOTES, "more finding")];
      }
    }
  };
  const view = viewOf(report);
  const sections = view.sections.map((section) => ({ ...section, blocks: section.blocks.flatMap(adapt) }));
  return { ...view, opening: view.opening.flatMap(adapt), sections };
}
