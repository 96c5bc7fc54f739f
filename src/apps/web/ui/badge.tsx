import type { ComponentChildren, JSX } from "preact";
import type { Finding } from "../../../contract/report.ts";
import type { Severity } from "../../../contract/vocabulary.ts";

export type BadgeTone = "bad" | "high" | "warn" | "info" | "good" | "plain" | "accent";

export const SEVERITY_TONES: Record<Severity, BadgeTone> = {
  Critical: "bad",
  High: "high",
  Medium: "warn",
  Low: "info",
  Info: "plain",
};

export function toneOf({ cleared, severity }: Finding): BadgeTone {
  return cleared ? "good" : SEVERITY_TONES[severity];
}

export function Badge({ tone = "plain", children }: { tone?: BadgeTone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge tone-${tone}`}>{children}</span>;
}

export function Grade({ finding }: { finding: Finding }): JSX.Element {
  if (finding.label === "BLOCKED") return <Badge tone="accent">Decide</Badge>;
  return <Badge tone={SEVERITY_TONES[finding.severity]}>{finding.severity}</Badge>;
}
