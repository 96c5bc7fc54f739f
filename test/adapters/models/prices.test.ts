import { expect, test } from "vitest";
import { priceOf } from "../../../src/adapters/models/anthropic/prices.ts";
import { addUsage, NO_USAGE, pricedUsage } from "../../../src/engine/model-review/usage.ts";

const tokens = (counts) => ({ uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0, ...counts });

test.each([
  ["claude-sonnet-5-6", { uncached: 1e6, cacheWrite: 1e6, cacheRead: 1e6, output: 1e6 }, 14.7],
  ["claude-opus-5-6", { cacheRead: 1e6, output: 1e6 }, 20.2],
  ["claude-haiku-5-5", { uncached: 100_000, output: 1000 }, 0.0105],
  ["claude-haiku-5-5", { uncached: 100_000, cacheRead: 100_000, output: 1000 }, 0.0575],
])("%s with %j costs $%d", (model, counts, cost) => {
  expect(pricedUsage(priceOf(model), tokens(counts)).costUsd).toBeCloseTo(cost, 10);
});

test("usage adds up, and one unknown price makes the sum unknown", () => {
  const counts = tokens({ uncached: 1e6, cacheRead: 5e6, output: 1e6 });
  const known = pricedUsage(priceOf("claude-sonnet-5-6"), counts);
  const twice = { inputTokens: 12e6, cachedTokens: 10e6, outputTokens: 2e6 };
  expect([known, known].reduce(addUsage, NO_USAGE)).toEqual({ ...twice, costUsd: 26 });
  expect(addUsage(known, pricedUsage(priceOf("claude-fable-5-2"), counts))).toEqual({ ...twice, costUsd: null });
});
