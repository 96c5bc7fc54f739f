/** Draws the view as Markdown: its blocks here, and the page around them in `templates/report-template.md`. */
import type { Finding, Report } from "../contract/report.ts";
import type { Assets } from "../shared/assets.ts";
import { groupBy } from "../shared/collections.ts";
import { code } from "../shared/wording.ts";
import { hasNoChanges } from "./headline.ts";
import { cell, codeBlock, fill, prose } from "./markdown-text.ts";
import type { Sentence, ViewBlock } from "./view/blocks.ts";
import { viewOf } from "./view/report.ts";

function sentenceOf({ label, text }: Sentence, stress = "**"): string {
  const words =
    typeof text === "string" ? prose(text) : text?.map((part, at) => (at % 2 ? prose(part) : part)).join("");
  return [label && stress + prose(label) + stress, words].filter((part) => part !== undefined).join(" ");
}

export function excerptOf({ evidence, file }: Finding): string {
  const labels = evidence.map((one) => (one.file === file ? `${one.line}` : `${one.file}:${one.line}`));
  const width = labels.reduce((widest, { length }) => Math.max(widest, length), 0);
  const lines = evidence.map(
    ({ quote, note }, at) =>
      `${labels[at]?.padStart(width)} | ${quote}${note && (evidence.length > 1 || note === "removed") ? `   ← ${note}` : ""}`,
  );
  return codeBlock(lines.map((line) => line.replaceAll("\n", " ")).join("\n"), "text");
}

function linesOf(block: ViewBlock): string[] {
  const row = (cells: string[]): string => `| ${cells.map(cell).join(" | ")} |`;
  switch (block.kind) {
    case "paragraph":
      return ["", sentenceOf(block, block.isQuiet ? "_" : "**")];
    case "list":
      return ["", ...block.items.map((item) => `${block.isNumbered ? "1." : "-"} ${sentenceOf(item)}`)];
    case "table":
      return ["", row(block.head), `|${"---|".repeat(block.head.length)}`, ...block.rows.map(row)];
    case "finding":
      return [
        "",
        `### ${[block.id, block.grade, block.title].map(prose).join(" · ")}`,
        ...block.blocks.flatMap(linesOf),
      ];
    case "evidence":
      return block.finding.evidence.length > 0 ? ["", excerptOf(block.finding)] : [];
    case "code":
      return ["", codeBlock(block.text)];
    case "diagram":
      return ["", codeBlock(block.mermaid, "mermaid")];
    case "notes": {
      const files = [...groupBy(block.notes, ({ finding }) => finding.file)].flatMap(([file, notes]) => [
        `- ${prose(code(file))}`,
        ...notes.flatMap((note) => [
          `  - ${sentenceOf(note)}`,
          ...note.others.map((one) => `    - ${sentenceOf(one)}`),
        ]),
      ]);
      return ["", ...files];
    }
  }
}

export function renderMarkdown(report: Report, assets: Assets): string {
  if (hasNoChanges(report)) return "No changes to review.\n";
  const { title, opening, sections } = viewOf(report);
  // The template supplies the blank line above the first block.
  const draw = (blocks: ViewBlock[]): string => blocks.flatMap(linesOf).slice(1).join("\n");
  const drawn = sections.map((section) => ({ ...section, body: draw(section.blocks) }));
  return `${fill(assets.template("report-template"), { title, opening: draw(opening), sections: drawn })}\n`;
}
