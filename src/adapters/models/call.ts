/** What one call goes through with any provider: retries, the reply's reading, and an account of what it spent. */

import type { ModelOutcome, ModelRequest, ReplyBlock, ToolCall } from "../../engine/model-review/model.ts";
import { type BilledTokens, type Price, pricedUsage } from "../../engine/model-review/usage.ts";
import type { Backoff } from "./backoff.ts";
import type { ModelFailure } from "./failure.ts";
import { readReply } from "./read-reply.ts";

export interface Endpoint {
  /** Empty for a server that wants none. */
  apiKey: string;
  baseUrl: string;
  model: string;
  price: Price;
  backoff: Backoff;
}

export type Ending = { text: string } | { said: ReplyBlock[]; calls: ToolCall[] };

/** One request to a provider, through its SDK. */
export interface Call {
  /** The tokens that have been counted so far, and whether the reply came to its end. */
  progress: { readonly tokens: BilledTokens; readonly hasEnded: boolean };
  /** Sends it. Once it has been taken, gives the function that reads the reply. */
  send(): Promise<() => Promise<Ending>>;
  failureOf(error: unknown): ModelFailure;
}

export async function outcomeOf<Reply>(
  call: Call,
  { apiKey, price, backoff }: Endpoint,
  request: ModelRequest<Reply>,
): Promise<ModelOutcome<Reply>> {
  const { signal } = request;
  let mayBeBilled = false;
  const spent = () => ({
    usage: pricedUsage(price, call.progress.tokens),
    isCutShort: mayBeBilled && !call.progress.hasEnded,
  });
  try {
    const read = await backoff.run(
      () =>
        call.send().catch((error: unknown) => {
          // A call that is dropped before its answer starts may still have been taken.
          mayBeBilled = signal.aborted;
          throw call.failureOf(error);
        }),
      request,
    );
    mayBeBilled = true;
    const ending = await read();
    if ("said" in ending) return { status: "paused", ...ending, ...spent() };
    return { status: "done", ...readReply(ending.text, request.reply), ...spent() };
  } catch (error) {
    if (signal.aborted) return { status: "aborted", ...spent() };
    const { message: reason, kind, detail } = call.failureOf(error);
    const told = detail && { detail: apiKey ? detail.replaceAll(apiKey, "[masked]") : detail };
    return { status: "failed", reason, ...told, isFinal: kind === "final", ...spent() };
  }
}
