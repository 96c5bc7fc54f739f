/** Chooses the model's provider. Its SDK is a quarter of all the code, so it is loaded only at the first call. */

import type { Model } from "../../engine/model-review/model.ts";
import { DEFAULT_MODEL, priceOf } from "./anthropic/prices.ts";

export interface ModelSettings {
  ANTHROPIC_API_KEY?: string;
  ANTHROPIC_BASE_URL?: string;
  ANTHROPIC_MODEL?: string;
}

/** Null if no provider has a key. */
export function modelFor(settings: ModelSettings): Model | null {
  const { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: baseUrl } = settings;
  if (!apiKey) return null;
  const name = settings.ANTHROPIC_MODEL?.trim() || DEFAULT_MODEL;
  return {
    name,
    price: priceOf(name),
    async ask(request) {
      const { askAnthropic } = await import("./anthropic/ask.ts");
      return askAnthropic({ apiKey, baseUrl, model: name }, request);
    },
  };
}
