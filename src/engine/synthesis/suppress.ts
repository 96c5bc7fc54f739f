import type { Report } from "../../contract/report.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { Suppression } from "../ingest/conventions/suppressions.ts";

type SuppressionOutcome = Report["suppressions"][number]["outcome"];

export interface Suppressed {
  /** The reason for dropping each silenced candidate. */
  reasons: Map<Candidate, string>;
  /** What to say beside each candidate that stays in spite of a comment. */
  notes: Map<Candidate, string>;
  /** Those that the change adds, and the others that had a finding to act on. */
  suppressions: Report["suppressions"];
}

function isAbout({ from, through }: Suppression, candidate: Candidate): boolean {
  return candidate.line <= through && from <= candidate.endLine && !candidate.excuse;
}

/**
 * Each comment silences one finding of the rule that it names, if it gives a reason and the project allows it. One
 * that the change adds cannot open the gate.
 */
export async function suppress(
  candidates: readonly Candidate[],
  { suppressions, configs, mask, file: changed }: Change,
  shutsGate: (candidate: Candidate) => Promise<boolean>,
): Promise<Suppressed> {
  const bySubject = groupBy(candidates, ({ rule, file }) => `${rule} ${file}`);
  const result: Suppressed = { reasons: new Map(), notes: new Map(), suppressions: [] };
  for (const suppression of suppressions) {
    const { file, line, rule, isAdded } = suppression;
    const reason = shortened(mask(suppression.reason), 300);
    const target = bySubject
      .get(`${rule} ${file}`)
      ?.find((one) => isAbout(suppression, one) && !result.reasons.has(one) && !result.notes.has(one));
    let outcome: SuppressionOutcome = "unused";
    if ([file, changed(file)?.diff.oldPath ?? file].some((path) => configs.isUnsuppressible(rule, path)))
      outcome = "forbidden";
    else if (reason === "") outcome = "no-reason";
    else if (target && isAdded && (await shutsGate(target))) {
      outcome = "needs-clearing";
      result.notes.set(
        target,
        `The change suppresses this with the reason "${reason}", but it stands until it is cleared.`,
      );
    } else if (target) {
      outcome = "silenced";
      result.reasons.set(target, `Suppressed at ${code(`${file}:${line}`)}: "${reason}"`);
    }
    if (isAdded || target) result.suppressions.push({ file, line, rule: mask(rule), reason, added: isAdded, outcome });
  }
  return result;
}
