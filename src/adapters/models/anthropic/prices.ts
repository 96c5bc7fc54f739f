import type { Price } from "../../../engine/model-review/usage.ts";

export const DEFAULT_MODEL = "claude-sonnet-5-6";

/** For the five-minute cache, the only one in use. */
const cacheWriteFactor = 1.25;

// List prices of December 2026. Those of Opus and Haiku are second-hand.
const PRICES = new Map<string, Price>([
  ["claude-sonnet-5-6", { input: 2, output: 10, cacheWriteFactor, cacheReadFactor: 0.1 }],
  ["claude-opus-5-6", { input: 4, output: 20, cacheWriteFactor, cacheReadFactor: 0.05 }],
  [
    "claude-haiku-5-5",
    {
      input: 0.1,
      output: 0.5,
      cacheWriteFactor,
      cacheReadFactor: 0.1,
      longPrompt: { aboveTokens: 100_000, factor: 5 },
    },
  ],
  ["claude-fable-5-1", { input: 10, output: 50, cacheWriteFactor, cacheReadFactor: 0.1 }],
]);

export function priceOf(model: string): Price | null {
  return PRICES.get(model) ?? null;
}
