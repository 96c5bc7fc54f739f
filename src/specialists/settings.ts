import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { atMost, type EvidenceTier, type Severity } from "../report/vocabulary.ts";
import type { Rule } from "./rule.ts";

/** How one rule applies to one file, once the project's conventions and the language's profile have had their say. */
export interface RuleSettings {
  /** The severity of a hit, given the one that the rule proposes. */
  severityOf(proposed: Severity | undefined): Severity;
  limit: number;
  fix: string;
  source: string;
  evidenceTier: EvidenceTier;
}

/** Null when the rule does not apply. */
export function settingsFor(rule: Rule, file: ChangedFile, change: Change): RuleSettings | null {
  const cap = file.role === "source" ? "Critical" : rule.roles?.[file.role];
  if (!cap || (file.skipped !== null && !rule.readsSkippedFiles)) return null;
  const profile = file.language === null || file.skipped !== null ? undefined : change.profiles.get(file.language);
  const entry = profile?.[rule.id];
  const fix = profile ? entry?.fix : rule.fix;
  if (fix === undefined) return null;
  const statement = change.conventions?.statements.find(({ rule: id }) => id === rule.id);
  const severity = entry?.severity ?? rule.severity;
  return {
    severityOf: (proposed) => atMost(atMost(proposed ?? severity, severity), cap),
    limit: statement?.limit ?? entry?.limit ?? Number.POSITIVE_INFINITY,
    fix,
    source: statement ? `CLAUDE.md:L${statement.line}` : (rule.source ?? `profile:${file.language}`),
    evidenceTier: statement ? "project-historical" : "reference",
  };
}
