/** Remarks that a reviewer would make once for a whole change, not file by file. */

import { isAtLeast } from "../../contract/vocabulary.ts";
import { groupBy } from "../../shared/collections.ts";
import { baseName, folderOf } from "../../shared/paths.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { Rule } from "./rule.ts";
import { isMigrationFile } from "./sql-files.ts";

const MAX_QUOTED = 10;
/** The same remark in more files than this is one remark, whatever its rule. */
const MAX_FILES_APART = 3;
const SIZE = "size";

const isLesser = ({ severity }: Candidate): boolean => !isAtLeast(severity, "High");

/** A mechanical fix needs its own place, and what the project lints or comments on is weighed by itself. */
function mayGather(candidate: Candidate, { suppressions }: Change): boolean {
  const { severity, excuse, isLinted, replacement, rule, file, line, endLine } = candidate;
  if (severity === "Info" || excuse || replacement || isLinted) return false;
  return !suppressions.some(
    (one) => one.rule === rule && one.file === file && line <= one.through && one.from <= endLine,
  );
}

function* asOne([first, ...rest]: readonly Candidate[]): Iterable<[from: Candidate, to: Candidate]> {
  if (!first) return;
  // Triage merges these with the first one anyway, and keeps them as its `places`.
  const isBeside = ({ file, rule, line }: Candidate): boolean =>
    isLesser(first) && file === first.file && (rule === first.rule || line === first.line);
  const others = rest.filter((one) => !isBeside(one));
  if (others.length === 0) return;
  // A decision on the finding rests on its evidence, so that must cover every place.
  const quotes = others
    .slice(0, isLesser(first) ? MAX_QUOTED : undefined)
    .flatMap(({ evidence }) => evidence.slice(0, 1));
  const widened = (one: Candidate): Candidate => ({ ...one, evidence: [...one.evidence, ...quotes] });
  const lead = widened(first);
  yield [first, lead];
  for (const one of rest) yield [one, isBeside(one) ? widened(one) : { ...one, sameAs: lead }];
}

/** Leaves out a rule's guess about a name where another rule has the proof. */
function withoutGuesses(candidates: Candidate[], byId: ReadonlyMap<string, Rule>): Candidate[] {
  const places = new Set(candidates.map(({ rule, file, line }) => `${rule} ${file}:${line}`));
  return candidates.filter(
    ({ rule, file, line }) => !byId.get(rule)?.yieldsTo?.some((other) => places.has(`${other} ${file}:${line}`)),
  );
}

/** Marks the later remarks of each kind as repeats of the first, which then has them as its `places`. */
export function gathered(all: Candidate[], rules: readonly Rule[], change: Change): Candidate[] {
  if (all.length < 2) return all;
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const candidates = withoutGuesses(all, byId);
  const free = candidates.filter((one) => mayGather(one, change));
  const kinds = groupBy(free.filter(isLesser), ({ rule, severity, evidenceTier, title }) => {
    // What is more than a plain nit is a repeat only word for word.
    if (severity !== "Low" || evidenceTier === "project-historical") return `${rule} ${severity} ${title}`;
    return byId.get(rule)?.measuresFunctions ? SIZE : rule;
  });
  const isOnce = ([kind, group]: [string, Candidate[]]): boolean =>
    kind === SIZE ||
    byId.get(kind)?.oncePerChange === true ||
    new Set(group.map(({ file }) => file)).size > MAX_FILES_APART;
  const isJoined = ({ rule, joinedBy }: Candidate): boolean => Boolean(joinedBy ?? byId.get(rule)?.oncePerSource);
  const sources = groupBy(
    free.filter((one) => !isLesser(one) && isJoined(one)),
    ({ rule, file, joinedBy, evidence: [source] }) =>
      `${rule} ${file} ${joinedBy ?? `${source?.file}:${source?.line}`}`,
  );
  // A project that runs on several databases has each migration once for each.
  const copies = groupBy(
    free.filter((one) => !isLesser(one) && isMigrationFile(one.file) && !isJoined(one)),
    ({ rule, title, file }) => `${rule} ${title} ${baseName(file).replace(/^\d+/, "")}`,
  );
  const isSpread = (group: Candidate[]): boolean =>
    new Set(group.map(({ file }) => folderOf(file))).size === group.length;
  const groups = [
    ...[...copies.values()].filter((group) => isSpread(group) && group[0]?.decision),
    ...[...kinds].filter(isOnce).map(([, group]) => group),
    ...sources.values(),
  ];
  const replaced = new Map(groups.flatMap((group) => [...asOne(group)]));
  return candidates.map((one) => replaced.get(one) ?? one);
}
