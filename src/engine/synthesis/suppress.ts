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
  /** Those that the change adds, and the others that had a finding to act on. */
  suppressions: Report["suppressions"];
}

function isAbout({ line, through }: Suppression, candidate: Candidate): boolean {
  return candidate.line <= through && line <= candidate.endLine && !candidate.excuse;
}

/** Each comment silences one finding of the rule that it names, if it gives a reason and the project allows it. */
export function suppress(candidates: readonly Candidate[], { suppressions, config, mask }: Change): Suppressed {
  const bySubject = groupBy(candidates, ({ rule, file }) => `${rule} ${file}`);
  const result: Suppressed = { reasons: new Map(), suppressions: [] };
  for (const suppression of suppressions) {
    const { file, line, rule, isAdded } = suppression;
    const reason = shortened(mask(suppression.reason), 300);
    const target = bySubject
      .get(`${rule} ${file}`)
      ?.find((candidate) => isAbout(suppression, candidate) && !result.reasons.has(candidate));
    const outcome: SuppressionOutcome = config.unsuppressible.includes(rule)
      ? "forbidden"
      : reason === ""
        ? "no-reason"
        : target
          ? "silenced"
          : "unused";
    if (target && outcome === "silenced")
      result.reasons.set(target, `Suppressed at ${code(`${file}:${line}`)}: "${reason}"`);
    if (isAdded || target) result.suppressions.push({ file, line, rule: mask(rule), reason, added: isAdded, outcome });
  }
  return result;
}
