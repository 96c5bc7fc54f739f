/** Chooses the model's provider. Its SDK is a quarter of all the code, so it is loaded only at the first call. */

import type { Model } from "../../engine/model-review/model.ts";
import { Backoff } from "./backoff.ts";
import { priceOf } from "./prices.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";

export interface ModelSettings {
  ANTHROPIC_API_KEY?: string;
  ANTHROPIC_BASE_URL?: string;
  ANTHROPIC_MODEL?: string;
}

/** Null if no provider has a key. */
export function modelFor(settings: ModelSettings): Model | null {
  const apiKey = settings.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) return null;
  const name = settings.ANTHROPIC_MODEL?.trim() || DEFAULT_MODEL;
  const baseUrl = settings.ANTHROPIC_BASE_URL?.trim() || "https://api.anthropic.com";
  const endpoint = { apiKey, baseUrl, model: name, price: priceOf(name), backoff: new Backoff() };
  return {
    name,
    price: endpoint.price,
    ask: async (request) => (await import("./anthropic/ask.ts")).askAnthropic(endpoint, request),
  };
}
