import * as z from "zod";
import { lastEventSchema, problemSchema } from "./answers.ts";
import { reportSchema } from "./report.ts";
import { SPECIALIST_NAMES } from "./vocabulary.ts";

const phase = z.enum(["ingest", "dispatch", "synthesize", "output"]);

/** The data of each event, by its name. A stream ends with `report` or `error`. */
export const EVENTS = {
  phase: z.object({ phase, status: z.enum(["started", "done"]) }),
  progress: z.object({ phase, message: z.string(), done: z.int().optional(), total: z.int().optional() }),
  specialist: z.object({
    name: z.enum(SPECIALIST_NAMES),
    status: z.enum(["started", "done", "skipped", "timed_out", "failed"]),
    ms: z.int().optional(),
  }),
  finding: reportSchema.shape.findings.element,
  report: lastEventSchema,
  error: problemSchema,
};

export type Phase = z.infer<typeof phase>;
export type EventName = keyof typeof EVENTS;
export type EventOf<Names extends EventName> = {
  [Name in Names]: { event: Name; data: z.infer<(typeof EVENTS)[Name]> };
}[Names];

/** What a review says while it runs. */
export type ReviewEvent = EventOf<"phase" | "progress" | "specialist" | "finding">;
export type Emit = (event: ReviewEvent) => void;
