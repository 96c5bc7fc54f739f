/** The code around a finding, from the masked hunks and evidence. The files themselves may hold secrets. */

import type { Finding, Patches } from "../../../contract/report.ts";
import { linesOfPatch } from "../../../render/patch-lines.ts";
import { shortened } from "../../../shared/wording.ts";
import { oneLine, type TerminalStyle } from "./style.ts";

const CONTEXT_LINES = 1;
const MAX_MARKED_LINES = 4;
const MAX_EVIDENCE = 4;

function linesOf(patch: string, side: Finding["side"]): Map<number, string> {
  const lines = new Map<number, string>();
  for (const { [side]: number, text } of linesOfPatch(patch)) if (number !== null) lines.set(number, text);
  return lines;
}

export function frameOf(finding: Finding, patches: Patches, style: TerminalStyle): string[] {
  const { dim, red, bold } = style.colours;
  const { file, line, evidence } = finding;
  const known = linesOf(patches.find(({ path }) => path === file)?.patch ?? "", finding.side);
  const last = Math.min(finding.end_line, line + MAX_MARKED_LINES - 1);
  const rows: Array<{ number: number; text: string }> = [];
  for (let number = line - CONTEXT_LINES; known.has(line) && number <= last + CONTEXT_LINES; number++) {
    const text = known.get(number);
    if (text?.trim() || number === line) rows.push({ number, text: oneLine(text ?? "") });
  }
  const margin = Math.min(...rows.map(({ text }) => text.search(/\S|$/)));
  const digits = String(last + CONTEXT_LINES).length;
  const frame = rows.map(({ number, text }) => {
    const source = shortened(text.slice(margin), style.width - digits - 8);
    const gutter = `${String(number).padStart(digits)} │`;
    return number >= line && number <= last
      ? `  ${red(">")} ${dim(gutter)} ${bold(source)}`
      : `    ${dim(`${gutter} ${source}`)}`;
  });
  const beyond = evidence.filter(
    (one) => one.note === "removed" || one.file !== file || !rows.some(({ number }) => number === one.line),
  );
  const cited = beyond.slice(0, MAX_EVIDENCE).map((one) => {
    const place = `${one.file === file ? "line " : `${one.file}:`}${one.line}${one.note ? `, ${one.note}` : ""}:`;
    return style.wrapped(`${dim(oneLine(place))} ${shortened(oneLine(one.quote).trim(), style.width)}`, "    ");
  });
  const more = beyond.length - cited.length;
  return [...frame, ...cited, ...(more > 0 ? [dim(`    and ${more} more`)] : [])];
}
