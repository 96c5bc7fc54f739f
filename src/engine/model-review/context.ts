/** The material of one group. Nothing about another group goes in, so that its results outlast a push to the other. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { splitLines } from "../../shared/text.ts";
import { shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Instruction } from "../ingest/conventions/configs.ts";
import type { ConventionFile } from "../ingest/conventions/conventions.ts";
import type { DiffLine } from "../ingest/diff/types.ts";
import { backgroundOf } from "./background.ts";
import { type FilePiece, filesOf, type Group } from "./groups.ts";
import { numbered, oneLine, quoted, section } from "./quoting.ts";
import { relatedCode } from "./related-code.ts";
import type { MaskedFiles } from "./tools/masked-files.ts";

const MARKS = { added: "+", removed: "-", context: " " } as const;
/** A longer function is shown by its first line and the lines near the change. */
const MAX_FUNCTION_LINES = 100;
const NEARBY_LINES = 12;

interface NumberedDiff {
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
function numberedDiff(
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

const MAX_INTENT_CHARACTERS = 8000;
export const MAX_CONVENTION_CHARACTERS = 30_000;
const MAX_SURROUNDING_CHARACTERS = 24_000;
const MAX_CONTRACTS = 5;

export interface Sources {
  change: Change;
  graph: ChangeGraph | null;
  files: MaskedFiles;
  /** The pull request's commits, checks and comments, where they go in the prompt. */
  history: string;
}

/** Commit messages change with every push, so they stand in only for a missing title and description. */
export function intentOf({ intent, mask }: Change): string {
  const { title, description, commits } = intent;
  const messages =
    title || description ? "" : commits.map(({ subject, body }) => `${subject}\n${body}`.trim()).join("\n\n");
  const parts = Object.entries({ Title: title, Description: description, "Commit messages": messages });
  const stated = parts.flatMap(([name, text]) =>
    text ? [`${name}: ${quoted(mask(text), MAX_INTENT_CHARACTERS)}`] : [],
  );
  return section("What the author says", stated.length > 0 ? stated : ["Nothing. Work out the purpose from the diff."]);
}

/** The convention files and the config's instructions that cover any of these files. */
export function conventionsFor(
  changed: readonly ChangedFile[],
  { conventions, configs }: Change,
): { written: ConventionFile[]; wishes: Instruction[] } {
  return {
    written: conventions.files.filter(({ folder }) =>
      changed.some(({ path }) => folder === "" || path.startsWith(`${folder}/`)),
    ),
    wishes: configs.instructionsFor(changed.map(({ path }) => path)),
  };
}

function conventionsOf(changed: readonly ChangedFile[], change: Change): string[] {
  const { written, wishes } = conventionsFor(changed, change);
  const { mask } = change;
  return [
    ...written.map(({ path, text }) =>
      section(`Conventions in ${quoted(mask(path))}`, [
        numbered(splitLines(shortened(mask(text), MAX_CONVENTION_CHARACTERS))),
      ]),
    ),
    section(
      "What the project asks reviewers to look for",
      wishes.map(({ pattern, text }) => `For ${quoted(mask(pattern))}: ${quoted(mask(text), MAX_INTENT_CHARACTERS)}`),
    ),
  ];
}

async function contractsOf(changed: readonly ChangedFile[], { change, graph, files }: Sources): Promise<string[]> {
  const names = changed.flatMap(({ path }) => graph?.changesIn(path) ?? []).map(({ symbol }) => symbol.name);
  const paths = [...new Set(names)].map((name) => `outcomes/${name}/contract.md`);
  const found: string[] = [];
  for (const path of paths.filter((one) => change.snapshot?.isKept(one)).slice(0, MAX_CONTRACTS)) {
    const lines = (await files.lines(path))?.slice(0, 100) ?? [];
    found.push(section(`Outcome contract in ${quoted(change.mask(path))}`, [numbered(lines)]));
  }
  return found;
}

/** `known` holds the rules' findings by the id that the prompt gives them. */
export async function contextOf(
  group: Group,
  known: ReadonlyMap<string, Candidate>,
  sources: Sources,
): Promise<string> {
  const { change, graph, files } = sources;
  const changed = filesOf(group);
  const shown = new Map<string, ReadonlySet<number>>();
  const diffs: string[] = [];
  let room = MAX_SURROUNDING_CHARACTERS;
  for (const piece of group) {
    const { file } = piece;
    const diff = numberedDiff(piece, file.whole ? await files.lines(file.path) : null, { change, graph, room });
    room -= Math.max(0, diff.text.length - piece.characters);
    shown.set(file.path, diff.shown);
    diffs.push(diff.text);
  }
  const reported = [...known].map(
    ([id, { file, line, title }]) => `${id} ${quoted(change.mask(`${file}:${line} ${title}`))}`,
  );
  const parts = [
    intentOf(change),
    ...backgroundOf(changed, change),
    sources.history,
    ...conventionsOf(changed, change),
    ...(await contractsOf(changed, sources)),
    section("The diff", diffs, "\n\n"),
    ...(graph ? await relatedCode(changed, { change, graph, files, shown }) : []),
    section("What rules have reported", reported),
    "# End of the material",
  ];
  return parts.filter((part) => part !== "").join("\n\n");
}
