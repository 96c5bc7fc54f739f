/** SARIF 2.1.0, in the shape that GitHub code scanning reads. */

import type { ArtifactLocation, Fix, Location, Log, Notification, Result } from "sarif";
import type { Finding, Replacement, Report, Review } from "../contract/report.ts";
import { CONFIG_PATH } from "../engine/ingest/conventions/config.ts";
import { wellFormed } from "../shared/text.ts";
import { type Annotation, anchorOf, annotationsOf, levelOf, standingOfReview, TOOL_NAME } from "./annotations.ts";
import { escaped, INCOMPLETE_RULE, messageOf, ruleIdOf, rulesOf } from "./sarif-rules.ts";

const ROOTS = { new: "%SRCROOT%", old: "%OLDROOT%" } as const;

function artifactOf(path: string, side: Finding["side"]): ArtifactLocation {
  // Without empty segments, no path can pass for an absolute one or for a host.
  const uri = wellFormed(path).split("/").filter(Boolean).map(encodeURIComponent).join("/");
  return { uri, uriBaseId: ROOTS[side] };
}

function locationOf(path: string, side: Finding["side"], startLine: number, endLine = startLine): Location {
  return {
    physicalLocation: { artifactLocation: artifactOf(path, side), region: { startLine, startColumn: 1, endLine } },
  };
}

/** A region stops short of its last line break, so a deletion has to reach to the start of the next line. */
function fixOf(path: string, { line, end_line: end, text }: Replacement): Fix {
  const start = { startLine: line, startColumn: 1 };
  const replacement =
    text === ""
      ? { deletedRegion: { ...start, endLine: end + 1, endColumn: 1 } }
      : { deletedRegion: { ...start, endLine: end }, insertedContent: { text } };
  return {
    description: { text: text === "" ? "Delete these lines." : "Replace these lines." },
    artifactChanges: [{ artifactLocation: artifactOf(path, "new"), replacements: [replacement] }],
  };
}

function resultOf({
  finding,
  occurrence,
  file,
  line,
  endLine,
  paragraphs,
  fixCode,
  related,
  replacement,
}: Annotation): Result {
  const { id, side, severity, label, priority, effort, confidence, evidence_tier, cleared } = finding;
  // GitHub shows a related location only if the message links to it.
  const links = related.map((one, at) => `[${escaped(one.note || `${one.file}:${one.line}`)}](${at + 1})`);
  const { text } = messageOf(...paragraphs, ...(fixCode === null ? [] : [fixCode]));
  return {
    ruleId: ruleIdOf(finding),
    level: levelOf(finding),
    message: { text: links.length > 0 ? `${text}\n\nEvidence: ${links.join(", ")}.` : text },
    locations: [locationOf(file, side, line, endLine)],
    relatedLocations: related.map((one, at) => ({
      id: at + 1,
      ...locationOf(one.file, one.file === file ? side : "new", one.line),
      message: messageOf(one.note ? `${one.note}: ${one.quote}` : one.quote || "An empty line."),
    })),
    // The only key that GitHub reads.
    partialFingerprints: { primaryLocationLineHash: `${finding.fingerprint}:${occurrence}` },
    fixes: replacement && [fixOf(file, replacement)],
    suppressions: cleared
      ? [{ kind: "external", status: "accepted", justification: wellFormed(cleared.rationale) }]
      : [],
    properties: { id, severity, label, priority, effort, confidence, evidence_tier },
  };
}

/** Notifications raise no alert, and a run without alerts would look like a pass. */
function incompleteResult(review: Review): Result {
  const { unfinished, gaps, gaps_accepted: accepted } = review.report;
  // GitHub refuses the whole upload if one result has no location, and a change may have no file to stand on.
  const anchor = anchorOf(review) ?? { path: CONFIG_PATH, line: 1 };
  return {
    ruleId: INCOMPLETE_RULE.id,
    level: accepted ? "note" : "error",
    message: messageOf("The review did not finish, so there may be more to find.", ...(unfinished ?? gaps)),
    locations: [locationOf(anchor.path, "new", anchor.line)],
    // An alert of its own for each review, so that dismissing one does not hide the next.
    partialFingerprints: { primaryLocationLineHash: `${INCOMPLETE_RULE.id}-${review.report.id}:1` },
    suppressions: accepted
      ? [{ kind: "external", status: "accepted", justification: wellFormed(accepted.rationale) }]
      : [],
  };
}

function notificationsOf(report: Report, omission: string | null): Notification[] {
  const notice = (level: Notification.level, text: string): Notification => ({ level, message: messageOf(text) });
  return [
    notice("note", standingOfReview(report)),
    ...report.gaps.map((gap) =>
      notice(report.unfinished?.includes(gap) ? "error" : "warning", `Not looked at: ${gap}`),
    ),
    ...(omission ? [notice("warning", omission)] : []),
  ];
}

export function renderSarif(review: Review): string {
  const { report } = review;
  const { complete, decision, verdict, risk, gate } = report.overall;
  const { annotations, omission } = annotationsOf(report);
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: {
          driver: { name: TOOL_NAME, rules: [...rulesOf(report.findings), ...(complete ? [] : [INCOMPLETE_RULE])] },
        },
        // GitHub refuses a run that did not succeed, and would go on showing the one before it.
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: notificationsOf(report, omission) }],
        originalUriBaseIds: {
          [ROOTS.new]: { description: { text: "The repository's root, with the change." } },
          [ROOTS.old]: { description: { text: "The repository's root, before the change." } },
        },
        columnKind: "utf16CodeUnits",
        results: [...(complete ? [] : [incompleteResult(review)]), ...annotations.map(resultOf)],
        properties: { review: report.id, decision, verdict, risk, gate, complete },
      },
    ],
  };
  return `${JSON.stringify(log)}\n`;
}
