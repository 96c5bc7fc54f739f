/** A stored report never changes. What people have decided is laid over it each time it is read. */

import type { AuditEntry, AuditedFinding } from "../../contract/audit.ts";
import { type Gap, unfinishedIn } from "../../contract/gaps.ts";
import type { Finding, Report, TriageRow } from "../../contract/report.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { actionsFor, decide } from "../../engine/synthesis/decide.ts";
import { isSameFinding, quoteOf } from "../../engine/synthesis/identity.ts";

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

/** A decision does not pass to another secret that is masked alike, nor away from a finding that is still there. */
function isAbout(decided: AuditedFinding, finding: Finding, present: ReadonlySet<string>): boolean {
  if (decided.fingerprint === finding.fingerprint) return decided.secret_check === finding.secret_check;
  return !present.has(decided.fingerprint) && isSameFinding(decided, finding);
}

const isAmong = (some: readonly string[] = [], all: readonly string[] = []): boolean =>
  some.every((one) => all.includes(one));

/** An acceptance holds for its own review, and for a later one that has no other unfinished gap. */
function covers(entry: AuditEntry, report: Report): boolean {
  if (entry.action !== "accept-gaps") return false;
  if (entry.review_id === report.id) return true;
  const hasSameLines = entry.patch_digest === report.patch_digest;
  const wasAccepted = (gap: Gap): boolean =>
    (entry.gap_details ?? []).some(
      ({ code, paths, specialists }) =>
        code === gap.code &&
        isAmong(gap.specialists, specialists) &&
        (gap.paths.length > 0 ? isAmong(gap.paths, paths) : paths.length === 0 && hasSameLines),
    );
  return unfinishedIn(report).every(wasAccepted);
}

const signatureOf = ({ by, key, at }: AuditEntry): { by: string | null; at: string } => ({ by: by ?? key, at });

function decided(finding: Finding, trail: readonly AuditEntry[], present: ReadonlySet<string>): Finding {
  let result = finding;
  for (const entry of trail) {
    if (!("finding" in entry) || !isAbout(entry.finding, finding, present)) continue;
    if (entry.action === "acknowledge")
      result = { ...result, acknowledged: { ...signatureOf(entry), answer: entry.answer } };
    // Dismissing a doubt does not dismiss the proof that a later push brings.
    else if (isAtLeast(entry.finding.severity, finding.severity))
      result = { ...result, cleared: { ...signatureOf(entry), rationale: entry.rationale } };
  }
  return result;
}

export function withDecisions(report: Report, trail: readonly AuditEntry[]): Report {
  if (trail.every(({ action }) => action === "publish")) return report;
  const present = new Set(report.findings.map(({ fingerprint }) => fingerprint));
  const findings = report.findings.map((finding) => decided(finding, trail, present));
  const { complete, verdict } = report.overall;
  const acceptance = complete ? undefined : trail.findLast((entry) => covers(entry, report));
  const accepted =
    acceptance?.action === "accept-gaps" ? { ...signatureOf(acceptance), rationale: acceptance.rationale } : undefined;
  const standing = {
    complete,
    areGapsAccepted: accepted !== undefined,
    isRedundant: verdict === "CLOSE",
    fileCount: report.files.length,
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
