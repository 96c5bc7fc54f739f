import type { Finding, Patches } from "../contract/report.ts";
import { isAtLeast } from "../contract/vocabulary.ts";
import { isRequired } from "../engine/synthesis/decide.ts";
import { groupBy } from "../shared/collections.ts";
import { code, listed } from "../shared/wording.ts";
import { framesOf, plainFrame } from "./code-frames.ts";
import { linesOfPatch } from "./patch-lines.ts";
import { aside, clipped, type DocumentBlock, leftOut, list, paragraph, type Tone, table } from "./view/blocks.ts";
import { actionOf, doubtOf, fixCodeOf, gradeOf, groundsOf, noteOf, placeOf, standingOf } from "./view/findings.ts";
import { MAX_DETAILED } from "./view/report.ts";

const MAX_MINOR = 200;

/** A file at a time, so that only one patch is ever held as lines. */
function framesFor(findings: readonly Finding[], patches: Patches, context: number): Map<Finding, DocumentBlock[]> {
  const frames = new Map<Finding, DocumentBlock[]>();
  for (const [file, group] of groupBy(findings, (one) => one.file)) {
    const lines = [...linesOfPatch(patches.find(({ path }) => path === file)?.patch ?? "")];
    for (const finding of group) frames.set(finding, framesOf(finding, lines, context));
  }
  return frames;
}

function toneOf(finding: Finding): Tone {
  if (isRequired(finding)) return "bad";
  return !finding.cleared && isAtLeast(finding.severity, "Medium") ? "warn" : "quiet";
}

function adviceOf(finding: Finding): DocumentBlock[] {
  if (finding.label === "BLOCKED")
    return [
      ...paragraph(finding.why_human_judgment, "Why a person must decide:"),
      { kind: "paragraph", label: "Options, in no order:", text: "" },
      ...list(finding.options ?? []),
    ];
  const fixCode = fixCodeOf(finding);
  return fixCode === null
    ? paragraph(finding.suggested_fix, "Fix:")
    : [{ kind: "paragraph", label: "Fix:", text: "" }, ...plainFrame(fixCode)];
}

function cardOf(finding: Finding, frames: DocumentBlock[] = []): DocumentBlock {
  const { id, title, detail, places, replacement, cleared } = finding;
  const elsewhere = listed(
    places.map(({ line }) => `line ${line}`),
    12,
  );
  return {
    kind: "finding",
    id,
    grade: `${gradeOf(finding)}${cleared ? ", cleared" : ""}`,
    tone: toneOf(finding),
    title: clipped(title),
    blocks: [
      ...aside(`${placeOf(finding)} · ${standingOf(finding)}`),
      ...paragraph(doubtOf(finding), "Not verified."),
      ...paragraph(detail, finding.label === "BLOCKED" ? "What was found:" : undefined),
      ...frames,
      ...paragraph(elsewhere && `The same goes for ${elsewhere}.`),
      ...adviceOf(finding),
      ...(replacement ? [...paragraph(actionOf(replacement)), ...plainFrame(replacement.text, "+")] : []),
      ...paragraph(finding.quick_check, "To check:"),
      ...aside(`Grounds: ${groundsOf(finding)}`),
    ],
  };
}

export function detailedBlocks(findings: readonly Finding[], patches: Patches): DocumentBlock[] {
  const shown = findings.slice(0, MAX_DETAILED);
  const frames = framesFor(shown, patches, 3);
  const matrix = shown.map((one) => [
    one.id,
    one.cleared ? "cleared" : gradeOf(one),
    one.category,
    placeOf(one),
    one.title,
  ]);
  return [
    ...table(["Id", "Severity", "Category", "Place", "Finding"], shown.length < 2 ? [] : matrix),
    ...shown.map((one) => cardOf(one, frames.get(one))),
    ...leftOut(findings.length - shown.length, "more finding"),
  ];
}

export function minorBlocks(findings: readonly Finding[], patches: Patches): DocumentBlock[] {
  const shown = findings.slice(0, MAX_MINOR);
  const frames = framesFor(shown, patches, 1);
  const noteBlocks = (finding: Finding): DocumentBlock[] => {
    const { id, lines, title, advice, others, more } = noteOf(finding);
    const state = `${finding.side === "old" ? " (old side)" : ""}${finding.cleared ? " (cleared)" : ""}`;
    return [
      ...paragraph(`${lines}${state}: ${title}. ${advice}`, id),
      ...(frames.get(finding) ?? []),
      ...list([...others.map((one) => `line ${one.line}: ${one.title}`), ...(more > 0 ? [`and ${more} more`] : [])]),
    ];
  };
  return [
    ...[...groupBy(shown, ({ file }) => file)].flatMap(([file, group]): DocumentBlock[] => [
      { kind: "subheading", text: clipped(code(file)) },
      ...group.flatMap(noteBlocks),
    ]),
    ...leftOut(findings.length - shown.length, "more minor finding"),
  ];
}
