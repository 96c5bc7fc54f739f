/** Nits that a reviewer would mention once for a whole change, not file by file. */

import { groupBy } from "../../shared/collections.ts";
import { code, listed } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { Rule } from "./rule.ts";

const MAX_NAMED = 10;
/** The same nit in more files than this is one remark, whatever its rule. */
const MAX_FILES_APART = 3;
const SIZE = "size";

/** What the project asks for, lints or comments on is weighed by itself, and a mechanical fix needs its own place. */
function isPlainNit(candidate: Candidate, { suppressions }: Change): boolean {
  const { severity, excuse, isLinted, evidenceTier, replacement, rule, file, line, endLine } = candidate;
  if (severity !== "Low" || excuse || replacement || isLinted || evidenceTier === "project-historical") return false;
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

/** Marks the later nits of each kind as repeats of the first, which then names them. */
export function gathered(candidates: Candidate[], rules: readonly Rule[], change: Change): Candidate[] {
  const nits = candidates.filter((one) => isPlainNit(one, change));
  if (nits.length < 2) return candidates;
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  const kinds = groupBy(nits, ({ rule }) => (byId.get(rule)?.measuresFunctions ? SIZE : rule));
  const replaced = new Map(
    [...kinds].flatMap(([kind, group]) => {
      const isSweep = new Set(group.map(({ file }) => file)).size > MAX_FILES_APART;
      return isSweep || kind === SIZE || byId.get(kind)?.oncePerChange ? [...asOne(group)] : [];
    }),
  );
  return candidates.map((one) => replaced.get(one) ?? one);
}
