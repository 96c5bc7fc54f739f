/** The words and blocks that tell of findings. */
import type { Finding, Replacement, Report } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { isRequired } from "../../engine/synthesis/decide.ts";
import { code, listed } from "../../shared/wording.ts";
import { aside, firstItems, list, type Note, paragraph, phrase, type Tone, table, type ViewBlock } from "./blocks.ts";

const MAX_REQUIRED = 10;
const MAX_DETAILED = 100;
const MAX_PLACES_SHOWN = 8;

export function placeOf({ file, line, side }: Finding): string {
  return `${code(`${file}:${line}`)}${side === "old" ? " (old side)" : ""}`;
}

export function actionOf({ line, end_line: end, text }: Replacement): string {
  const lines = line === end ? `line ${line}` : `lines ${line} to ${end}`;
  return text === "" ? `Delete ${lines}.` : `Replace ${lines} with:`;
}

/** A serious claim that is shown as Low only because nothing confirmed it. */
export function isDoubted({ verification }: Finding): boolean {
  return verification !== undefined && verification.result !== "upheld" && isAtLeast(verification.claimed, "Medium");
}

export function isDetailed(finding: Finding): boolean {
  return isAtLeast(finding.severity, "Medium") || isDoubted(finding);
}

export function doubtOf({ verification, evidence_tier: tier }: Finding): string {
  if (tier !== "self-assessment") return "";
  const claim = verification ? `The model claims ${verification.claimed}. ` : "";
  const state = verification?.result === "unsettled" ? "The verifier could not settle it, so it" : "It";
  return `${claim}${state} cannot block. ${verification?.reason ?? ""}`.trim().replace(/[^.?]$/, "$&.");
}

function standingOf({ cleared, label, priority, effort, discussed }: Finding): string {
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

export function otherLinesOf({ places }: Finding): string {
  const lines = places.map(({ line }) => `line ${line}`);
  return listed(lines, 12);
}

function toneOf(finding: Finding): Tone {
  if (isRequired(finding)) return "bad";
  return !finding.cleared && isAtLeast(finding.severity, "Medium") ? "warn" : "quiet";
}

function adviceOf(finding: Finding): ViewBlock[] {
  if (finding.label === "BLOCKED")
    return [
      { kind: "paragraph", label: "Why a person must decide:", text: finding.why_human_judgment ?? "" },
      { kind: "paragraph", label: "Options, in no order:" },
      { kind: "list", items: (finding.options ?? []).map((text) => ({ text })) },
    ];
  const text = fixCodeOf(finding);
  if (text === null) return paragraph(finding.suggested_fix, "Fix:");
  return [
    { kind: "paragraph", label: "Fix:" },
    { kind: "code", text },
  ];
}

function cardOf(finding: Finding): ViewBlock {
  const { id, title, detail, label, replacement, cleared } = finding;
  const otherLines = otherLinesOf(finding);
  const blocks: ViewBlock[] = [
    ...aside(phrase`${placeOf(finding)} · ${standingOf(finding)}`),
    ...paragraph(doubtOf(finding), "Not verified."),
    ...paragraph(
      otherLines ? phrase`${detail} The same goes for ${otherLines}.` : phrase`${detail}`,
      label === "BLOCKED" ? "What was found:" : undefined,
    ),
    { kind: "evidence", finding },
    ...adviceOf(finding),
    ...paragraph(replacement ? actionOf(replacement) : false),
    ...(replacement?.text ? [{ kind: "code", text: replacement.text, isReplacement: true } as const] : []),
    ...paragraph(finding.quick_check, "To check:"),
    ...aside(groundsOf(finding), "Grounds:"),
  ];
  const badge = cleared ? "cleared" : undefined;
  return { kind: "finding", id, grade: gradeOf(finding), badge, tone: toneOf(finding), title, blocks };
}

function noteOf(finding: Finding): Note {
  const { id, line, title, places, detail, suggested_fix, severity, source, evidence_tier, origin } = finding;
  const others = places.filter((place) => place.title !== title);
  const lines = [line, ...places.filter((place) => place.title === title).map((place) => place.line)];
  const where = `${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String), MAX_PLACES_SHOWN)}`;
  const doubt = evidence_tier === "self-assessment" && severity !== "Info" ? " (not verified)" : "";
  const cited = evidence_tier === "project-historical" && severity !== "Info" ? ` (${code(source)})` : "";
  const advice = severity === "Info" ? detail : origin === "model" ? `${detail} ${suggested_fix}` : suggested_fix;
  return {
    finding,
    label: id,
    badge: [finding.side === "old" && "old side", finding.cleared && "cleared"].filter(Boolean).join(", "),
    text: phrase`${where}: ${title.replace(/\.$/, "") + cited + doubt}. ${advice}`,
    others: firstItems(
      others.map((place) => ({ text: phrase`line ${place.line}: ${place.title}` })),
      MAX_PLACES_SHOWN,
    ),
  };
}

export function requiredBlocks(findings: readonly Finding[]): ViewBlock[] {
  const withCard = new Set(findings.filter(isDetailed).slice(0, MAX_DETAILED));
  const items = findings.filter(isRequired).map((one) => ({
    label: one.id,
    target: withCard.has(one) ? one.id : undefined,
    text: phrase`${one.label === "BLOCKED" ? "Decide" : one.severity} · ${placeOf(one)} · ${one.title}`,
  }));
  return list(firstItems(items, MAX_REQUIRED));
}

export function detailedBlocks(findings: readonly Finding[]): ViewBlock[] {
  const shown = findings.slice(0, MAX_DETAILED);
  const rows = shown.map((one) => [one.id, one.severity, one.category, placeOf(one), one.title]);
  return [
    ...table(["Id", "Severity", "Category", "Place", "Finding"], shown.length < 2 ? [] : rows),
    ...shown.map(cardOf),
    ...paragraph(findings.length > MAX_DETAILED && `The JSON report has ${findings.length - MAX_DETAILED} more.`),
  ];
}

export function minorBlocks(findings: readonly Finding[]): ViewBlock[] {
  return findings.length > 0 ? [{ kind: "notes", notes: findings.map(noteOf) }] : [];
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
