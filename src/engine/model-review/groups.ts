/** Splits a change into groups of related files that one prompt can hold. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { isMigration } from "../../languages/index.ts";
import { byText, groupBy, sum } from "../../shared/collections.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import type { Candidate } from "../candidate.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { DiffLine } from "../ingest/diff/types.ts";
import { subjectOf } from "../ingest/split.ts";
import { WEIGHTS } from "../synthesis/calibrate.ts";
import { MAX_LINE_LENGTH } from "./quoting.ts";

const LINE_NUMBER_WIDTH = 7;
const ROLE_RISKS = { source: 20, script: 12, test: 6, example: 4, documentation: 2 } as const;

/** A file's hunks, or as many of their lines as fit in a group. */
export interface FilePiece {
  file: ChangedFile;
  runs: DiffLine[][];
  characters: number;
}

export type Group = readonly FilePiece[];

const sizeOf = (group: Group): number => sum(group, ({ characters }) => characters);

export function filesOf(group: Group): ChangedFile[] {
  return [...new Set(group.map(({ file }) => file))];
}

export function changedLinesIn(group: Group): number {
  return sum(group, ({ runs }) => sum(runs, (run) => sum(run, ({ kind }) => Number(kind !== "context"))));
}

function piecesOf(file: ChangedFile, limit: number): FilePiece[] {
  const pieces: FilePiece[] = [];
  for (const { lines } of file.diff.hunks) {
    let run: DiffLine[] | undefined;
    for (const line of lines) {
      const characters = Math.min(line.text.length, MAX_LINE_LENGTH) + LINE_NUMBER_WIDTH;
      let piece = pieces.at(-1);
      if (!piece || piece.characters + characters > limit) {
        piece = { file, runs: [], characters: file.path.length };
        pieces.push(piece);
        run = undefined;
      }
      if (!run) {
        run = [];
        piece.runs.push(run);
      }
      run.push(line);
      piece.characters += characters;
    }
  }
  return pieces;
}

/** Pairs of paths that are best read together: a file with its tests first, then a caller with what it calls. */
function relations(files: readonly ChangedFile[], graph: ChangeGraph | null): Array<[string, string]> {
  const subjects = groupBy(
    files.filter(({ role }) => role !== "test"),
    subjectOf,
  );
  const tested = files.flatMap((test): Array<[string, string]> => {
    const [subject, rival] = (test.role === "test" && subjects.get(subjectOf(test))) || [];
    return subject && !rival ? [[subject.path, test.path]] : [];
  });
  const called = (graph?.changes ?? []).flatMap(({ path, after }) =>
    ((after && graph?.after.usesOf(after)) ?? [])
      .filter(({ precision }) => precision !== "name")
      .map(({ reference }): [string, string] => [path, reference.file.path]),
  );
  return [...tested, ...called];
}

function clustersOf(pieces: readonly FilePiece[], related: Array<[string, string]>, limit: number): Group[] {
  const clusters = new Map(pieces.map((piece) => [piece, [piece]]));
  const byPath = new Map(pieces.map((piece) => [piece.file.path, piece]));
  for (const paths of related) {
    const [a, b] = paths.map((path) => byPath.get(path)).map((piece) => piece && clusters.get(piece));
    if (!a || !b || a === b || sizeOf(a) + sizeOf(b) > limit) continue;
    for (const piece of b) {
      a.push(piece);
      clusters.set(piece, a);
    }
  }
  return [...new Set(clusters.values())];
}

/** Goes down the folders, so that an edit in one of them leaves the groups of the others as they were. */
function packed(clusters: readonly Group[], limit: number, depth: number): Group[] {
  if (sum(clusters, sizeOf) <= limit) return [clusters.flat()];
  const areas = groupBy(clusters, ([first]) => first?.file.path.split("/").slice(0, -1)[depth] ?? "");
  const groups: Group[] = [];
  const small: Group[] = [];
  for (const [area, own] of areas) {
    if (area === "") for (const cluster of own) small.push(cluster);
    else if (sum(own, sizeOf) > limit) groups.push(...packed(own, limit, depth + 1));
    else small.push(own.flat());
  }
  const bins: Array<{ pieces: FilePiece[]; size: number }> = [];
  for (const cluster of small) {
    const size = sizeOf(cluster);
    const bin = bins.at(-1);
    if (!bin || bin.size + size > limit) bins.push({ pieces: [...cluster], size });
    else Object.assign(bin, { pieces: [...bin.pieces, ...cluster], size: bin.size + size });
  }
  return [...groups, ...bins.map(({ pieces }) => pieces)];
}

function riskOf(
  { path, role, diff, language }: ChangedFile,
  found: readonly Candidate[],
  graph: ChangeGraph | null,
): number {
  const isContractChanged = graph?.changesIn(path).some(({ kind }) => kind === "signature" || kind === "removed");
  const base = ROLE_RISKS[role] * (diff.status === "deleted" || language === null ? 0.5 : 1);
  const flags = [namesCriticalFlow(path), isMigration(path), isContractChanged].filter(Boolean).length;
  return base * (1 + flags) + found.reduce((worst, { severity }) => Math.max(worst, WEIGHTS[severity]), 0);
}

/** The riskiest first. Within a group the order is that of roles and paths, so that it does not move with a finding. */
export function groupsOf(
  files: readonly ChangedFile[],
  found: ReadonlyMap<string, readonly Candidate[]>,
  graph: ChangeGraph | null,
  limit: number,
): Group[] {
  const ordered = files.toSorted((a, b) => byText(a.path, b.path));
  const pieces = ordered.flatMap((file) => piecesOf(file, limit));
  if (pieces.length === 0) return [];
  const risks = new Map(ordered.map((file) => [file, riskOf(file, found.get(file.path) ?? [], graph)]));
  return packed(clustersOf(pieces, relations(ordered, graph), limit), limit, 0)
    .map((group) => ({
      group: group.toSorted(
        (a, b) => ROLE_RISKS[b.file.role] - ROLE_RISKS[a.file.role] || byText(a.file.path, b.file.path),
      ),
      risk: group.reduce((worst, { file }) => Math.max(worst, risks.get(file) ?? 0), 0),
    }))
    .sort((a, b) => b.risk - a.risk)
    .map(({ group }) => group);
}
