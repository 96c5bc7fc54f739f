/** The words and blocks that tell of findings. */
import type { Finding, Place, Replacement, Report } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { isRequired } from "../../engine/synthesis/decide.ts";
import { code, listed } from "../../shared/wording.ts";
import { aside, firstItems, list, type Note, paragraph, phrase, type Tone, table, type ViewBlock } from "./blocks.ts";

const MAX_REQUIRED = 10;
const MAX_WITHOUT_LIST = 3;
export const MAX_DETAILED = 100;
const MAX_PLACES_SHOWN = 8;

export function placeOf({ file, line, side }: Finding): string {
  return `${code(`${file}:${line}`)}${side === "old" ? " (old side)" : ""}`;
}

export function actionOf({ line, end_line: end, text }: Replacement): string {
  const lines = line === end ? `line ${line}` : `lines ${line} to ${end}`;
  return text === "" ? `Delete ${lines}.` : `Replace ${lines} with:`;
}

/** Those that lead and still stand, in their order. */
export function leadingOf(findings: readonly Finding[]): Finding[] {
  return findings
    .filter(({ lead, cleared }) => lead && !cleared)
    .sort((a, b) => (a.lead_rank ?? 0) - (b.lead_rank ?? 0));
}

/** What is left to list, once these have been shown with their other places. */
export function othersThan(shown: readonly Finding[], findings: readonly Finding[]): Finding[] {
  const ids = new Set(shown.flatMap(({ id, places }) => [id, ...places.map(({ finding }) => finding)]));
  return findings.filter(({ id }) => !ids.has(id));
}

export function doubtOf({ verification, evidence_tier: tier }: Finding): string {
  if (tier !== "self-assessment") return "";
  const claim = verification ? `The model claims ${verification.claimed}. ` : "";
  const state = verification?.result === "unsettled" ? "The verifier could not settle it, so it" : "It";
  return `${claim}${state} cannot block. ${verification?.reason ?? ""}`.trim().replace(/[^.?]$/, "$&.");
}

function standingOf({ label, priority, effort }: Finding): string {
  return `${label}, ${priority}, effort ${effort}`;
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

/** The other places, each once: "lines 4 and 9, and `b.ts:2`". */
export function otherPlacesOf({ line: own, places }: Finding): string {
  const lines = [...new Set(places.flatMap(({ file, line }) => (file || line === own ? [] : [String(line)])))];
  const far = new Set(
    places.flatMap(({ file, line, finding }) =>
      file ? [code(`${file}:${line}`) + (finding ? ` (${finding})` : "")] : [],
    ),
  );
  const near = lines.length > 0 && `${lines.length > 1 ? "lines" : "line"} ${listed(lines, MAX_PLACES_SHOWN)}`;
  return [near, listed([...far], MAX_PLACES_SHOWN)].filter(Boolean).join(", and ");
}

function creditOf({ origin, tools = [] }: Finding): string {
  const names = listed(tools.map(({ name, rule }) => code(`${name} ${rule}`)));
  return names && `${origin === "tool" ? "Reported" : "Also reported"} by ${names}.`;
}

/** The detail, with what follows from it and where else it is. */
export function accountOf(finding: Finding): string {
  const elsewhere = otherPlacesOf(finding);
  return [finding.detail, finding.consequence, elsewhere && `Also at ${elsewhere}.`, creditOf(finding)]
    .filter(Boolean)
    .join(" ");
}

function toneOf(finding: Finding): Tone {
  return isRequired(finding) ? "bad" : "warn";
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
  const { id, title, label, replacement, discussed } = finding;
  const credit = discussed ? ` · already raised by ${code(discussed.by)}` : "";
  const blocks: ViewBlock[] = [
    ...aside(phrase`${placeOf(finding) + credit}`),
    ...paragraph(phrase`${accountOf(finding)}`, label === "BLOCKED" ? "What was found:" : undefined),
    { kind: "evidence", finding },
    ...adviceOf(finding),
    ...paragraph(replacement ? actionOf(replacement) : false),
    ...(replacement?.text ? [{ kind: "code", text: replacement.text, isReplacement: true } as const] : []),
    ...paragraph(finding.quick_check, "To check:"),
  ];
  return { kind: "finding", id, grade: gradeOf(finding), tone: toneOf(finding), title, blocks };
}

export function quietNoteOf({ quieted }: Finding): string {
  if (!quieted) return "";
  return quieted.config
    ? `${quieted.why} To make that permanent, add ${code(quieted.config)} to \`.deep-review.json\`.`
    : quieted.why;
}

function noteOf(finding: Finding): Note {
  const { id, line, title, places, detail, consequence, suggested_fix, severity, source, evidence_tier, origin } =
    finding;
  const own = places.filter((place) => !place.finding);
  const isAlike = (place: Place): boolean => place.title === title && !place.file;
  const lines = [...new Set([line, ...own.filter(isAlike).map((place) => place.line)])];
  const where = `${lines.length > 1 ? "lines" : "line"} ${listed(lines.map(String), MAX_PLACES_SHOWN)}`;
  const cited = evidence_tier === "project-historical" && severity !== "Info" ? ` (${code(source)})` : "";
  const isExplained = severity !== "Low" || origin === "model";
  const doubt = severity !== "Info" && doubtOf(finding);
  const sentences = [
    isExplained && detail,
    consequence,
    severity !== "Info" && suggested_fix,
    creditOf(finding),
    doubt && `Not verified. ${doubt}`,
    quietNoteOf(finding),
    finding.discussed && `Already raised by ${code(finding.discussed.by)}.`,
  ];
  const grade = finding.cleared ? `${gradeOf(finding)}, cleared` : gradeOf(finding);
  const others = new Set(
    own
      .filter((place) => !isAlike(place))
      .map((place) => `${place.file ? code(`${place.file}:${place.line}`) : `line ${place.line}`}: ${place.title}`),
  );
  return {
    finding,
    label: id,
    badge: finding.side === "old" ? "old side" : "",
    text: phrase`${grade}, ${where}: ${title.replace(/\.$/, "") + cited}. ${sentences.filter(Boolean).join(" ")}`,
    others: firstItems(
      [...others].map((text) => ({ text })),
      MAX_PLACES_SHOWN,
    ),
  };
}

/** A few cards are their own list. More, or a required finding that has no card, need one. */
export function requiredBlocks(findings: readonly Finding[], carded: readonly Finding[]): ViewBlock[] {
  const required = findings.filter(isRequired);
  if (carded.length <= MAX_WITHOUT_LIST && othersThan(carded, required).length === 0) return [];
  const items = required.map((one) => ({
    label: one.id,
    target: carded.includes(one) ? one.id : undefined,
    text: phrase`${one.label === "BLOCKED" ? "Decide" : one.severity} · ${placeOf(one)} · ${one.title}`,
  }));
  return list(firstItems(items, MAX_REQUIRED));
}

export function cardsOf(findings: readonly Finding[]): ViewBlock[] {
  return findings.map(cardOf);
}

export function notesOf(findings: readonly Finding[]): ViewBlock[] {
  return findings.length > 0 ? [{ kind: "notes", notes: findings.map(noteOf) }] : [];
}

export function groundsBlocks(findings: readonly Finding[]): ViewBlock[] {
  const rows = findings
    .filter(({ lead, severity }) => lead || isAtLeast(severity, "Medium"))
    .slice(0, MAX_DETAILED)
    .map((one) => [one.id, one.severity, one.category, standingOf(one), groundsOf(one)]);
  return table(["Id", "Severity", "Category", "Standing", "Grounds"], rows);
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
