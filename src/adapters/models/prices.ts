import type { Price } from "../../engine/model-review/usage.ts";

/** Anthropic charges a quarter more for a write to its five-minute cache, the only one in use. */
function claude(input: number, output: number, cacheReadFactor: number): Price {
  return { input, output, cacheWriteFactor: 1.25, cacheReadFactor };
}

// List prices of December 2026. Those of Opus and Haiku, and the cache reads of Sonnet, are second-hand.
const PRICES = new Map<string, Price>([
  ["claude-sonnet-5-6", claude(2, 10, 0.05)],
  ["claude-opus-5-6", claude(4, 20, 0.05)],
  ["claude-haiku-5-5", { ...claude(0.1, 0.5, 0.1), longPrompt: { aboveTokens: 100_000, factor: 5 } }],
  ["claude-fable-5-1", claude(10, 50, 0.025)],
]);

const dearest = (rate: (price: Price) => number): number => Math.max(...[...PRICES.values()].map(rate));

/** The dearest of each rate, so that the cost cap still binds. */
const ASSUMED: Price = {
  input: dearest(({ input }) => input),
  output: dearest(({ output }) => output),
  cacheWriteFactor: dearest(({ cacheWriteFactor }) => cacheWriteFactor),
  cacheReadFactor: dearest(({ cacheReadFactor }) => cacheReadFactor),
  isAssumed: true,
};

/** A dated id has the price of its model. */
export function priceOf(model: string): Price {
  return PRICES.get(model.replace(/[-@]\d{4}-?\d\d-?\d\d$/, "")) ?? ASSUMED;
}
