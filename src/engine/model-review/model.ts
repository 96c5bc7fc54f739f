import type { z } from "zod";
import type { Price, Usage } from "./usage.ts";

export interface ToolSpec {
  name: string;
  description: string;
  input: z.ZodType;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export interface ToolResult {
  id: string;
  text: string;
  isError: boolean;
}

/** A part of a reply as the API sent it. It must go back unchanged, thinking and its signature included. */
export type ReplyBlock = { type: string } & Record<string, unknown>;

/** One earlier round of a conversation: what the model said, and what it was told in return. */
export interface Exchange {
  said: readonly ReplyBlock[];
  results: readonly ToolResult[];
  /** Our own words after the results; may be empty. */
  note: string;
  /** An earlier call has put the conversation up to here into the prompt cache. */
  isCached?: boolean;
}

/** What all calls about one group of files have in common, and so read from the prompt cache. */
export interface Prefix<Reply> {
  tools: readonly ToolSpec[];
  reply: z.ZodType<Reply>;
  system: string;
  context: string;
}

export interface ModelRequest<Reply> extends Prefix<Reply> {
  /** What this call is asked to do. */
  brief: string;
  history: readonly Exchange[];
  /** `forbidden` is enforced by the API, at the price of the cached context. `expected` caches the history too. */
  toolUse: "expected" | "unexpected" | "forbidden";
  effort: "low" | "medium" | "high";
  maxTokens: number;
  /** The longest `retry-after` that is worth waiting for. */
  patienceMs: number;
  signal: AbortSignal;
  /** At the first token, when the prefix can be read from the cache. */
  onStart?(promptTokens: number): void;
  /** When thinking is over and the reply's text begins. */
  onText?(): void;
}

interface Spent {
  usage: Usage;
  /** The reply began and never ended, so more output may be billed than was counted. */
  isCutShort: boolean;
}

type Result<Reply> =
  /** `discarded` names the list, such as `findings`, of each item that did not fit the schema. */
  | { status: "done"; reply: Reply; discarded?: string[] }
  | { status: "paused"; said: ReplyBlock[]; calls: ToolCall[] }
  | { status: "aborted" }
  /** `isFinal` when every other call would fail alike, as with a bad key. `detail` is the provider's own words. */
  | { status: "failed"; reason: string; detail?: string; isFinal: boolean };

/** Tokens are spent whatever the outcome, so each one carries its usage. */
export type ModelOutcome<Reply> = Spent & Result<Reply>;

export interface Model {
  name: string;
  price: Price;
  /** One streamed call. It never throws. */
  ask<Reply>(request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>>;
}
