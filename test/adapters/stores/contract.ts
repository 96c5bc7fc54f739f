import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";

const HOUR = 3600;
const AWKWARD = ["1234567", "null", "true", "OK", "", '{"a": 1}', '"quoted"', "\ufeffnaïve 日本語 🎉", "a\r\nb\0\\n"];

/** What every store promises. */
export function storeContract(getStore) {
  const open = (team = crypto.randomUUID()) => getStore().open(team);

  test("the cache answers in order, with null for a miss", async () => {
    const { cache, failure } = open();
    await cache.putMany(Object.entries({ a: "1", b: "2" }), HOUR);
    expect(await cache.getMany(["x", "b", "y", "a", "b", "z"])).toEqual([null, "2", null, "1", "2", null]);
    expect(await cache.getMany([])).toEqual([]);
    expect(failure()).toBeNull();
  });

  test.each(AWKWARD)("%j comes back as stored", async (text) => {
    const { cache, records } = open();
    await cache.putMany([[text, text]], HOUR);
    await records.create(text, text, HOUR);
    await records.append(text, text, text, HOUR);
    expect([await cache.getMany([text]), await records.read(text), await records.list(text)]).toEqual([
      [text],
      text,
      [text],
    ]);
  });

  test("the cache holds the facts of 3,000 files", async () => {
    const { cache } = open();
    const entries = Array.from({ length: 3000 }, (_, index) => [`facts:${index}`, `${index}`.padEnd(7000, "x")]);
    await cache.putMany(entries, HOUR);
    const values = await cache.getMany(entries.map(([key]) => key));
    expect(entries.filter(([, value], index) => values[index] !== value).length).toBe(0);
  });

  test("create keeps the first value, and is safe to repeat", async () => {
    const { records } = open();
    expect(await records.read("r")).toBeNull();
    expect(await records.create("r", "first", HOUR)).toBe(true);
    expect(await records.create("r", "first", HOUR)).toBe(true);
    expect(await records.create("r", "second", HOUR)).toBe(false);
    expect(await records.read("r")).toBe("first");
  });

  test("repeating a create renews its expiry, and another value's does not", async () => {
    const { records } = open(crypto.randomUUID());
    await records.create("renewed", "mine", HOUR);
    await records.create("kept", "mine", HOUR);
    await records.create("renewed", "mine", 0.02);
    await records.create("kept", "theirs", 0.02);
    await vi.waitFor(async () => expect(await records.read("renewed")).toBeNull());
    expect(await records.read("kept")).toBe("mine");
  });

  test("of concurrent creates exactly one wins", async () => {
    const team = crypto.randomUUID();
    const values = Array.from({ length: 20 }, (_, index) => `value ${index}`);
    const won = await Promise.all(values.map((value) => open(team).records.create("r", value, HOUR)));
    expect(values.filter((_, index) => won[index])).toEqual([await open(team).records.read("r")]);
  });

  test("append keeps order, and goes by the entry's id rather than its text", async () => {
    const { records } = open();
    for (const [id, text] of ["zA", "aB", "zC", "mA"]) await records.append("r", id, text, HOUR);
    expect(await records.list("r")).toEqual(["A", "B", "A"]);
  });

  test("a list's tail is read by position, and keys are asked after without reading them", async () => {
    const { records } = open();
    for (const text of "ABCDE") await records.append("l", text, text, HOUR);
    await records.create("v", "1", HOUR);
    const parts = [
      ["l", 2],
      ["l", 2, 3],
      ["l", 9, 1],
      ["l", 2, 99],
      ["l", 2, 0],
      ["none", 2],
    ];
    const read = await Promise.all(parts.map((part) => records.tail(...part)));
    expect(read.map(({ start, entries }) => start + entries.join(""))).toEqual(["3DE", "1BC", "0A", "3DE", "0", "0"]);
    expect([await records.holds(["l", "none", "v"]), await records.holds([])]).toEqual([[true, false, true], []]);
  });

  test("concurrent appends lose nothing and repeat nothing", async () => {
    const team = crypto.randomUUID();
    const ids = [..."abcdefghij"];
    await Promise.all([...ids, ...ids, ...ids].map((id) => open(team).records.append("r", id, id, HOUR)));
    expect((await open(team).records.list("r")).sort()).toEqual(ids);
  });

  test("delete forgets the value, the list and the entry ids, but not the cache", async () => {
    const { cache, records } = open();
    await cache.putMany([["r", "cached"]], HOUR);
    await records.create("r", "value", HOUR);
    await records.append("r", "id", "old", HOUR);
    expect([await records.delete("r"), await records.delete("r")]).toEqual([true, false]);
    expect([await records.read("r"), await records.list("r"), await cache.getMany(["r"])]).toEqual([
      null,
      [],
      ["cached"],
    ]);
    await records.append("r", "id", "new", HOUR);
    expect(await records.list("r")).toEqual(["new"]);
    expect(await records.delete("r")).toBe(true);
  });

  test("everything expires, each part by its own time", async () => {
    const { cache, records } = open();
    await cache.putMany([["r", "cached"]], 0.02);
    await records.create("r", "value", 0.02);
    await records.append("r", "id", "entry", 0.02);
    await records.create("kept", "value", HOUR);
    await records.append("kept", "id", "entry", 0.02);
    await sleep(60);
    expect([await cache.getMany(["r"]), await records.read("r"), await records.delete("r")]).toEqual([
      [null],
      null,
      false,
    ]);
    expect([await records.read("kept"), await records.list("kept")]).toEqual(["value", []]);
  });

  test("no team sees another's data, however team and key are spelled", async () => {
    const piece = fc.constantFrom("a", ":", '"', '":', "\\", "*", "\ud800", "\ufffd", "record");
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 5 }), async (pieces) => {
        const run = crypto.randomUUID();
        const splits = [...pieces.keys(), pieces.length].map((at) => ({
          session: open([run, ...pieces.slice(0, at)].join(":")),
          key: [...pieces.slice(at), "k"].join(":"),
          own: `${at}`,
        }));
        for (const { session, key, own } of splits) {
          await session.cache.putMany([[key, own]], HOUR);
          await session.records.create(key, own, HOUR);
          await session.records.append(key, "id", own, HOUR);
          expect(await open(`${run}-other`).records.delete(key)).toBe(false);
        }
        for (const { session, key, own } of splits) {
          const seen = [
            await session.cache.getMany([key]),
            await session.records.read(key),
            await session.records.list(key),
          ];
          expect(seen).toEqual([[own], own, [own]]);
        }
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test("a record that is too large is refused, and harms nothing else", async () => {
    const { cache, records, failure } = open();
    const huge = "x".repeat(25 * 1024 * 1024);
    await records.append("r", "1", "kept", HOUR);
    await expect(records.create("r", huge, HOUR)).rejects.toMatchObject({ code: "record_too_large", status: 503 });
    await expect(records.append("r", "2", huge, HOUR)).rejects.toMatchObject({ code: "record_too_large", status: 503 });
    await cache.putMany(Object.entries({ huge, small: "s" }), HOUR);
    expect([await records.list("r"), await cache.getMany(["huge", "small"])]).toEqual([["kept"], [null, "s"]]);
    expect(failure()).toBeNull();
  });
}
