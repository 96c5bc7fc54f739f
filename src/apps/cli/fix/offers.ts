/** The replacements of a report that are to be applied. */
import type { Finding, Replacement, Report } from "../../../contract/report.ts";
import { findingIn } from "../../../service/finding-in.ts";
import { refusal } from "../failure.ts";

export interface Offer extends Replacement {
  finding: Finding;
}

function offersOf(finding: Finding): Offer[] {
  if (finding.side === "old") return [];
  const own = [finding, ...finding.places.filter(({ file }) => file === undefined)];
  return own.flatMap(({ replacement }) => (replacement ? [{ ...replacement, finding }] : []));
}

const isUnverified = ({ verification }: Finding): boolean => !!verification && verification.result !== "upheld";

/** What a person has cleared stays, and so does a doubtful claim and what the team keeps dismissing, unless named. */
export function isFixable(finding: Finding): boolean {
  return !finding.cleared && !finding.quieted && !isUnverified(finding) && offersOf(finding).length > 0;
}

/** The most severe first. With no names, those of all that is fixable. */
export function chosenOffers(report: Report, names: readonly string[]): Offer[] {
  const named = new Set(names.map((name) => findingIn(report, name)));
  for (const finding of named) {
    if (finding.cleared) throw refusal(`${finding.id} has been cleared. To fix it, \`reopen\` it first.`);
    if (offersOf(finding).length === 0) throw refusal(`${finding.id} has no replacement. ${finding.suggested_fix}`);
  }
  return report.findings.filter((one) => (named.size > 0 ? named.has(one) : isFixable(one))).flatMap(offersOf);
}
