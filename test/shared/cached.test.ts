import { expect, test, vi } from "vitest";
import { z } from "zod";
import { createMemoryStore } from "../../src/adapters/stores/memory.ts";
import { cachedByContent } from "../../src/shared/cached.ts";

const LENGTHS = { kind: "length", version: 1, schema: z.number().nullable() };
const setUp = () => ({ cache: createMemoryStore().open("team").cache, compile: vi.fn((text) => text.length || null) });

test("compiles each new text once, with one look-up for the batch", async () => {
  const { cache, compile } = setUp();
  const lookUps = vi.spyOn(cache, "getMany");
  expect(await cachedByContent(cache, LENGTHS, ["a", "", "a"], compile)).toEqual([1, null, 1]);
  expect(await cachedByContent(cache, LENGTHS, ["ccc", "", "a"], compile)).toEqual([3, null, 1]);
  expect(compile.mock.calls).toEqual([["a"], [""], ["ccc"]]);
  expect(lookUps).toHaveBeenCalledTimes(2);
});

test.each([{ version: 2 }, { kind: "other" }])("%j does not see the entry", async (change) => {
  const { cache, compile } = setUp();
  await cachedByContent(cache, LENGTHS, ["a"], compile);
  expect(await cachedByContent(cache, { ...LENGTHS, ...change }, ["a"], () => 7)).toEqual([7]);
});

test.each(["{broken", '"wrong type"', ""])("the damaged entry %j is a miss, and is repaired", async (damage) => {
  const { cache, compile } = setUp();
  const writes = vi.spyOn(cache, "putMany");
  await cachedByContent(cache, LENGTHS, ["a"], compile);
  const [[key]] = writes.mock.calls[0][0];
  await cache.putMany([[key, damage]], 60);
  expect(await cachedByContent(cache, LENGTHS, ["a"], compile)).toEqual([1]);
  expect(await cache.getMany([key])).toEqual(["1"]);
});
