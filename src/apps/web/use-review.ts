/** The page's state, and its address: `/` for the form, `/?repo=` for a repository, and `/reviews/<id>` for a stored review. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { EventOf, Phase, ReviewEvent } from "../../contract/events.ts";
import type { Finding, Report, Review } from "../../contract/report.ts";
import type { SpecialistName } from "../../contract/vocabulary.ts";
import { plural } from "../../shared/wording.ts";
import type { Client, ReviewInput, StreamEvent } from "../client/client.ts";

type SpecialistEvent = EventOf<"specialist">["data"];
export type StepStatus = SpecialistEvent["status"] | "waiting";

export interface RunProgress {
  phases: Partial<Record<Phase, StepStatus>>;
  specialists: Partial<Record<SpecialistName, SpecialistEvent>>;
  latest: EventOf<"progress">["data"] | null;
  findings: Map<string, Finding>;
}

function startingProgress(): RunProgress {
  return { phases: {}, specialists: {}, latest: null, findings: new Map() };
}

function advance(progress: RunProgress, { event, data }: ReviewEvent): void {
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

/** Events come in bursts, which are drawn once. */
const REDRAW_MS = 80;

type Screen =
  | { kind: "form"; failure?: unknown; wasCancelled?: boolean }
  | { kind: "repository"; repo: string }
  | { kind: "opening" }
  | { kind: "unopened"; failure: unknown }
  | { kind: "running"; progress: RunProgress; isOwn: boolean }
  | { kind: "done"; review: Review; input: ReviewInput | null };

interface ReviewControls {
  view: Screen;
  start(input: ReviewInput): void;
  /** Shows what the address names. */
  open(): void;
  /** Back to the form. That ends a run which this page started. */
  leave(): void;
  replaceReport(report: Report): void;
}

function idInAddress(): string | undefined {
  return /^\/reviews\/([^/]+)$/.exec(location.pathname)?.[1];
}

function screenInAddress(): Screen {
  const repo = new URLSearchParams(location.search).get("repo");
  return idInAddress() ? { kind: "opening" } : repo ? { kind: "repository", repo } : { kind: "form" };
}

/** A run has an entry of its own in the history, so that Back leads to the form and never to an earlier verdict. */
const RUNNING = "running";

export function useReview(client: Client): ReviewControls {
  const [view, setView] = useState<Screen>(screenInAddress);
  const run = useRef<AbortController>(null);

  async function follow(
    eventsOf: (signal: AbortSignal) => AsyncIterable<StreamEvent>,
    input: ReviewInput | null,
  ): Promise<void> {
    run.current?.abort();
    run.current = new AbortController();
    const { signal } = run.current;
    const progress = startingProgress();
    let redraw: number | undefined;
    const draw = (): void => {
      redraw = undefined;
      if (!signal.aborted) setView({ kind: "running", progress: { ...progress }, isOwn: input !== null });
    };
    if (input && history.state !== RUNNING) history.pushState(RUNNING, "", "/");
    if (input) draw();
    else setView({ kind: "opening" });
    try {
      for await (const event of eventsOf(signal)) {
        if (event.event === "report") {
          const { report, patches = [] } = event.data;
          if (input && report.stored !== "no") history.replaceState(null, "", `/reviews/${report.id}`);
          setView({ kind: "done", review: { report, patches }, input });
        } else {
          advance(progress, event);
          redraw ??= window.setTimeout(draw, REDRAW_MS);
        }
      }
    } catch (failure) {
      if (!signal.aborted) setView({ kind: input ? "form" : "unopened", failure });
    } finally {
      clearTimeout(redraw);
    }
  }

  function open(): void {
    const id = idInAddress();
    run.current?.abort();
    if (id) void follow((signal) => client.events(id, { patches: true, signal }), null);
    else setView(screenInAddress());
  }

  useEffect(() => {
    if (idInAddress()) open();
  }, []);
  const isOwnRun = view.kind === "running" && view.isOwn;
  function leave(): void {
    run.current?.abort();
    if (location.pathname + location.search !== "/") history.pushState(null, "", "/");
    setView({ kind: "form", wasCancelled: isOwnRun });
  }

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const goBack = (): void =>
      confirm("Stop the review that is running?") ? leave() : history.pushState(RUNNING, "", "/");
    addEventListener("popstate", isOwnRun ? goBack : open, { signal });
    if (isOwnRun) addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, [client, isOwnRun]);

  return {
    view,
    open,
    start: (input) =>
      void follow((signal) => client.stream({ ...input, format: "json", patches: true }, { signal }), input),
    leave,
    replaceReport: (report) =>
      setView((now) =>
        now.kind === "done" && now.review.report.id === report.id ? { ...now, review: { ...now.review, report } } : now,
      ),
  };
}
