import type { EventOf, Phase, ReviewEvent } from "../../../contract/events.ts";
import type { Finding } from "../../../contract/report.ts";
import type { SpecialistName } from "../../../contract/vocabulary.ts";
import { plural } from "../../../shared/wording.ts";

type SpecialistEvent = EventOf<"specialist">["data"];
export type StepStatus = SpecialistEvent["status"] | "waiting";

export interface RunProgress {
  phases: Partial<Record<Phase, StepStatus>>;
  specialists: Partial<Record<SpecialistName, SpecialistEvent>>;
  latest: EventOf<"progress">["data"] | null;
  findings: Map<string, Finding>;
}

export function startingProgress(): RunProgress {
  return { phases: {}, specialists: {}, latest: null, findings: new Map() };
}

export function advance(progress: RunProgress, { event, data }: ReviewEvent): void {
  if (event === "progress") progress.latest = data;
  else if (event === "specialist") progress.specialists[data.name] = data;
  else if (event === "finding") progress.findings.set(data.fingerprint, data);
  else {
    progress.phases[data.phase] = data.status;
    progress.latest = null;
  }
}

/** What is going on now. A count that has reached its total is over, and says nothing of what followed. */
export function activityOf({ phases, specialists, latest }: RunProgress): string {
  if (latest && latest.total === undefined) return latest.message;
  if (latest && latest.done !== latest.total) return `${latest.message} (${latest.done ?? 0} of ${latest.total})`;
  const busy = Object.values(specialists).filter(({ status }) => status === "started").length;
  if (busy > 0) return `${plural(busy, "specialist is", "specialists are")} still reading`;
  return phases.ingest ? "Working…" : "Starting…";
}
