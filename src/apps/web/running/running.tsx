import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Phase } from "../../../contract/events.ts";
import { SPECIALIST_NAMES } from "../../../contract/vocabulary.ts";
import { Capped } from "../ui/capped.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { Panel } from "../ui/panel.tsx";
import { type BadgeTone, Grade, Prose, placeOf, sentenceCase, ViewHeading } from "../ui/text.tsx";
import { activityOf, type RunProgress, type StepStatus } from "../use-review.ts";

const PHASES: ReadonlyArray<[Phase, string]> = [
  ["ingest", "Read"],
  ["dispatch", "Examine"],
  ["synthesize", "Weigh"],
  ["output", "Report"],
];

const LOOKS: Record<StepStatus, { icon: IconName; tone: BadgeTone; word: string }> = {
  waiting: { icon: "circle", tone: "plain", word: "Waiting" },
  started: { icon: "spinner", tone: "accent", word: "Running" },
  done: { icon: "check", tone: "good", word: "Done" },
  skipped: { icon: "dash", tone: "plain", word: "Skipped" },
  timed_out: { icon: "alert", tone: "warn", word: "Timed out" },
  failed: { icon: "cross", tone: "bad", word: "Failed" },
};

function Step({ name, status = "waiting", ms }: { name: string; status?: StepStatus; ms?: number }): JSX.Element {
  const { icon, tone, word } = LOOKS[status];
  return (
    <li class={`step ${status} tone-${tone}`}>
      <Icon name={icon} />
      <strong>{name}</strong>{" "}
      <span class="hint">{ms && ms >= 100 ? `${word}, ${(ms / 1000).toFixed(1)} s` : word}</span>
    </li>
  );
}

function Elapsed(): JSX.Element {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return <span class="hint">{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}</span>;
}

export function Running({
  progress,
  isOwn,
  onLeave,
}: {
  progress: RunProgress;
  isOwn: boolean;
  onLeave(): void;
}): JSX.Element {
  const { phases, specialists, findings } = progress;
  return (
    <div class="narrow stack">
      <div class="intro with-aside">
        <div>
          <ViewHeading text="Reviewing" />
          <p role="status">
            <Prose text={activityOf(progress)} />
          </p>
        </div>
        <div class="aside">
          {isOwn && <Elapsed />}
          <button type="button" class="button" onClick={onLeave}>
            {isOwn ? "Cancel" : "Stop following"}
          </button>
        </div>
      </div>
      <ol class="phases" aria-label="Phases">
        {PHASES.map(([phase, name]) => (
          <Step key={phase} name={name} status={phases[phase]} />
        ))}
      </ol>
      <Panel title="Specialists">
        <ul class="specialists">
          {SPECIALIST_NAMES.map((name) => (
            <Step key={name} {...specialists[name]} name={sentenceCase(name)} />
          ))}
        </ul>
      </Panel>
      <Panel title="Found so far" count={findings.size}>
        {findings.size === 0 && <p class="empty">Findings appear here as they pass triage.</p>}
        <Capped items={[...findings.values()]} first={20}>
          {(shown) => (
            <ul class="rows">
              {shown.map((finding) => (
                <li key={finding.fingerprint} class="finding-row">
                  <Grade finding={finding} />
                  <span>
                    <Prose text={finding.title} />
                  </span>
                  <span class="place">{placeOf(finding)}</span>
                </li>
              ))}
            </ul>
          )}
        </Capped>
      </Panel>
    </div>
  );
}
