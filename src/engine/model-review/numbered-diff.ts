import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import type { Change } from "../ingest/change.ts";
import type { DiffLine } from "../ingest/diff/types.ts";
import type { FilePiece } from "./groups.ts";
import { oneLine, quoted } from "./quoting.ts";

const MARKS = { added: "+", removed: "-", context: " " } as const;
/** A longer function is shown by its first line and the lines near the change. */
const MAX_FUNCTION_LINES = 100;
const NEARBY_LINES = 12;

export interface NumberedDiff {
  text: string;
  /** The lines of the new side that it shows. */
  shown: ReadonlySet<number>;
}

/** The unchanged lines that complete the functions which these hunks are in. */
function surroundingLines({ file, runs }: FilePiece, graph: ChangeGraph | null): number[] {
  const own = runs.flat().flatMap(({ newLine }) => newLine ?? []);
  const wanted = new Set<number>();
  const add = (from: number, to: number): void => {
    for (let line = from; line <= to; line++) if (!file.isInHunk(line)) wanted.add(line);
  };
  for (const { after } of graph?.changesIn(file.path) ?? []) {
    if (!after?.isCallable) continue;
    const { first, last, line } = after.definition;
    const inside = own.filter((one) => first <= one && one <= last);
    if (inside.length === 0) continue;
    if (last - first < MAX_FUNCTION_LINES) add(first, last);
    else {
      add(line, line);
      for (const one of inside) add(Math.max(first, one - NEARBY_LINES), Math.min(last, one + NEARBY_LINES));
    }
  }
  return [...wanted].sort((a, b) => a - b);
}

/** `whole` is the masked new side, if it came. `room` is how many characters of unchanged code may be added. */
export function numberedDiff(
  piece: FilePiece,
  whole: readonly string[] | null,
  { change, graph, room }: { change: Change; graph: ChangeGraph | null; room: number },
): NumberedDiff {
  const { file, runs } = piece;
  const around = whole ? surroundingLines(piece, graph) : [];
  const fits = around.reduce((total, line) => total + (whole?.[line - 1]?.length ?? 0), 0) <= room;
  const extra = fits ? around : [];
  const rows: string[] = [];
  const shown = new Set<number>();
  let previous = 0;
  const write = ({ kind, text, oldLine, newLine }: DiffLine): void => {
    rows.push(`${newLine ?? oldLine} ${MARKS[kind]} ${oneLine((newLine && whole?.[newLine - 1]) || text)}`.trimEnd());
    if (newLine !== null) shown.add(newLine);
    previous = newLine ?? previous;
  };
  const skipTo = (line: number): void => {
    if (rows.length > 0 && line > previous + 1) rows.push("...");
  };
  let next = 0;
  const writeExtraBefore = (limit: number): void => {
    for (let line = extra[next]; line !== undefined && line < limit; line = extra[++next]) {
      skipTo(line);
      write({ kind: "context", text: "", oldLine: null, newLine: line });
    }
  };
  for (const run of runs) {
    const start = run.find(({ newLine }) => newLine !== null)?.newLine ?? file.placeOfRemoval(run[0]?.oldLine ?? 1);
    writeExtraBefore(start);
    skipTo(start);
    const masked = change.mask(run.map(({ text }) => text).join("\n")).split("\n");
    for (const [at, line] of run.entries()) write({ ...line, text: masked[at] ?? "" });
  }
  writeExtraBefore(Number.POSITIVE_INFINITY);
  const { status, oldPath } = file.diff;
  const origin = oldPath ? ` from ${quoted(change.mask(oldPath))}` : "";
  return { text: `## ${quoted(change.mask(file.path))} (${status}${origin})\n${rows.join("\n")}`, shown };
}
