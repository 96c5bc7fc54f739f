import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { beforeEach, expect, test } from "vitest";
import { createDiskStore } from "../../../src/adapters/stores/disk/store.ts";
import { makeFolder } from "../../support/git.ts";
import { storeContract } from "./contract.ts";

const HOUR = 3600;
let folders;
beforeEach(() => {
  const home = makeFolder();
  folders = { cacheFolder: join(home, "cache"), recordsFolder: join(home, "records") };
});
const open = (settings) => createDiskStore({ ...folders, ...settings }).open("team");
const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const filesIn = (folder) => pathsIn(folder).filter((path) => statSync(path).isFile());
const age = (folder, days) => {
  const then = Date.now() / 1000 - days * 24 * HOUR;
  for (const path of pathsIn(folder)) utimesSync(path, then, then);
};

storeContract(() => createDiskStore(folders));

test("only the user can read what is kept", async () => {
  await open().cache.putMany([["k", "v"]], HOUR);
  await open().records.create("k", "v", HOUR);
  const paths = Object.values(folders).flatMap((folder) => [folder, ...pathsIn(folder)]);
  expect(new Set(paths.map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600, 0o700]));
});

test("processes that write at once lose nothing, and one alone takes over each expired value", async () => {
  const contents = `
    import { createDiskStore } from "./src/adapters/stores/disk/store.ts";
    const { records } = createDiskStore(${JSON.stringify(folders)}).open("team");
    const me = process.argv[2];
    while ((await records.append("ready", me, me, 60), await records.list("ready")).length < 3);
    for (let n = 0; n < 30; n++) {
      if (await records.create("lock" + n, me, 60)) console.log(n);
      await records.append("list", me + n, me + n, 60);
      await records.append("list", "all" + n, "all" + n, 60);
    }`;
  const outfile = join(makeFolder(), "writer.mjs");
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, format: "esm", platform: "node", outfile });
  const numbers = [...Array(30).keys()];
  for (const n of numbers) await open().records.create(`lock${n}`, "expired", 0.001);
  const runs = await Promise.all([..."abc"].map((name) => promisify(execFile)(process.execPath, [outfile, name])));
  const won = runs.flatMap(({ stdout }) => stdout.split("\n").filter(Boolean).map(Number));
  expect(won.sort((a, b) => a - b)).toEqual(numbers);
  const all = ["a", "b", "c", "all"].flatMap((name) => numbers.map((n) => name + n));
  expect((await open().records.list("list")).sort()).toEqual(all.sort());
});

test("a full cache drops what was used least recently, and never a record", async () => {
  const maxCacheBytes = 400 * 1024;
  const { cache, records } = open({ maxCacheBytes });
  await records.create("review", "kept", HOUR);
  await cache.putMany(Object.entries({ used: "u", unused: "u" }), HOUR);
  for (let round = 0; round < 30; round++) {
    age(folders.cacheFolder, 0.001);
    await cache.getMany(["used"]);
    await cache.putMany(
      [...Array(5).keys()].map((n) => [`${round}:${n}`, "x".repeat(8000)]),
      HOUR,
    );
    expect(filesIn(folders.cacheFolder).reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThan(
      maxCacheBytes,
    );
  }
  const hits = await cache.getMany(["used", "29:0", ...[...Array(30).keys()].map((round) => `${round}:1`)]);
  expect(hits.slice(0, 2)).not.toContain(null);
  expect(hits).toContain(null);
  expect(await records.read("review")).toBe("kept");
});

test("what has expired leaves the disk within a day of use", async () => {
  const { cache, records } = open();
  await cache.putMany([["old", "bygone"]], 0.001);
  await records.create("old", "bygone", 0.001);
  await records.append("trail", "1", "kept", HOUR);
  await new Promise((resolve) => setTimeout(resolve, 5));
  for (const folder of Object.values(folders)) age(folder, 31);
  await cache.putMany([["new", "v"]], HOUR);
  await records.create("new", "v", HOUR);
  const texts = Object.values(folders).flatMap((folder) => filesIn(folder).map((path) => readFileSync(path, "utf8")));
  expect(texts.join()).not.toContain("bygone");
  expect(await records.list("trail")).toEqual(["kept"]);
});

test("a damaged cache entry is a miss, and a damaged record is an error", async () => {
  const { cache, records, failure } = open();
  await cache.putMany([["k", "v"]], HOUR);
  await records.create("k", "v", HOUR);
  for (const path of Object.values(folders).flatMap(filesIn)) writeFileSync(path, '{"cut');
  expect(await cache.getMany(["k"])).toEqual([null]);
  await expect(records.read("k")).rejects.toMatchObject({ code: "store_unavailable" });
  expect(failure()).toMatch(/damaged record/);
});

test("a folder that cannot be made is named, and the cache's alone costs no record", async () => {
  const blocked = join(makeFolder({ file: "" }), "file", "below");
  const withoutCache = open({ cacheFolder: blocked });
  await withoutCache.cache.putMany([["k", "v"]], HOUR);
  expect([await withoutCache.cache.getMany(["k"]), await withoutCache.records.create("k", "v", HOUR)]).toEqual([
    [null],
    true,
  ]);
  const store = createDiskStore({ ...folders, recordsFolder: blocked });
  await expect(store.open("team").records.create("k", "v", HOUR)).rejects.toMatchObject({ status: 503 });
  expect(await store.health()).toMatchObject({ status: "down", detail: expect.stringContaining(blocked) });
});
