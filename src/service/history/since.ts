/** What a push did to the findings of the review before it. */
import type { Finding, Report } from "../../contract/report.ts";
import { isFromModel, specialistOf } from "../../engine/family.ts";
import { isSameFinding } from "../../engine/synthesis/identity.ts";

/** A finding's absence shows a fix only if what found it has looked at its place again. */
function isFixed(finding: Finding, earlier: Report, report: Report): boolean {
  const { overall, specialists, graph, files, pull_request: pull } = report;
  const ran = specialists.find(({ name }) => name === specialistOf(finding));
  if (finding.cleared || !overall.complete || pull?.narrowed || !ran || ran.rules === "off") return false;
  const [before, now] = [earlier.files, files].map((all) => all.find(({ path }) => path === finding.file));
  // A file leaves a pull request when it is put back, and a working tree when it is committed.
  if (!now) return pull !== undefined && !files.some(({ old_path: old }) => old === finding.file);
  if (!isFromModel(finding)) return graph.scope !== "none" || earlier.graph.scope === "none";
  // A model may simply not say it again.
  return ran.model !== "off" && (before?.additions !== now.additions || before.deletions !== now.deletions);
}

/** `earlier` has its decisions. */
export function comparedWith(earlier: Report, report: Report): Report["since"] {
  const [before, now] = [earlier, report].map(({ findings }) =>
    findings.filter(({ severity }) => severity !== "Info"),
  ) as [Finding[], Finding[]];
  const isOld = (finding: Finding): boolean => before.some((one) => isSameFinding(one, finding));
  const gone = before.filter((one) => !now.some((finding) => isSameFinding(one, finding)));
  return {
    review_id: earlier.id,
    fixed: gone
      .filter((one) => isFixed(one, earlier, report))
      .map(({ fingerprint, rule, severity, file, line, title }) => ({
        fingerprint,
        rule,
        severity,
        file,
        line,
        title,
      })),
    new: now.filter((one) => !isOld(one)).map(({ id }) => id),
    remaining: now.filter(isOld).map(({ id }) => id),
  };
}
