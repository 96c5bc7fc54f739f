import type { ChangeGraph } from "../code/graph/change-graph.ts";
import type { Emit, Phase } from "../contract/events.ts";
import { isUnfinished } from "../contract/vocabulary.ts";
import type { DispatchListener } from "./dispatch.ts";
import type { Change } from "./ingest/change.ts";
import { maskedReport } from "./outlets.ts";
import { boundedFindings } from "./synthesis/bounds.ts";
import { triage } from "./synthesis/triage.ts";

/** At most about this many progress events for one stretch of work. */
const PROGRESS_STEPS = 20;

/** Turns what the phases do into events. With nobody listening it does no work. */
export class ProgressEmitter {
  readonly #emit: Emit | undefined;
  readonly #onPhaseEnd: ((phase: Phase, ms: number) => void) | undefined;

  constructor(emit: Emit | undefined, onPhaseEnd?: (phase: Phase, ms: number) => void) {
    this.#emit = emit;
    this.#onPhaseEnd = onPhaseEnd;
  }

  async phase<T>(phase: Phase, work: () => Promise<T>): Promise<T> {
    this.#emit?.({ event: "phase", data: { phase, status: "started" } });
    const startedAt = Date.now();
    const result = await work();
    this.#onPhaseEnd?.(phase, Date.now() - startedAt);
    this.#emit?.({ event: "phase", data: { phase, status: "done" } });
    return result;
  }

  progress(phase: Phase, message: string, done?: number, total?: number): void {
    const isStep =
      done === undefined || total === undefined || done === total || done % Math.ceil(total / PROGRESS_STEPS) === 0;
    if (isStep) this.#emit?.({ event: "progress", data: { phase, message, done, total } });
  }

  specialists(change: Change, graph: ChangeGraph | null): DispatchListener {
    const emit = this.#emit;
    const sent = new Set<string>();
    return {
      started: (name) => emit?.({ event: "specialist", data: { name, status: "started" } }),
      progressed: (message, done, total) => this.progress("dispatch", message, done, total),
      async found(candidates) {
        if (!emit || candidates.length === 0) return;
        for (const data of boundedFindings((await triage(candidates, change, graph)).findings).kept) {
          if (!sent.has(data.fingerprint)) emit({ event: "finding", data: maskedReport(data, change) });
          sent.add(data.fingerprint);
        }
      },
      ended({ name, rules, model, ms }) {
        const stopped = [rules, model].find(isUnfinished);
        const status = stopped ?? (rules === "done" || model === "done" ? "done" : "skipped");
        emit?.({ event: "specialist", data: { name, status, ms } });
      },
    };
  }
}
