/** From a file's hunks and findings to the rows that are drawn. */

import type { Finding } from "../../../contract/report.ts";
import { addTo } from "../../../shared/collections.ts";

const CONTEXT_LINES = 3;
/** A finding about a longer stretch, such as a whole function, stands at its first line. */
const MAX_MARKED_LINES = 8;
const LINE_HEIGHT = 20;
const FINDING_HEIGHT = 240;
const BLOCK_HEIGHT = 800;

export interface CodeRow {
  kind: "added" | "removed" | "context";
  text: string;
  old?: number;
  new?: number;
  /** The finding that it is part of. */
  flag?: Finding;
}

export type Row = CodeRow | { kind: "break"; text: string } | { kind: "finding"; finding: Finding; isOutside: boolean };

export interface RowBlock {
  rows: Row[];
  height: number;
}

function linesOf(patch: string): Row[] {
  let [before, after] = [0, 0];
  return patch
    .split("\n")
    .filter(Boolean)
    .map((line): Row => {
      const text = line.slice(1);
      if (line[0] === "+") return { kind: "added", text, new: after++ };
      if (line[0] === "-") return { kind: "removed", text, old: before++ };
      if (line[0] === " ") return { kind: "context", text, old: before++, new: after++ };
      [before = 0, after = 0] = [...line.matchAll(/[-+](\d+)/g)].map(([, start]) => Number(start));
      return { kind: "break", text: line };
    });
}

/** Every finding gets a row: under its lines, or above the diff where the hunks do not hold them. */
export function rowsOf(patch: string, findings: readonly Finding[], isWhole: boolean): Row[] {
  const lines = linesOf(patch);
  const index = { old: new Map<number | undefined, number>(), new: new Map<number | undefined, number>() };
  for (const [at, line] of lines.entries()) {
    if ("old" in line) index.old.set(line.old, at);
    if ("new" in line) index.new.set(line.new, at);
  }

  const rows: Row[] = [];
  const below = new Map<number, Row[]>();
  const isNear = new Uint8Array(lines.length);
  for (const finding of findings) {
    const { side, line, end_line: end } = finding;
    const length = end - line < MAX_MARKED_LINES ? Math.max(1, end - line + 1) : 1;
    const held = Array.from({ length }, (_, step) => index[side].get(line + step)).filter((at) => at !== undefined);
    const last = held.at(-1);
    if (last === undefined) rows.push({ kind: "finding", finding, isOutside: true });
    else addTo(below, last, { kind: "finding", finding, isOutside: false });
    for (const at of held) {
      (lines[at] as CodeRow).flag ??= finding;
      isNear.fill(1, Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1);
    }
  }

  for (const [at, line] of lines.entries()) {
    if (!isWhole && !isNear[at]) continue;
    if (!isWhole && !isNear[at - 1] && line.kind !== "break") rows.push({ kind: "break", text: "⋯" });
    rows.push(line, ...(below.get(at) ?? []));
  }
  return rows;
}

/** Runs of about a screen each, which are drawn one by one. */
export function blocksOf(rows: readonly Row[]): RowBlock[] {
  const blocks: RowBlock[] = [];
  let block: RowBlock | undefined;
  for (const row of rows) {
    if (!block || block.height >= BLOCK_HEIGHT) {
      block = { rows: [], height: 0 };
      blocks.push(block);
    }
    block.rows.push(row);
    block.height += row.kind === "finding" ? FINDING_HEIGHT : LINE_HEIGHT;
  }
  return blocks;
}

/** A guess that needs no parsing. */
export function heightOf(patch: string, findings: number, isWhole: boolean): number {
  const lines = isWhole ? patch.split("\n").length : findings * (2 * CONTEXT_LINES + 2);
  return (lines + 1) * LINE_HEIGHT + findings * FINDING_HEIGHT;
}
