import { MEGABYTE } from "../shared/bytes.ts";

/** What the runtime allows one review. */
export interface RuntimeLimits {
  /** The requests that may wait for their answer's headers at once. Another is queued, unsent. */
  connections: number;
  /** What it may hold, as `footprint.ts` counts. */
  memoryBytes: number;
  /** The time for one step of a job. */
  stepMs: number;
}

/** The default, being the tightest. Of a Worker's 128 MB, an idle one holds 52, and the report needs some. */
export const WORKER_LIMITS: RuntimeLimits = { connections: 6, memoryBytes: 56 * MEGABYTE, stepMs: 30 * 60_000 };

export const NO_LIMITS: RuntimeLimits = { connections: Infinity, memoryBytes: Infinity, stepMs: Infinity };

/** Deno Deploy gives an instance 512 MB. */
export const DENO_LIMITS: RuntimeLimits = { ...NO_LIMITS, memoryBytes: 320 * MEGABYTE };
