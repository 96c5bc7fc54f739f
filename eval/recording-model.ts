import { existsSync } from "node:fs";
import { z } from "zod";
import { priceOf } from "../src/adapters/models/prices.ts";
import type { Model, ModelOutcome, ModelRequest } from "../src/engine/model-review/model.ts";
import type { Usage } from "../src/engine/model-review/usage.ts";
import { NO_USAGE, type Price, pricedUsage, promptTokens } from "../src/engine/model-review/usage.ts";
import { messageOf, readText } from "./command.ts";
import { SimulatedCache, tokensIn } from "./estimate.ts";
import { type RequestFolder, type Slot, writeWhole } from "./request-folder.ts";
import { partOf } from "./request-text.ts";

export interface Call {
  part: string;
  /** A replayed call keeps the source of its recording. Offline usage is an estimate. */
  source: "live" | "offline";
  usage: Usage;
}

const count = z.int().nonnegative();
const spent = {
  usage: z.object({ inputTokens: count, cachedTokens: count, outputTokens: count, costUsd: z.number() }),
  isCutShort: z.boolean(),
};
const recordingSchema = z.discriminatedUnion("status", [
  z.object({ status: z.literal("done"), reply: z.unknown(), ...spent }),
  z.object({
    status: z.literal("paused"),
    // A record keeps the order of a block's fields, on which the next request's hash depends.
    said: z.array(z.record(z.string(), z.unknown()).transform((block) => ({ ...block, type: String(block.type) }))),
    calls: z.array(z.object({ id: z.string(), name: z.string(), input: z.unknown() })),
    ...spent,
  }),
]);

/** The model of one review. It replays what the API once said; else it asks `live`, or waits for a reply file. */
export class RecordingModel implements Model {
  readonly name: string;
  readonly price: Price;
  readonly calls: Call[] = [];
  readonly #folder: RequestFolder;
  readonly #live: Model | null;
  readonly #cache = new SimulatedCache();

  constructor(name: string, folder: RequestFolder, live: Model | null) {
    this.name = name;
    this.price = live?.price ?? priceOf(name);
    this.#folder = folder;
    this.#live = live;
  }

  async ask<Reply>(request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
    try {
      const slot = this.#folder.slotOf(this.name, request);
      const recorded = replay(`${slot.stem}.live.json`, request);
      const outcome = await (recorded ??
        (this.#live ? this.#askLive(this.#live, slot, request) : this.#askOffline(slot, request)));
      this.calls.push({
        part: partOf(request),
        source: recorded || this.#live ? "live" : "offline",
        usage: outcome.usage,
      });
      return outcome;
    } catch (error) {
      return { status: "failed", reason: messageOf(error), isFinal: false, usage: NO_USAGE, isCutShort: false };
    }
  }

  /** A failure is not recorded, so that the next run tries again. */
  async #askLive<Reply>(live: Model, slot: Slot, request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
    this.#folder.writeRequest(slot, request);
    const outcome = await live.ask(request);
    if (outcome.status === "done" || outcome.status === "paused")
      writeWhole(`${slot.stem}.live.json`, JSON.stringify(outcome, null, 2));
    return outcome;
  }

  async #askOffline<Reply>(slot: Slot, request: ModelRequest<Reply>): Promise<ModelOutcome<Reply>> {
    const prompt = this.#cache.bill(request);
    request.onStart?.(promptTokens({ ...prompt, output: 0 }));
    const answer = await this.#folder.awaitReply(slot, request);
    const output = answer ? tokensIn(JSON.stringify(answer.status === "done" ? answer.reply : answer.said)) : 0;
    const usage = pricedUsage(this.price, { ...prompt, output });
    return { ...(answer ?? { status: "aborted" }), usage, isCutShort: false };
  }
}

function replay<Reply>(path: string, request: ModelRequest<Reply>): ModelOutcome<Reply> | null {
  if (!existsSync(path)) return null;
  try {
    const recording = recordingSchema.parse(JSON.parse(readText(path)));
    request.onStart?.(recording.usage.inputTokens);
    return recording.status === "done" ? { ...recording, reply: request.reply.parse(recording.reply) } : recording;
  } catch (error) {
    throw new Error(`The recording ${path} is damaged, and must be deleted: ${messageOf(error)}`);
  }
}
