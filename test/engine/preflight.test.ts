import { createHash } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { extractFacts } from "../../src/code/graph/facts/extract.ts";
import { FACTS_VERSION } from "../../src/code/graph/facts/facts.ts";
import { stopClock } from "../support/clock.ts";
import { hunk, INJECTION } from "../support/diffs.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { tarGz, upload } from "../support/repository.ts";
import { eventsOf, post, review, serviceWith } from "../support/service.ts";
import { parse } from "../support/syntax.ts";

const OLD = {
  "src/a.py": "def parse(text):\n    return text\n",
  "src/b.py": "from a import parse\n\nparse('x')\n",
  "src/c.py": "def other():\n    return 'a literal that facts must not hold'\n",
};
const NEW = { ...OLD, "src/a.py": OLD["src/a.py"].replace("parse", "read") };
const RENAME = hunk("src/a.py", "-def parse(text):\n+def read(text):\n     return text");
const BROKEN = [{ rule: "broken-caller", severity: "Critical", origin: "graph", line: 1 }];

test.each([
  ["the new side", NEW, ""],
  ["the old side", OLD, ""],
  ["a top folder", NEW, "shop-1a2b3c/"],
])("an archive of %s blocks a rename that leaves a caller behind", async (_name, files, folder) => {
  const archive = await tarGz(files, folder);
  expect((await review(upload({ diff: RENAME, archive }))).findings).toMatchObject(BROKEN);
  expect((await review(upload({ archive, model: "off", diff: RENAME }))).findings).toMatchObject(BROKEN);
});

test("a damaged archive is refused by name", async () => {
  const archive = await tarGz(NEW);
  const response = await post(upload({ diff: RENAME, archive: archive.subarray(0, archive.length - 30) }));
  expect(await response.json()).toMatchObject({ status: 400, code: "damaged_archive" });
});

test("graph=skip, and graph=build with no repository, say what is missing", async () => {
  expect(await review({ diff: RENAME, files: NEW }, "graph=skip")).toMatchObject({
    mode: "degraded-no-graph",
    findings: [],
    overall: { complete: true },
  });
  expect(await review(RENAME, "graph=build")).toMatchObject({
    mode: "degraded-no-graph",
    overall: { complete: false },
  });
});

test("a graph that runs out of time leaves a review all the same", async () => {
  stopClock();
  const slow = { ...NEW, "src/big.py": "x = 1\n".repeat(20_000) };
  const report = await review({ diff: INJECTION, files: slow }, "deadline_ms=60");
  expect(report).toMatchObject({
    mode: "degraded-no-graph",
    graph: { scope: "none" },
    findings: [{ rule: "sql-injection" }],
    overall: { complete: false },
  });
  expect(report.gaps[0]).toContain("the code graph ran out of time");
});

test("from 1,500 source files the graph is focused, gives the same callers, and estimates the whole", async () => {
  const filler = Object.fromEntries(
    Array.from({ length: 1500 }, (_, at) => [`lib/m${at}.py`, `def f${at}():\n    pass\n`]),
  );
  const body = { diff: RENAME, files: { ...NEW, ...filler } };
  const events = await eventsOf(await post(body, "", { accept: "text/event-stream" }));
  const focused = events.at(-1).data.report;
  const whole = await review(body, "graph=build");
  expect([focused.graph, whole.graph]).toMatchObject([
    { scope: "focused", files: 2 },
    { scope: "whole", files: 1503 },
  ]);
  expect(focused.impact).toEqual(whole.impact);
  expect(focused.findings).toMatchObject(BROKEN);
  expect(events.find(({ event }) => event === "progress").data.message).toMatch(
    /whole one would take about \d+ s for 1,503 source files/,
  );
  expect((await review(body)).graph.scope).toBe("focused");
});

test("facts change only with their version", async () => {
  const source = await parse(
    "a.ts",
    'import { b } from "./b";\nexport class A extends B {\n  run(c: C, ...rest) {\n    return b(c.go(), this.d);\n  }\n}\n',
  );
  const digest = createHash("sha1")
    .update(JSON.stringify(extractFacts(source)))
    .digest("hex")
    .slice(0, 12);
  // If this fails, raise FACTS_VERSION and then update the digest: cached facts of the old kind must become misses.
  expect([FACTS_VERSION, digest]).toMatchInlineSnapshot(`
    [
      13,
      "3ffa31736c05",
    ]
  `);
});

describeWith("redis-server", "the cache of facts", () => {
  let redis;
  const connect = () =>
    serviceWith({
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      API_KEYS: "web/a=one,api/a=two",
    });
  const ask = (files, key = "one") => connect().review({ diff: RENAME, files }, "", { authorization: `Bearer ${key}` });
  const factKeys = async () => (await redis.command("KEYS", "*")).filter((key) => key.includes("facts:"));
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  test("a second review parses only what changed, for that team alone, with the same result", async () => {
    const cold = await ask(NEW);
    const warm = await ask({ ...NEW, "src/c.py": "def another():\n    pass\n" });
    expect([cold.graph, warm.graph, (await ask(NEW, "two")).graph]).toMatchObject([
      { parsed: 3, cached: 0 },
      { parsed: 1, cached: 2 },
      { parsed: 3, cached: 0 },
    ]);
    expect([warm.findings, warm.impact]).toEqual([cold.findings, cold.impact]);
  });

  test("entries expire and hold no source text", async () => {
    await ask(NEW);
    const keys = await factKeys();
    expect(keys.length).toBeGreaterThan(3);
    for (const key of keys) {
      expect(await redis.command("TTL", key)).toBeGreaterThan(0);
      expect(await redis.command("GET", key)).not.toContain("a literal");
    }
  });

  test.each([
    ["altered", (entry) => entry.replace('"line":', '"line":1')],
    ["cut off", (entry) => entry.slice(0, 40)],
    ["of another shape", () => '{"version":0}'],
  ])("an entry that is %s is a miss", async (_name, damage) => {
    const cold = await ask(NEW);
    for (const key of await factKeys()) await redis.command("SET", key, damage(await redis.command("GET", key)));
    expect(await ask(NEW)).toMatchObject({ graph: { parsed: 3, cached: 0 }, findings: cold.findings });
  });
});
