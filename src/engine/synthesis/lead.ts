/** The last step: joins what is one fault, and chooses the few findings that the report opens with. */

import type { Finding, Place, TriageRow } from "../../contract/report.ts";
import { isAtLeast, SEVERITIES } from "../../contract/vocabulary.ts";
import { groupBy } from "../../shared/collections.ts";
import { ruleOf } from "../family.ts";
import { WEIGHTS } from "./calibrate.ts";
import { isRequired, shutsGate } from "./decide.ts";

/** Beyond those that shut the gate. */
export const MAX_LEADING = 5;
/** A Medium finding leads from a confidence of 70. */
const LEAST_WEIGHT = WEIGHTS.Medium * 0.7;
const PLAIN_SLIP_CONFIDENCE = 85;

/** What the model's editor says of one fault. It lists them in the order in which they matter. */
export interface EditedFault {
  fingerprints: string[];
  leads: boolean;
  consequence: string;
}

interface Fault {
  head: Finding;
  others: Finding[];
  /** Absent where the program decides. */
  edit?: EditedFault;
}

/** A bug that the verifier followed through is worth a comment, however small. */
function isPlainSlip({ category, verification, confidence }: Finding): boolean {
  return category === "Correctness" && verification?.result === "upheld" && confidence >= PLAIN_SLIP_CONFIDENCE;
}

/** Certainty times consequence. */
export function weightOf(finding: Finding): number {
  const { severity, confidence, evidence_tier: tier } = finding;
  const isAskedFor = isPlainSlip(finding) || tier === "project-historical";
  return Math.max((WEIGHTS[severity] * confidence) / 100, isAskedFor && severity !== "Info" ? LEAST_WEIGHT : 0);
}

/** Not a claim that nothing confirmed, a measure that nobody asked for, what someone else has said, or what the team dismisses. */
export function mayLead(finding: Finding): boolean {
  const { severity, evidence_tier: tier, discussed } = finding;
  const limit = ruleOf(finding)?.leads;
  if (finding.quieted) return false;
  if (isRequired(finding)) return true;
  if (discussed || limit === "never" || tier === "self-assessment" || !isAtLeast(severity, "Low")) return false;
  return limit !== "if-convention" || tier === "project-historical";
}

function faultOf(members: readonly Finding[], edit?: EditedFault): Fault[] {
  // The head is no milder than the rest, so that joining cannot alter the decision.
  const [head, ...others] = members.toSorted(
    (a, b) =>
      Number(shutsGate(b)) - Number(shutsGate(a)) ||
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      Number(a.origin === "model") - Number(b.origin === "model"),
  );
  if (!head) return [];
  // Each finding that shuts the gate is cleared by itself, so it is never a part of another.
  const apart = others.filter(shutsGate).map((one) => ({ head: one, others: [] }));
  return [{ head, others: others.filter((one) => !shutsGate(one)), edit }, ...apart];
}

/** The editor's faults in its order, then by weight those that it did not speak of. */
function faultsIn(findings: readonly Finding[], edits: readonly EditedFault[]): Fault[] {
  const left = new Map(findings.filter(mayLead).map((finding) => [finding.fingerprint, finding]));
  const take = (fingerprint: string): Finding[] => {
    const finding = left.get(fingerprint);
    left.delete(fingerprint);
    return finding ? [finding] : [];
  };
  const edited = edits.flatMap((edit) => faultOf(edit.fingerprints.flatMap(take), edit));
  const alike = groupBy(left.values(), ({ rule, title, severity }) => `${rule} ${severity} ${title}`);
  const unedited = [...alike.values()].flatMap((members) => faultOf(members));
  return [...edited, ...unedited.sort(byWeight)];
}

function byWeight({ head: a }: Fault, { head: b }: Fault): number {
  return weightOf(b) - weightOf(a) || b.score - a.score;
}

/** Other tools' findings take only the places that ours leave. */
function oursFirst(a: Fault, b: Fault): number {
  return Number(a.head.origin === "tool") - Number(b.head.origin === "tool");
}

/** The findings that lead, each with its rank. */
function leadersOf(all: readonly Fault[]): Map<Finding, number> {
  const faults = all.toSorted(oursFirst);
  const blocking = faults.filter(({ head }) => shutsGate(head));
  const rest = faults.filter(({ head }) => !shutsGate(head));
  // No reply can fold away what a rule requires.
  const required = rest.filter(({ head, others }) =>
    [head, ...others].some((one) => one.origin !== "model" && isRequired(one)),
  );
  const wanted = rest.filter(({ head, edit }) => edit?.leads ?? weightOf(head) >= LEAST_WEIGHT);
  const chosen = new Set([...new Set([...required, ...wanted])].sort(oursFirst).slice(0, MAX_LEADING));
  return new Map([...blocking, ...rest.filter((fault) => chosen.has(fault))].map(({ head }, at) => [head, at + 1]));
}

/** Chooses what leads, and joins nothing. */
export function markedByWeight(findings: readonly Finding[]): Finding[] {
  const faults = findings.filter(mayLead).flatMap((one) => faultOf([one]));
  const leaders = leadersOf(faults.sort(byWeight));
  return findings.map((finding) => ({ ...finding, ...standingAmong(leaders, finding) }));
}

function standingAmong(leaders: ReadonlyMap<Finding, number>, finding: Finding): Pick<Finding, "lead" | "lead_rank"> {
  return { lead: leaders.has(finding), lead_rank: leaders.get(finding) };
}

export function placeIn(head: { file: string }, { file, line, end_line, title }: Place): Place {
  return { ...(file !== undefined && file !== head.file && { file }), line, end_line, title };
}

function joined({ head, others, edit }: Fault): Finding {
  const places = others.flatMap((one): Place[] => {
    if (one.origin !== "model") return [{ ...placeIn(head, one), finding: one.id }];
    const all = [one, ...one.places.map((place) => ({ file: one.file, ...place }))];
    return all
      .filter(({ file, line, end_line: end }) => file !== head.file || end < head.line || line > head.end_line)
      .map((place) => placeIn(head, place));
  });
  const consequence = head.origin === "model" ? "" : edit?.consequence;
  return { ...head, places: [...head.places, ...places], ...(consequence && { consequence }) };
}

/** Only a model's finding is ever merged away. A rule's stays in the list, and is named among its head's places. */
export function withLeads<Weighed extends { findings: Finding[]; rows: TriageRow[] }>(
  weighed: Weighed,
  edits: readonly EditedFault[] = [],
): Weighed {
  const faults = faultsIn(weighed.findings, edits);
  const leaders = leadersOf(faults);
  const heads = new Map(faults.map((fault) => [fault.head, fault]));
  const mergedInto = new Map(
    faults.flatMap(({ head, others }) =>
      others.filter(({ origin }) => origin === "model").map(({ id }) => [id, head.id] as const),
    ),
  );
  const findings = weighed.findings
    .filter(({ id }) => !mergedInto.has(id))
    .map((finding) => {
      const fault = heads.get(finding);
      return { ...(fault ? joined(fault) : finding), ...standingAmong(leaders, finding) };
    });
  const rows = weighed.rows.map((row): TriageRow => {
    const id = mergedInto.get(row.finding ?? "");
    if (!id) return row;
    return { ...row, disposition: "revised", reason: `Merged into ${id}: the same fault`, finding: undefined };
  });
  return { ...weighed, findings, rows };
}
