import type { Evidence, Finding, Replacement, Report } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, listed } from "../../shared/wording.ts";
import { codeBlock } from "../markdown-text.ts";

const MAX_PLACES_SHOWN = 8;

export function placeOf({ file, line, side }: Finding): string {
  return `${code(`${file}:${line}`)}${side === "old" ? " (old side)" : ""}`;
}

function excerptOf(evidence: readonly Evidence[], file: string): string {
  const labels = evidence.map((one) => (one.file === file ? `${one.line}` : `${one.file}:${one.line}`));
  const width = labels.reduce((widest, { length }) => Math.max(widest, length), 0);
  const lines = evidence.map(
    ({ quote, note }, at) =>
      `${labels[at]?.padStart(width)} | ${quote}${note && (evidence.length > 1 || note === "removed") ? `   ← ${note}` : ""}`,
  );
  return codeBlock(lines.map((line) => line.replaceAll("\n", " ")).join("\n"), "text");
}

export function actionOf({ line, end_line: end, text }: Replacement): string {
  const lines = line === end ? `line ${line}` : `lines ${line} to ${end}`;
  return text === "" ? `Delete ${lines}.` : `Replace ${lines} with:`;
}

function replacementOf({ replacement }: Finding): object | null {
  if (!replacement) return null;
  return { action: actionOf(replacement), block: replacement.text && codeBlock(replacement.text) };
}

/** A serious claim that is shown as Low only because nothing confirmed it. */
export function isDoubted({ verification }: Finding): boolean {
  return verification !== undefined && verification.result !== "upheld" && isAtLeast(verification.claimed, "Medium");
}

export function doubtOf({ verification, evidence_tier: tier }: Finding): string {
  if (tier !== "self-assessment") return "";
  const claim = verification ? `The model claims ${verification.claimed}. ` : "";
  const state = verification?.result === "unsettled" ? "The verifier could not settle it, so it" : "It";
  return `${claim}${state} cannot block. ${verification?.reason ?? ""}`.trim().replace(/[^.?]$/, "$&.");
}

export function standingOf({ cleared, label, priority, effort, discussed }: Finding): string {
  return [
    cleared ? "cleared" : label,
    priority,
    `effort ${effort}`,
    discussed && `already raised by ${code(discussed.by)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function groundsOf(finding: Finding): string {
  const { rule, source, evidence_tier: tier, metr_category, clean_code_id, lean_tag, confidence } = finding;
  return [
    code(rule),
    code(source),
    `${tier} evidence`,
    metr_category,
    clean_code_id,
    lean_tag,
    `confidence ${confidence}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function gradeOf({ label, severity }: Finding): string {
  return label === "BLOCKED" ? label : severity;
}

/** The suggested fix without its fence, if it is code and not a sentence. */
export function fixCodeOf({ suggested_fix: fix }: Finding): string | null {
  return fix.trim().includes("\n") ? fix.replace(/^```\w*\n|\n```\s*$/g, "") : null;
}

export function detailsOf(finding: Finding): object {
  const { places, evidence, file, suggested_fix: fix, label } = finding;
  const fixCode = fixCodeOf(finding);
  const isDecision = label === "BLOCKED";
  return {
    ...finding,
    place: placeOf(finding),
    grade: gradeOf(finding),
    standing: standingOf(finding),
    grounds: groundsOf(finding),
    excerpt: evidence.length > 0 && excerptOf(evidence, file),
    elsewhere: listed(
      places.map(({ line }) => `line ${line}`),
      12,
    ),
    isDecision,
    choices: finding.options ?? [],
    fixText: !isDecision && fixCode === null && fix,
    fixCode: !isDecision && fixCode !== null && codeBlock(fixCode),
    exact: replacementOf(finding),
    quickCheck: finding.quick_check ?? "",
    doubt: doubtOf(finding),
  };
}

export interface Note {
  id: string;
  lines: string;
  title: string;
  advice: string;
  others: Array<{ line: number; title: string }>;
  more: number;
}

export function noteOf(finding: Finding): Note {
  const { id, line, title, places, detail, suggested_fix, severity, source, evidence_tier, origin } = finding;
  const others = places.filter((place) => place.title !== title);
  const lines = [line, ...places.filter((place) => place.title === title).map((place) => place.line)];
  const doubt = evidence_tier === "self-assessment" && severity !== "Info" ? " (not verified)" : "";
  const cited = evidence_tier === "project-historical" && severity !== "Info" ? ` (${code(source)})` : "";
  return {
    id,
    lines: `${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String), MAX_PLACES_SHOWN)}`,
    title: `${title.replace(/\.$/, "")}${cited}${doubt}`,
    advice: severity === "Info" ? detail : origin === "model" ? `${detail} ${suggested_fix}` : suggested_fix,
    others: others.slice(0, MAX_PLACES_SHOWN).map((place) => ({ line: place.line, title: place.title })),
    more: Math.max(0, others.length - MAX_PLACES_SHOWN),
  };
}

export function notesByFile(findings: readonly Finding[]): object[] {
  return [...groupBy(findings, ({ file }) => file)].map(([file, group]) => ({
    path: code(file),
    notes: group.map(noteOf),
  }));
}

/** What people have decided, each as a sentence. */
export function decisionsOf({ findings, gaps_accepted: accepted }: Report): string[] {
  const signed = ({ by, at }: { by: string | null; at: string }): string =>
    `${by ? ` by ${code(by)}` : ""} on ${at.slice(0, 10)}`;
  return [
    ...findings.flatMap(({ id, title, cleared, acknowledged }) => [
      ...(cleared ? [`${id} (${title}) was cleared${signed(cleared)}: "${cleared.rationale}"`] : []),
      ...(acknowledged
        ? [
            `The XL effort of ${id} was ${acknowledged.answer === "yes" ? "taken on" : "deferred"}${signed(acknowledged)}.`,
          ]
        : []),
    ]),
    ...(accepted ? [`What the review did not finish was accepted${signed(accepted)}: "${accepted.rationale}"`] : []),
  ];
}
