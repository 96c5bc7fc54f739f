/** Remarks that a reviewer would make once for a whole change, not file by file. */

import { groupBy } from "../../shared/collections.ts";
import { code, listed } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { Rule } from "./rule.ts";

const MAX_NAMED = 10;
/** The same remark in more files than this is one remark, whatever its rule. */
const MAX_FILES_APART = 3;
const SIZE = "size";

/** A mechanical fix needs its own place, and what the project lints or comments on is weighed by itself. */
function mayGather(candidate: Candidate, { suppressions }: Change): boolean {
  const { severity, excuse, isLinted, replacement, rule, file, line, endLine } = candidate;
  if ((severity !== "Low" && severity !== "Medium") || excuse || replacement || isLinted) return false;
  return !suppressions.some(
    (one) => one.rule === rule && one.file === file && line <= one.through && one.from <= endLine,
  );
}

function* asOne([first, ...rest]: readonly Candidate[]): Iterable<[from: Candidate, to: Candidate]> {
  if (!first) return;
  // Triage merges these with the first one anyway, and keeps them as its `places`.
  const isBeside = ({ file, rule, line }: Candidate): boolean =>
    file === first.file && (rule === first.rule || line === first.line);
  const others = rest.filter((one) => !isBeside(one));
  if (others.length === 0) return;
  const names = others.map(({ title, file, line }) => `${code(`${file}:${line}`)} (${title})`);
  const sentence = `The same goes for ${listed(names, MAX_NAMED)}.`;
  const quotes = others.slice(0, MAX_NAMED).flatMap(({ evidence }) => evidence.slice(0, 1));
  const widened = (one: Candidate): Candidate => ({
    ...one,
    detail: `${one.detail} ${sentence}`,
    evidence: [...one.evidence, ...quotes],
  });
  const lead = widened(first);
  yield [first, lead];
  for (const one of rest) yield [one, isBeside(one) ? widened(one) : { ...one, sameAs: lead }];
}

/** Marks the later remarks of each kind as repeats of the first, which then names them. */
export function gathered(candidates: Candidate[], rules: readonly Rule[], change: Change): Candidate[] {
  const lesser = candidates.filter((one) => mayGather(one, change));
  if (lesser.length < 2) return candidates;
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const kinds = groupBy(lesser, ({ rule, severity, evidenceTier, title }) => {
    // What is more than a plain nit is a repeat only word for word.
    if (severity !== "Low" || evidenceTier === "project-historical") return `${rule} ${severity} ${title}`;
    return byId.get(rule)?.measuresFunctions ? SIZE : rule;
  });
  const replaced = new Map(
    [...kinds].flatMap(([kind, group]) => {
      const isSweep = new Set(group.map(({ file }) => file)).size > MAX_FILES_APART;
      return isSweep || kind === SIZE || byId.get(kind)?.oncePerChange ? [...asOne(group)] : [];
    }),
  );
  return candidates.map((one) => replaced.get(one) ?? one);
}
