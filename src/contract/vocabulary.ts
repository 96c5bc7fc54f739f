/** The words that reports are written in. Each list runs from the most to the least pressing. */

export const SEVERITIES = ["Critical", "High", "Medium", "Low", "Info"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const PRIORITIES = ["P1", "P2", "P3", "P4"] as const;
export type Priority = (typeof PRIORITIES)[number];

export const EFFORTS = ["XL", "L", "M", "S", "XS"] as const;
export type Effort = (typeof EFFORTS)[number];

export const EVIDENCE_TIERS = ["e2e", "reference", "project-historical", "unit", "self-assessment"] as const;
export type EvidenceTier = (typeof EVIDENCE_TIERS)[number];

/** METR's reasons why a change that works is still not merged. */
export const METR_CATEGORIES = ["code-quality", "style", "scope", "collateral-effects", "defensive-code"] as const;
export type MetrCategory = (typeof METR_CATEGORIES)[number];

/** Ways in which code could be less: removed, replaced by the library or the platform, not needed yet, or shorter. */
export const LEAN_TAGS = ["delete", "stdlib", "native", "yagni", "shrink"] as const;
export type LeanTag = (typeof LEAN_TAGS)[number];

export const DIMENSIONS = [
  "Correctness",
  "Security",
  "Performance",
  "Code quality",
  "Testing",
  "Edge cases",
  "Breaking changes",
  "Documentation",
] as const;

export const DASHBOARD_AREAS = [
  "Security",
  "Governance",
  "Compliance",
  "Architecture",
  "Testing",
  "Maintainability",
] as const;
export type DashboardArea = (typeof DASHBOARD_AREAS)[number];

/** The rule whose evidence marks a caller as broken. It stands here because the page cannot load the rules. */
export const BROKEN_CALLER = "broken-caller";

export const SPECIALIST_NAMES = [
  "risk",
  "security",
  "pattern",
  "tests",
  "convention",
  "performance",
  "documentation",
  "correctness",
] as const;
export type SpecialistName = (typeof SPECIALIST_NAMES)[number];

export const CATEGORIES = {
  risk: { category: "Risk", prefix: "R" },
  security: { category: "Security", prefix: "S" },
  pattern: { category: "Pattern", prefix: "P" },
  tests: { category: "Tests", prefix: "T" },
  convention: { category: "Convention", prefix: "C" },
  performance: { category: "Performance", prefix: "Pf" },
  documentation: { category: "Documentation", prefix: "D" },
  correctness: { category: "Correctness", prefix: "L" },
} as const satisfies Record<SpecialistName, { category: string; prefix: string }>;

export const PASS_STATES = ["done", "off", "skipped", "timed_out", "failed"] as const;
export type PassState = (typeof PASS_STATES)[number];

export interface FormatFile {
  label: string;
  /** How the names of its files end, the usual way first. */
  extensions: readonly [string, ...string[]];
  isBinary?: true;
}

const FILES = {
  markdown: { label: "Markdown", extensions: ["md", "markdown", "txt"] },
  json: { label: "JSON", extensions: ["json"] },
  sarif: { label: "SARIF", extensions: ["sarif", "sarif.json"] },
  rdjson: { label: "reviewdog", extensions: ["rdjson", "rdjson.json"] },
  codequality: { label: "GitLab Code Quality", extensions: ["codequality.json", "codequality"] },
  github: { label: "GitHub Actions annotations", extensions: ["github.txt", "github"] },
  html: { label: "HTML", extensions: ["html", "htm"] },
  pdf: { label: "PDF", extensions: ["pdf"], isBinary: true },
  slack: { label: "Slack message", extensions: ["slack.json", "slack"] },
} satisfies Record<string, FormatFile>;

export type FormatName = keyof typeof FILES;
/** Apart from the renderers, which the page and the command's start should not have to load. */
export const FORMAT_FILES: Readonly<Record<FormatName, FormatFile>> = FILES;
export const FORMAT_NAMES = Object.keys(FILES) as [FormatName, ...FormatName[]];

export const DEPTHS = ["standard", "quick", "deep"] as const;
export type Depth = (typeof DEPTHS)[number];

export const AUDIENCES = ["peer", "author", "newcomer"] as const;
export type Audience = (typeof AUDIENCES)[number];

export function isUnfinished(state: PassState): state is "timed_out" | "failed" {
  return state === "timed_out" || state === "failed";
}

export function isAtLeast(severity: Severity, floor: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(floor);
}

export function atMost(severity: Severity, cap: Severity): Severity {
  return isAtLeast(severity, cap) ? cap : severity;
}

/** Of some values, the one that comes first in a list above. */
export function foremost<T>(order: readonly T[], values: readonly T[]): T | undefined {
  return order.find((value) => values.includes(value));
}

/** Where pull requests live. `mark` stands between a repository and a number. */
export const HOSTS = {
  github: { title: "GitHub", tokenHeader: "X-GitHub-Token", mark: "#" },
  gitlab: { title: "GitLab", tokenHeader: "X-GitLab-Token", mark: "!" },
} as const;
export type HostName = keyof typeof HOSTS;
export const HOST_NAMES = Object.keys(HOSTS) as [HostName, ...HostName[]];

export const CLEARING_REASONS = ["false-positive", "accepted-risk", "not-worth-it"] as const;
export type ClearingReason = (typeof CLEARING_REASONS)[number];

export const NOTHING_TO_PRAISE =
  "The scope of this review was limited, and it found nothing that it could praise with evidence.";
