/** A stored report never changes. What people have decided is laid over it each time it is read. */

import type { AuditedFinding } from "../../contract/audit.ts";
import { gap, hasUnreadSource, withGap } from "../../contract/gaps.ts";
import type { Finding, Report, TriageRow } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import type { Seals } from "../../engine/seals.ts";
import { actionsFor, decide } from "../../engine/synthesis/decide.ts";
import { isSameFinding, quoteOf } from "../../engine/synthesis/identity.ts";
import type { StoredEntry, Trail } from "./audit.ts";

const DAMAGED = "An entry of the audit trail is damaged, so what was cleared or accepted before it shows as open.";

export function audited(finding: Finding): AuditedFinding {
  const { id, fingerprint, rule, severity, label, file, line, title } = finding;
  return {
    id,
    fingerprint,
    rule,
    severity,
    label,
    file,
    line,
    title,
    secret_check: finding.secret_check,
    quote: quoteOf(finding),
  };
}

const signatureOf = ({ by, key, at }: StoredEntry): { by: string | null; at: string } => ({ by: by ?? key, at });

function clearingOf(entry: StoredEntry & { rationale: string }): Finding["cleared"] {
  const { by, key, login, rationale } = entry;
  const reason = "reason" in entry ? entry.reason : undefined;
  return { ...signatureOf(entry), rationale, ...(reason && { reason }), ...(by && key && !login && { key }) };
}

/** The entry was made on this review, or on one where these seals were the same. */
function coversAll(entry: StoredEntry, report: Report, seals: readonly string[] | undefined): boolean {
  return entry.review_id === report.id || (seals?.every((seal) => entry.seals?.includes(seal)) ?? false);
}

function decided(
  finding: Finding,
  report: Report,
  seals: readonly string[] | undefined,
  entries: readonly StoredEntry[],
  present: ReadonlySet<string>,
): Finding {
  let result = finding;
  for (const entry of entries) {
    if (!("finding" in entry) || !isSameFinding(entry.finding, finding)) continue;
    // A decision does not pass away from a finding that is still there.
    if (entry.finding.fingerprint !== finding.fingerprint && present.has(entry.finding.fingerprint)) continue;
    if (entry.action === "acknowledge")
      result = { ...result, acknowledged: { ...signatureOf(entry), answer: entry.answer } };
    else if (entry.action === "reopen") result = { ...result, cleared: undefined };
    // Dismissing a doubt does not dismiss the proof that a later push brings.
    else if (coversAll(entry, report, seals) && isAtLeast(entry.finding.severity, finding.severity))
      result = { ...result, cleared: clearingOf(entry) };
  }
  return result;
}

/** The seals that a decision on the finding must have. Undefined for a review of release 0.1, which kept none. */
export function sealsOn({ fingerprint }: Finding, seals: Seals | undefined): string[] | undefined {
  return seals && [seals.findings[fingerprint] ?? []].flat();
}

export function withDecisions(
  undecided: Report,
  seals: Seals | undefined,
  { standing: entries, damaged }: Trail,
): Report {
  const report = damaged === 0 ? undecided : withGap(undecided, gap("decisions-damaged", DAMAGED));
  if (entries.every(({ action }) => action === "publish")) return report;
  const present = new Set(report.findings.map(({ fingerprint }) => fingerprint));
  const findings = report.findings.map((finding) =>
    decided(finding, report, sealsOn(finding, seals), entries, present),
  );
  const { complete, verdict } = report.overall;
  const acceptance = complete
    ? undefined
    : entries.findLast(
        (entry) =>
          entry.action === "reopen-gaps" || (entry.action === "accept-gaps" && coversAll(entry, report, seals?.gaps)),
      );
  const accepted = acceptance?.action === "accept-gaps" ? clearingOf(acceptance) : undefined;
  const standing = {
    complete,
    areGapsAccepted: accepted !== undefined,
    hasUnreadSource: hasUnreadSource(report.gap_details ?? []),
    isRedundant: verdict === "CLOSE",
    fileCount: report.files.length,
    narrowedTo: report.narrowed_to,
  };
  const cleared = new Map(findings.map(({ id, cleared }) => [id, cleared]));
  const settled = (row: TriageRow): TriageRow => {
    const decision = cleared.get(row.finding ?? "");
    return decision
      ? { ...row, disposition: "already-addressed", reason: `${row.finding} was cleared: ${decision.rationale}` }
      : row;
  };
  return {
    ...report,
    overall: decide(findings, report.specialists, standing),
    findings,
    gaps_accepted: accepted,
    actions: actionsFor(findings, complete || accepted !== undefined),
    triage: report.triage.map(settled),
  };
}
