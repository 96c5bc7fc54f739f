/** Chooses the model's provider. The SDKs are much of all the code, so each is loaded only at its first call. */

import type { Model } from "../../engine/model-review/model.ts";
import { Backoff } from "./backoff.ts";
import type { Endpoint } from "./call.ts";
import { FREE, priceOf } from "./prices.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";
/** The newest that may both reason and call tools through Chat Completions. */
const DEFAULT_OPENAI_MODEL = "gpt-5.2";

export const MODEL_SETTINGS = [
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_BASE_URL",
  "ANTHROPIC_MODEL",
  "OPENAI_API_KEY",
  "OPENAI_BASE_URL",
  "OPENAI_MODEL",
] as const;

export type ModelSettings = Partial<Record<(typeof MODEL_SETTINGS)[number], string>>;

function endpointOf(apiKey: string, baseUrl: string, model: string): Endpoint {
  const listed = priceOf(model);
  // An unknown model that needs no key is taken to run on the team's own machine.
  return { apiKey, baseUrl, model, price: listed.isAssumed && !apiKey ? FREE : listed, backoff: new Backoff() };
}

function anthropicModel(settings: ModelSettings): Model | null {
  const apiKey = settings.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) return null;
  const name = settings.ANTHROPIC_MODEL?.trim() || DEFAULT_MODEL;
  const endpoint = endpointOf(apiKey, settings.ANTHROPIC_BASE_URL?.trim() || "https://api.anthropic.com", name);
  return {
    name,
    price: endpoint.price,
    ask: async (request) => (await import("./anthropic/ask.ts")).askAnthropic(endpoint, request),
  };
}

function openAiModel(settings: ModelSettings): Model | null {
  const [apiKey, baseUrl] = [settings.OPENAI_API_KEY?.trim() ?? "", settings.OPENAI_BASE_URL?.trim()];
  if (!apiKey && !baseUrl) return null;
  const name = settings.OPENAI_MODEL?.trim() || DEFAULT_OPENAI_MODEL;
  const endpoint = endpointOf(apiKey, baseUrl || "https://api.openai.com/v1", name);
  return {
    name,
    price: endpoint.price,
    ask: async (request) => (await import("./openai/ask.ts")).askOpenAi(endpoint, request),
  };
}

/** Null if no provider is set up. */
export function modelFor(settings: ModelSettings): Model | null {
  return anthropicModel(settings) ?? openAiModel(settings);
}
