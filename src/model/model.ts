import type { z } from "zod";

export interface Usage {
  /** Every token of the prompt: uncached, written to the cache and read from it. */
  inputTokens: number;
  /** The part of `inputTokens` that was read from the cache. */
  cachedTokens: number;
  outputTokens: number;
  /** Null when the model's price is not known. */
  costUsd: number | null;
}

export interface ModelRequest<Reply> {
  /** The same for every specialist of a review. */
  system: string;
  /** The change, the same for every specialist. It ends the cached prefix. */
  context: string;
  /** What this specialist is asked to do. */
  brief: string;
  reply: z.ZodType<Reply>;
  maxTokens: number;
  signal: AbortSignal;
}

/** Tokens are spent whatever the outcome, so each one carries its usage. */
export type ModelOutcome<Reply> = { usage: Usage } & (
  | { status: "done"; reply: Reply }
  | { status: "aborted" }
  | { status: "failed"; reason: string }
);

export interface Model {
  name: string;
  /** One streamed call. It never throws. */
  ask<Reply>(request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>>;
}
