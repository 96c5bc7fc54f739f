import { atMost, type EvidenceTier, isAtLeast, type Severity } from "../../contract/vocabulary.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { RuleConfig } from "../ingest/conventions/configs.ts";
import type { Rule } from "./rule.ts";

/** How one rule applies to one file, once the project and the language's profile have had their say. */
export interface RuleSettings {
  /** The severity of a hit, given the one that the rule proposes. */
  severityOf(proposed: Severity | undefined): Severity;
  /** Hits below it are not reported. */
  least: Severity;
  limit: number;
  fix: string;
  source: string;
  evidenceTier: EvidenceTier;
  /** The project has asked for this rule, so neither habit nor a linter excuses a finding. */
  isDemanded: boolean;
  /** A line of the project's conventions that allows what the rule would report at the profile's own limit. */
  override: { source: string; profileLimit: number; allowsAll: boolean } | null;
}

/** Null when the rule does not apply. A file that moves is held to the stricter of its two places. */
export function settingsFor(rule: Rule, file: ChangedFile, change: Change): RuleSettings | null {
  const at = (path: string): RuleSettings | null =>
    settingsBy(change.configs.forRule(rule.id, path), rule, file, change);
  const now = at(file.path);
  const before = file.diff.oldPath === null ? null : at(file.diff.oldPath);
  if (!now || !before) return now ?? before;
  const stricter = isAtLeast(now.severityOf(undefined), before.severityOf(undefined)) ? now : before;
  return { ...(now.limit <= before.limit ? now : before), severityOf: stricter.severityOf };
}

function settingsBy(config: RuleConfig, rule: Rule, file: ChangedFile, change: Change): RuleSettings | null {
  const cap = file.role === "source" ? "Critical" : rule.roles?.[file.role];
  const configured = config.level;
  const isScreened = file.screenedFrom !== undefined && rule.severity === "Critical" && !rule.readsSkippedFiles;
  const isRead = file.skipped === null || isScreened;
  if (!cap || configured === "off" || !(isRead || rule.readsSkippedFiles)) return null;
  const profile = file.language !== null && isRead ? change.profiles.get(file.language) : undefined;
  const entry = profile?.[rule.id];
  const fix = profile ? entry?.fix : rule.fix;
  if (fix === undefined) return null;

  const statement = change.conventions.on(rule.id, file);
  const demand = statement?.demand;
  const threshold = config.threshold?.limit;
  const profileLimit = entry?.limit ?? Number.POSITIVE_INFINITY;
  const stated = demand?.kind === "limit" ? demand.limit : undefined;
  const isStated = demand !== undefined && demand.kind !== "allow" && threshold === undefined;
  const severity = entry?.severity ?? rule.severity;
  // What a project forbids in so many words is more than a nit.
  const floor = isStated && !statement?.isSoft ? "Medium" : "Info";
  const isLoosened = threshold === undefined && stated !== undefined && stated > profileLimit;
  return {
    severityOf(proposed) {
      const own = atMost(proposed ?? severity, severity);
      return atMost(configured ?? (isAtLeast(own, floor) ? own : floor), cap);
    },
    least: (isScreened && file.screenedFrom) || "Info",
    limit: threshold ?? stated ?? profileLimit,
    fix,
    source:
      config.threshold?.source ??
      (isStated && statement ? statement.source : (rule.source ?? `profile:${file.language}`)),
    evidenceTier: isStated || threshold !== undefined ? "project-historical" : "reference",
    isDemanded: isStated || threshold !== undefined || configured !== undefined,
    override:
      statement && (isLoosened || demand?.kind === "allow")
        ? { source: statement.source, profileLimit, allowsAll: !isLoosened }
        : null,
  };
}
