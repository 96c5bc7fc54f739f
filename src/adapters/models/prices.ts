import type { Price } from "../../engine/model-review/usage.ts";

/** Anthropic charges a quarter more for a write to its five-minute cache, the only one in use. */
function claude(input: number, output: number, cacheReadFactor: number): Price {
  return { input, output, cacheWriteFactor: 1.25, cacheReadFactor };
}

function gpt(input: number, output: number): Price {
  return { input, output, cacheWriteFactor: 1, cacheReadFactor: 0.1 };
}

export const FREE: Price = { input: 0, output: 0, cacheWriteFactor: 1, cacheReadFactor: 1 };

// Claude's list prices are of December 2026, and GPT's of April to June. Those of GPT, Opus and Haiku, and the cache
// reads of Sonnet, are second-hand.
const PRICES = new Map<string, Price>([
  ["claude-sonnet-5-6", claude(2, 10, 0.05)],
  ["claude-opus-5-6", claude(4, 20, 0.05)],
  ["claude-haiku-5-5", { ...claude(0.1, 0.5, 0.1), longPrompt: { aboveTokens: 100_000, factor: 5 } }],
  ["claude-fable-5-1", claude(10, 50, 0.025)],
  ["gpt-5.1", gpt(1.25, 10)],
  ["gpt-5.2", gpt(1.75, 14)],
  ["gpt-5.4", gpt(2.5, 15)],
  ["gpt-5.4-mini", gpt(0.75, 4.5)],
  ["gpt-5.4-nano", gpt(0.2, 1.25)],
  ["gpt-5.5", gpt(5, 30)],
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

/** A dated id has the price of its model, and so has a router's name for it, such as `anthropic/claude-opus-5.6`. */
export function priceOf(model: string): Price {
  const name = model.replace(/^(openai|anthropic)\/|[-@]\d{4}-?\d\d-?\d\d$/g, "");
  return PRICES.get(name) ?? PRICES.get(name.replace(".", "-")) ?? ASSUMED;
}
