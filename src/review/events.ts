import type { Finding } from "../report/schema.ts";
import type { SpecialistName } from "../report/vocabulary.ts";

export type Phase = "ingest" | "dispatch" | "synthesize" | "output";

/** What a review says while it runs. */
export type ReviewEvent =
  | { event: "phase"; data: { phase: Phase; status: "started" | "done" } }
  | { event: "progress"; data: { phase: Phase; message: string; done?: number; total?: number } }
  | {
      event: "specialist";
      data: { name: SpecialistName; status: "started" | "done" | "skipped" | "timed_out" | "failed"; ms?: number };
    }
  | { event: "finding"; data: Finding };

export type Emit = (event: ReviewEvent) => void;
