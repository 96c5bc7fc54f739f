import { groupBy } from "../core/collections.ts";
import { code, listed } from "../core/wording.ts";
import type { Evidence, Finding, Report } from "../report/schema.ts";
import { isAtLeast } from "../report/vocabulary.ts";
import { codeBlock } from "./markdown-text.ts";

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

function replacementOf({ replacement }: Finding): object | null {
  if (!replacement) return null;
  const { line, end_line: end, text } = replacement;
  const lines = line === end ? `line ${line}` : `lines ${line} to ${end}`;
  return text === ""
    ? { action: `Delete ${lines}.`, block: "" }
    : { action: `Replace ${lines} with:`, block: codeBlock(text) };
}

/** A serious claim that is shown as Low only because nothing confirmed it. */
export function isDoubted({ verification }: Finding): boolean {
  return verification !== undefined && verification.result !== "upheld" && isAtLeast(verification.claimed, "Medium");
}

function doubtOf({ verification, evidence_tier: tier }: Finding): string {
  if (tier !== "self-assessment") return "";
  const claim = verification ? `The model claims ${verification.claimed}. ` : "";
  const state = verification?.result === "unsettled" ? "The verifier could not settle it, so it" : "It";
  return `${claim}${state} cannot block. ${verification?.reason ?? ""}`.trim().replace(/[^.?]$/, "$&.");
}

export function detailsOf(finding: Finding): object {
  const {
    places,
    evidence,
    file,
    suggested_fix: fix,
    label,
    priority,
    effort,
    metr_category,
    clean_code_id,
    lean_tag,
  } = finding;
  const fixIsCode = fix.trim().includes("\n");
  const isDecision = label === "BLOCKED";
  const grounds = [
    code(finding.rule),
    code(finding.source),
    `${finding.evidence_tier} evidence`,
    metr_category,
    clean_code_id,
    lean_tag,
    `confidence ${finding.confidence}`,
  ];
  return {
    ...finding,
    place: placeOf(finding),
    grade: isDecision ? "BLOCKED" : finding.severity,
    standing: [
      finding.cleared ? "cleared" : label,
      priority,
      `effort ${effort}`,
      finding.discussed && `already raised by ${code(finding.discussed.by)}`,
    ]
      .filter(Boolean)
      .join(", "),
    grounds: grounds.filter(Boolean).join(" · "),
    excerpt: evidence.length > 0 && excerptOf(evidence, file),
    elsewhere: listed(
      places.map(({ line }) => `line ${line}`),
      12,
    ),
    isDecision,
    choices: finding.options ?? [],
    fixText: !isDecision && !fixIsCode && fix,
    fixCode: !isDecision && fixIsCode && codeBlock(fix.replace(/^```\w*\n|\n```\s*$/g, "")),
    exact: replacementOf(finding),
    quickCheck: finding.quick_check ?? "",
    doubt: doubtOf(finding),
  };
}

export function notesByFile(findings: readonly Finding[]): object[] {
  return [...groupBy(findings, ({ file }) => file)].map(([file, group]) => ({
    path: code(file),
    notes: group.map(({ id, line, title, places, detail, suggested_fix, severity, source, evidence_tier, origin }) => {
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
    }),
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
