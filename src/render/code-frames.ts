/** A finding's lines among their neighbours in the diff. */
import type { Evidence, Finding } from "../contract/report.ts";
import { groupBy } from "../shared/collections.ts";
import { code, plural, shortened } from "../shared/wording.ts";
import type { PatchLine } from "./patch-lines.ts";
import type { TextBlock } from "./view/blocks.ts";

export interface CodeLine {
  number: string;
  mark: "+" | "-" | " ";
  /** Code, in which a backtick is only a backtick. */
  text: string;
  isFlagged?: boolean;
  note?: string;
}

export type FrameBlock = { kind: "frame"; lines: CodeLine[] } | TextBlock<string>;

const MAX_LINE_LENGTH = 300;
const MAX_FLAGGED_LENGTH = 1000;
const MAX_LINES = 40;
/** A finding that spans a whole function shows only its first lines. */
const MAX_SPAN = 12;
const MAX_EVIDENCE = 10;

const BREAK: CodeLine = { number: "", mark: " ", text: "⋯" };

export function clipped(text: string, length = 3000): string {
  if (text.length <= length) return text;
  const kept = shortened(text, length);
  return `${kept} [${plural(text.length - kept.length + 1, "more character")}]`;
}

function aside(text: string | false): FrameBlock[] {
  return text ? [{ kind: "paragraph", isQuiet: true, text: clipped(text) }] : [];
}

function frame(lines: readonly CodeLine[]): FrameBlock[] {
  if (lines.length === 0) return [];
  const shown = lines.slice(0, MAX_LINES).map((line) => ({
    ...line,
    text: clipped(line.text, line.isFlagged ? MAX_FLAGGED_LENGTH : MAX_LINE_LENGTH),
    note: line.note && clipped(line.note, MAX_LINE_LENGTH),
  }));
  const rest = lines.length - shown.length;
  return [
    { kind: "frame", lines: shown },
    ...aside(rest > 0 && `${plural(rest, "more line is", "more lines are")} not shown.`),
  ];
}

export function plainFrame(text: string, mark: CodeLine["mark"] = " "): FrameBlock[] {
  return text === "" ? [] : frame(text.split("\n").map((line) => ({ number: "", mark, text: line })));
}

function quotedFrames(evidence: readonly Evidence[], knownFile: string): FrameBlock[] {
  return [...groupBy(evidence, ({ file }) => file)].flatMap(([file, group]) => [
    ...aside(file !== knownFile && `In ${code(file)}:`),
    ...frame(group.map(({ line, quote, note }) => ({ number: `${line}`, mark: " ", text: quote, note }))),
  ]);
}

/** Evidence that the hunks do not show, such as a caller in another file, follows as it was quoted. */
export function framesOf(finding: Finding, patch: readonly PatchLine[], context: number): FrameBlock[] {
  const { file, side, line: first } = finding;
  const last = Math.min(finding.end_line, first + MAX_SPAN - 1);
  const flagged = new Set(
    patch.flatMap((line, at) => ((line[side] ?? 0) >= first && (line[side] ?? 0) <= last ? [at] : [])),
  );
  const notes = new Map<number, string | undefined>();
  const elsewhere: Evidence[] = [];
  for (const one of finding.evidence.slice(0, MAX_EVIDENCE)) {
    const at =
      one.file !== file || (one.note === "removed" && side === "new")
        ? -1
        : patch.findIndex((line) => line[side] === one.line);
    if (at < 0) elsewhere.push(one);
    else notes.set(at, one.note);
  }

  const shown = new Set<number>();
  const centres = [...flagged, ...notes.keys()];
  // With many places to show, each gets less around it, so that none is cut off.
  const reach = Math.min(context, Math.max(0, Math.floor((MAX_LINES - MAX_SPAN) / (2 * (notes.size + 1))) - 1));
  for (const centre of centres)
    for (let at = centre - reach; at <= centre + reach; at++)
      if (patch[at]?.hunk === patch[centre]?.hunk) shown.add(at);
  const lines = [...shown]
    .sort((a, b) => a - b)
    .flatMap((at, position): CodeLine[] => {
      const line = patch[at];
      if (!line) return [];
      const follows = position === 0 || (shown.has(at - 1) && patch[at - 1]?.hunk === line.hunk);
      const { mark, text } = line;
      return [
        ...(follows ? [] : [BREAK]),
        { number: `${line[side] ?? ""}`, mark, text, isFlagged: flagged.has(at), note: notes.get(at) },
      ];
    });
  const unquoted = finding.evidence.length - MAX_EVIDENCE;
  return [
    ...frame(lines),
    ...quotedFrames(elsewhere, file),
    ...aside(unquoted > 0 && `The JSON report has ${plural(unquoted, "more line")} of evidence.`),
  ];
}
