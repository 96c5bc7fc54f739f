import { expect, test } from "vitest";
import { SimulatedCache } from "../../eval/estimate.ts";
import { score } from "../../eval/score.ts";
import { smallRequest } from "./support.ts";

const [a, b, c, wrong] = ["a", "b", "c", "wrong"].map((text) => ({ text }));
const judged = (labels, rejected = [], isWorthwhile = true) => ({ labels, rejected, isWorthwhile });

test("precision counts findings, recall counts each label once, and unlabelled truth raises neither", () => {
  const findings = [judged([a]), judged([a, b, c]), judged([], [wrong]), judged([]), judged([], [], false)];
  expect(score(findings, 4)).toEqual({
    findings: 5,
    matching: 2,
    labelsMatched: 3,
    precision: 0.4,
    recall: 0.75,
    f1: expect.closeTo(12 / 23),
    rejected: 1,
    worthwhile: 1,
  });
});

test("a ratio with nothing to divide by is unknown, and no match is zero", () => {
  expect(score([], 3)).toMatchObject({ precision: null, recall: 0, f1: null });
  expect(score([judged([])], 0)).toMatchObject({ precision: 0, recall: null, f1: null });
  expect(score([judged([])], 3)).toMatchObject({ precision: 0, recall: 0, f1: 0 });
});

test("the simulated cache writes a prefix once, and misses when it changes or tools are forbidden", () => {
  const cache = new SimulatedCache();
  const first = cache.bill(smallRequest());
  expect(first).toMatchObject({ cacheRead: 0, uncached: 5 });
  expect(first.cacheWrite).toBeGreaterThan(1000);
  const second = cache.bill(smallRequest({ brief: "b".repeat(70) }));
  expect(second).toEqual({ cacheRead: first.cacheWrite, cacheWrite: 0, uncached: 20 });
  const history = [{ said: [], results: [{ id: "1", text: "r".repeat(350), isError: false }], note: "" }];
  expect(cache.bill(smallRequest({ history }))).toEqual({ cacheRead: first.cacheWrite, cacheWrite: 105, uncached: 0 });
  expect(cache.bill(smallRequest({ toolUse: "forbidden" })).cacheRead).toBe(0);
  expect(cache.bill(smallRequest({ system: "Another." })).cacheRead).toBe(0);
});
