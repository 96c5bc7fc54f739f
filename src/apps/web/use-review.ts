/** The page's state, and its address: `/` for the form, and `/reviews/<id>` for a stored review. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Report, Review } from "../../contract/report.ts";
import type { Client, ReviewInput, StreamEvent } from "../client/client.ts";
import { advance, type RunProgress, startingProgress } from "./running/progress.ts";

/** Events come in bursts, which are drawn once. */
const REDRAW_MS = 80;

export type Screen =
  | { kind: "form"; failure?: unknown; wasCancelled?: boolean }
  | { kind: "opening" }
  | { kind: "unopened"; failure: unknown }
  | { kind: "running"; progress: RunProgress; isOwn: boolean }
  | { kind: "done"; review: Review; input: ReviewInput | null };

export interface ReviewControls {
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

export function useReview(client: Client): ReviewControls {
  const [view, setView] = useState<Screen>({ kind: idInAddress() ? "opening" : "form" });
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
    if (input) draw();
    else setView({ kind: "opening" });
    try {
      for await (const event of eventsOf(signal)) {
        if (event.event === "report") {
          const { report, patches = [] } = event.data;
          if (input && report.stored !== "no") history.pushState(null, "", `/reviews/${report.id}`);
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
    else setView({ kind: "form" });
  }

  useEffect(() => {
    if (idInAddress()) open();
  }, []);
  useEffect(() => {
    addEventListener("popstate", open);
    return () => removeEventListener("popstate", open);
  }, [client]);

  return {
    view,
    open,
    start: (input) =>
      void follow((signal) => client.stream({ ...input, format: "json", patches: true }, { signal }), input),
    leave() {
      run.current?.abort();
      if (idInAddress()) history.pushState(null, "", "/");
      setView({ kind: "form", wasCancelled: view.kind === "running" && view.isOwn });
    },
    replaceReport: (report) =>
      setView((now) =>
        now.kind === "done" && now.review.report.id === report.id ? { ...now, review: { ...now.review, report } } : now,
      ),
  };
}
