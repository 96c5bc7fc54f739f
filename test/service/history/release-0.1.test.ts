import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { FORMAT_NAMES } from "../../../src/contract/vocabulary.ts";
import { connect, createApp, createDiskStore, diskAssets, readSettings } from "../../../src/entry/index.ts";
import { INJECTION } from "../../support/diffs.ts";
import { describeWith } from "../../support/programs.ts";
import { startRedis } from "../../support/redis.ts";
import { eventsOf } from "../../support/service.ts";
import { callerOf } from "../support.ts";
// Written by 33687b7. Never regenerate them: a new format gets new files.
import onDisk from "./release-0.1/disk.json";
import inRedis from "./release-0.1/redis.json";

const GAP = expect.stringContaining("a/notes.txt");

/** The stored review has one injection, which was cleared, and one unfinished gap, which was accepted. */
async function expectWhole(backend, id, { report }) {
  const app = createApp(diskAssets, { connect: () => backend });
  const call = callerOf(async (path, init) => app.request(path, init));
  const { overall, findings, actions, triage, ...undecided } = report;

  const opened = await call(`${id}?format=json`);
  expect(opened).toMatchObject({ ...undecided, findings, overall: { gate: "open", complete: false } });
  expect(opened.findings[0].cleared).toMatchObject({ by: "ci", rationale: "Staff only." });
  expect(opened.gaps_accepted).toMatchObject({ by: "ci", rationale: "Only notes." });
  expect(opened.gap_details.map(({ text }) => text)).toEqual(report.gaps);
  expect(opened.gap_details.filter(({ unfinished }) => unfinished)).toMatchObject([{ code: "other", text: GAP }]);
  expect(await call(`${id}/gate`)).toMatchObject({ http: 200, open_findings: [], gaps: [] });
  expect((await call(`${id}/audit`)).entries).toMatchObject([
    { action: "clear", finding: { rule: "sql-injection" } },
    { action: "accept-gaps", gaps: [GAP] },
  ]);
  const events = (await eventsOf(await app.request(`/v1/reviews/${id}/events`))).map(({ event }) => event);
  expect([...new Set(events)].sort()).toEqual(["finding", "phase", "progress", "report", "specialist"]);
  for (const format of FORMAT_NAMES)
    expect((await app.request(`/v1/reviews/${id}?format=${format}`)).status, format).toBe(200);

  const again = await app.request("/v1/reviews?change_id=shop/orders&fail_on=gate", {
    method: "POST",
    body: INJECTION,
  });
  const other = await app.request("/v1/reviews?change_id=shop/orders&fail_on=gate", {
    method: "POST",
    body: INJECTION.replace("req.query.status", "req.body.status"),
  });
  expect([again.status, other.status]).toEqual([200, 422]);
}

test("what release 0.1 stored on disk opens whole", async () => {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-"));
  // Records on disk carry the time at which they expire.
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(onDisk.writtenAt) });
  onTestFinished(() => {
    vi.useRealTimers();
    rmSync(folder, { recursive: true });
  });
  for (const [path, text] of Object.entries(onDisk.files)) {
    mkdirSync(dirname(join(folder, "records", path)), { recursive: true });
    writeFileSync(join(folder, "records", path), text);
  }
  const store = createDiskStore({ cacheFolder: join(folder, "cache"), recordsFolder: join(folder, "records") });
  const [, value] = Object.entries(onDisk.files).find(([path]) => path.endsWith("value.0"));
  const backend = { ...connect(readSettings({ ALLOW_ANONYMOUS: "true" }), diskAssets), store };
  await expectWhole(backend, onDisk.id, JSON.parse(JSON.parse(value).text));
});

describeWith("redis-server", "with Redis", () => {
  test("what release 0.1 stored opens whole", async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    for (const command of inRedis.commands) await redis.command(...command);
    const settings = {
      ALLOW_ANONYMOUS: "true",
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
    };
    const [, , value] = inRedis.commands.find(([name]) => name === "SET");
    await expectWhole(connect(readSettings(settings), diskAssets), inRedis.id, JSON.parse(value));
  });
});
