import { atMost, type EvidenceTier, isAtLeast, type Severity } from "../../contract/vocabulary.ts";
import { matchesPath } from "../../shared/globs.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { CONFIG_PATH } from "../ingest/conventions/config.ts";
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

function isOffFor({ id }: Rule, { path }: ChangedFile, { config: { off } }: Change): boolean {
  for (const pattern in off) if (off[pattern]?.includes(id) && matchesPath(pattern, path)) return true;
  return false;
}

/** Null when the rule does not apply. */
export function settingsFor(rule: Rule, file: ChangedFile, change: Change): RuleSettings | null {
  const cap = file.role === "source" ? "Critical" : rule.roles?.[file.role];
  const configured = change.config.severities[rule.id];
  const isScreened = file.screenedFrom !== undefined && rule.severity === "Critical" && !rule.readsSkippedFiles;
  const isRead = file.skipped === null || isScreened;
  if (!cap || configured === "off" || isOffFor(rule, file, change) || !(isRead || rule.readsSkippedFiles)) return null;
  const profile = file.language !== null && isRead ? change.profiles.get(file.language) : undefined;
  const entry = profile?.[rule.id];
  const fix = profile ? entry?.fix : rule.fix;
  if (fix === undefined) return null;

  const statement = change.conventions.on(rule.id, file);
  const demand = statement?.demand;
  const threshold = change.config.thresholds[rule.id];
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
      threshold !== undefined
        ? CONFIG_PATH
        : isStated && statement
          ? statement.source
          : (rule.source ?? `profile:${file.language}`),
    evidenceTier: isStated || threshold !== undefined ? "project-historical" : "reference",
    isDemanded: isStated || threshold !== undefined || configured !== undefined,
    override:
      statement && (isLoosened || demand?.kind === "allow")
        ? { source: statement.source, profileLimit, allowsAll: !isLoosened }
        : null,
  };
}
