import type { Usage } from "../../../engine/model-review/model.ts";

/** The four counts that are billed at different rates. */
export interface BilledTokens {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

/** In US dollars for a million tokens. */
interface Price {
  input: number;
  output: number;
  cacheReadFactor: number;
  longPrompt?: { aboveTokens: number; factor: number };
}

/** For the five-minute cache, the only one in use. */
const CACHE_WRITE_FACTOR = 1.25;

// List prices of December 2026. Those of Opus and Haiku are second-hand.
const PRICES = new Map<string, Price>([
  ["claude-sonnet-5-6", { input: 2, output: 10, cacheReadFactor: 0.1 }],
  ["claude-opus-5-6", { input: 4, output: 20, cacheReadFactor: 0.05 }],
  [
    "claude-haiku-5-5",
    { input: 0.1, output: 0.5, cacheReadFactor: 0.1, longPrompt: { aboveTokens: 100_000, factor: 5 } },
  ],
  ["claude-fable-5-1", { input: 10, output: 50, cacheReadFactor: 0.1 }],
]);

export function promptTokens({ uncached, cacheWrite, cacheRead }: BilledTokens): number {
  return uncached + cacheWrite + cacheRead;
}

function costUsd(price: Price, tokens: BilledTokens): number {
  const input = tokens.uncached + tokens.cacheWrite * CACHE_WRITE_FACTOR + tokens.cacheRead * price.cacheReadFactor;
  const { longPrompt } = price;
  const factor = longPrompt && promptTokens(tokens) > longPrompt.aboveTokens ? longPrompt.factor : 1;
  return (factor * (input * price.input + tokens.output * price.output)) / 1_000_000;
}

export function pricedUsage(model: string, tokens: BilledTokens): Usage {
  const price = PRICES.get(model);
  return {
    inputTokens: promptTokens(tokens),
    cachedTokens: tokens.cacheRead,
    outputTokens: tokens.output,
    costUsd: price ? costUsd(price, tokens) : null,
  };
}
