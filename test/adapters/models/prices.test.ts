import { expect, test } from "vitest";
import { priceOf } from "../../../src/adapters/models/prices.ts";
import { addUsage, NO_USAGE, pricedUsage } from "../../../src/engine/model-review/usage.ts";

const tokens = (counts) => ({ uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0, ...counts });
const EACH = { uncached: 1e6, cacheWrite: 1e6, cacheRead: 1e6, output: 1e6 };

test.each([
  ["claude-sonnet-5-6", EACH, 14.6],
  ["claude-sonnet-5-6-20261101", EACH, 14.6],
  ["claude-opus-5-6", { cacheRead: 1e6, output: 1e6 }, 20.2],
  ["anthropic/claude-sonnet-5.6", EACH, 14.6],
  ["openai/gpt-5.2-2025-12-11", EACH, 17.675],
  ["claude-fable-5-1", { cacheRead: 1e6 }, 0.25],
  ["claude-haiku-5-5", { uncached: 100_000, output: 1000 }, 0.0105],
  ["claude-haiku-5-5", { uncached: 100_000, cacheRead: 100_000, output: 1000 }, 0.0575],
  ["claude-fable-5-2", { uncached: 1e6, cacheWrite: 1e6, output: 1e6 }, 72.5],
])("%s with %j costs $%d", (model, counts, cost) => {
  expect(pricedUsage(priceOf(model), tokens(counts)).costUsd).toBeCloseTo(cost, 10);
});

test("usage adds up", () => {
  const one = pricedUsage(priceOf("claude-sonnet-5-6"), tokens({ uncached: 1e6, cacheRead: 5e6, output: 1e6 }));
  const twice = { inputTokens: 12e6, cachedTokens: 10e6, outputTokens: 2e6, costUsd: 25 };
  expect([one, one].reduce(addUsage, NO_USAGE)).toEqual(twice);
});
