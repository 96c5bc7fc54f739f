import { describe, expect, test, vi } from "vitest";
import { connect } from "../../../src/adapters/connect.ts";
import { createMemoryStore } from "../../../src/adapters/stores/memory.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { readSettings } from "../../../src/service/settings.ts";
import { storeContract } from "./contract.ts";

const MEGABYTE = 1024 * 1024;
const numbers = (length) => Array.from({ length }, (_, index) => `${index}`);

describe("the memory store", () => {
  const store = createMemoryStore();
  storeContract(() => store);

  test("says that it is not durable", async () => {
    expect(store.durable).toBe(false);
    expect(await store.health()).toMatchObject({ kind: "memory", status: "ok", durable: false });
  });

  test.each([
    ["x", 23],
    ["語", 11],
  ])("a cache full of %s keeps its newest 24 MB and evicts no record", async (character, kept) => {
    const { cache, records } = createMemoryStore().open("team");
    await records.create("review", "report", 60);
    await cache.putMany(
      numbers(40).map((key) => [key, character.repeat(MEGABYTE)]),
      60,
    );
    const present = (await cache.getMany(numbers(40))).map(Boolean);
    expect(present).toEqual(numbers(40).map((index) => index >= 40 - kept));
    expect(await records.read("review")).toBe("report");
  });

  test("when the records are full, the oldest goes together with its list", async () => {
    const { records } = createMemoryStore().open("team");
    for (const key of numbers(8)) {
      await records.create(key, "x".repeat(MEGABYTE), 60);
      await records.append(key, "id", "entry", 60);
    }
    expect([await records.read("0"), await records.list("0"), await records.list("1")]).toEqual([null, [], ["entry"]]);
  });

  test("a team's reviews evict neither another's records nor its own decisions", async () => {
    const own = createMemoryStore();
    const [busy, quiet] = [own.open("busy").records, own.open("quiet").records];
    await quiet.create("review:1", "report", 60);
    for (const records of [busy, quiet]) await records.append("audit:change:a", "id", "cleared", 60);
    for (const key of numbers(20)) await busy.create(`review:${key}`, "x".repeat(MEGABYTE), 60);
    expect([await busy.read("review:0"), await quiet.read("review:1")]).toEqual([null, "report"]);
    for (const records of [busy, quiet]) expect(await records.list("audit:change:a")).toEqual(["cleared"]);
  });

  test("a decision that finds no room is refused, and evicts none", async () => {
    const { records } = createMemoryStore().open("team");
    const decide = (key) => records.append(`audit:${key}`, "id", "x".repeat(MEGABYTE), 60);
    for (const key of numbers(7)) await decide(key);
    await expect(decide("more")).rejects.toMatchObject({ code: "store_full", status: 503 });
    expect(await records.list("audit:0")).toHaveLength(1);
  });

  test("the cache gives way to a large review", async () => {
    const { store: own, admission } = connect(readSettings({}), diskAssets);
    const { cache } = own.open("team");
    await cache.putMany(
      numbers(20).map((key) => [key, "x".repeat(MEGABYTE)]),
      60,
    );
    (await admission.enter(56 * MEGABYTE, 0, new AbortController().signal)).release();
    expect((await cache.getMany(numbers(20))).filter(Boolean)).toHaveLength(7);
  });

  test("starts no timer", async () => {
    const { cache } = createMemoryStore().open("team");
    const timers = vi.spyOn(globalThis, "setTimeout");
    const work = [cache.putMany([["a", "1"]], 60), cache.getMany(["a"])];
    const started = timers.mock.calls.length;
    timers.mockRestore();
    expect([started, await work[1]]).toEqual([0, ["1"]]);
  });
});
