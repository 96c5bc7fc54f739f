import { expect, test } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { FAKE_TOKEN, HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { claim, PAGE, script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { serviceWith } from "../support/service.ts";
import { DROP } from "../support/shop.ts";
import { callerOf, withGitHub } from "./support.ts";

const WHY = { rationale: "Only staff reach it." };
const open = (settings) => {
  const service = serviceWith(settings);
  return { ...service, call: callerOf(service.request) };
};

test("clearing opens the gate, stays visible, and is on the trail under the key's name", async () => {
  const { review, call, request } = open({ API_KEYS: "shop/release=k1,other/x=k2" });
  const key = { authorization: "Bearer k1" };
  const { id, findings } = await review(INJECTION, "", key);
  expect(await call(`${id}/gate`, null, key)).toMatchObject({ http: 422, gate: "shut", open_findings: [{ id: "S1" }] });
  for (const [path, body] of [["gate"], ["audit"], ["events"], ["publish", {}], ["findings/S1/clear", WHY]]) {
    expect((await call(`${id}/${path}`, body, { authorization: "Bearer k2" })).code).toBe("review_not_found");
    expect((await call(`${id}/${path}`, body)).http).toBe(401);
  }
  const body = { rationale: `Not ${FAKE_TOKEN} <b>`, by: "on call" };
  expect(await call(`${id}/findings/${findings[0].fingerprint}/clear`, body, key)).toMatchObject({
    http: 200,
    gate: "open",
    durable: false,
  });
  expect((await call(`${id}/gate`, null, key)).http).toBe(200);
  expect((await call(`${id}/audit`, null, key)).entries).toMatchObject([
    {
      version: 1,
      action: "clear",
      key: "release",
      by: "on call",
      rationale: "Not [masked] <b>",
      finding: { rule: "sql-injection" },
    },
  ]);
  expect(await call(`${id}?format=json`, null, key)).toMatchObject({
    overall: { decision: "APPROVE", gate: "open" },
    findings: [{ cleared: { by: "on call" } }],
    triage: [{ disposition: "already-addressed" }],
    actions: [],
  });
  expect(await (await request(`/v1/reviews/${id}`, { headers: key })).text()).toMatch(
    /## Decided\n\n- S1 .* was cleared by `on call`.*\\<b\\>/,
  );
});

test.each([
  ["S1/clear", { rationale: " " }, "400 invalid_field"],
  ["S1/clear", { by: "x" }, "400 invalid_field"],
  ["S9/clear", WHY, "404 finding_not_found"],
  ["incomplete/clear", WHY, "400 already_complete"],
  ["S1/acknowledge", { answer: "yes" }, "400 not_extra_large"],
  ["S1/acknowledge", { answer: "no" }, "400 invalid_field"],
])("%s with %j is refused, and leaves no entry", async (path, body, refusal) => {
  const { review, call } = open();
  const { id } = await review(INJECTION);
  const { http, code } = await call(`${id}/findings/${path}`, body);
  expect([`${http} ${code}`, (await call(`${id}/audit`)).entries]).toEqual([refusal, []]);
});

test("a decision carries over under its change_id alone, and outlasts the deletion of its review", async () => {
  const { review, post, call, request } = open();
  const { id } = await review(INJECTION, "change_id=feature");
  await call(`${id}/findings/S1/clear`, WHY);
  await request(`/v1/reviews/${id}`, { method: "DELETE" });
  const moved = INJECTION.replace("@@ -0,0 +1,4 @@\n", "@@ -0,0 +1,5 @@\n+// Orders.\n") + HARMLESS;
  const statuses = await Promise.all(
    ["change_id=feature", "change_id=other", ""].map((query) => post(moved, `fail_on=gate&${query}`)),
  );
  expect(statuses.map(({ status }) => status)).toEqual([200, 422, 422]);
});

test("dismissing a doubt does not dismiss the proof that a later push brings", async () => {
  const { review, call } = open();
  const diff = (value) =>
    newFile(
      "a.ts",
      `export function find(req) {\n  const name = ${value};\n  return db.query("SELECT id FROM t WHERE n = " + name);\n}`,
    );
  const first = await review(diff("lookUp()"), "change_id=c");
  await call(`${first.id}/findings/S1/clear`, WHY);
  const second = await review(diff("req.query.name"), "change_id=c");
  expect([first, second].map(({ findings: [{ severity, fingerprint }] }) => [severity, fingerprint])).toEqual([
    ["High", first.findings[0].fingerprint],
    ["Critical", first.findings[0].fingerprint],
  ]);
  expect(second.overall.gate).toBe("shut");
});

test("accepted gaps open the gate, and still give no APPROVE", async () => {
  const { review, call } = open();
  const { id } = await review(`${HARMLESS}Only in new: a.js\n`);
  expect(await call(`${id}/gate`)).toMatchObject({ http: 422, gaps: [expect.stringContaining("a.js")] });
  await call(`${id}/findings/incomplete/clear`, WHY);
  expect((await call(`${id}?format=json`)).overall).toMatchObject({
    gate: "open",
    complete: false,
    verdict: "COMMENT",
  });
});

test("an XL effort is acknowledged, and a model's finding stays cleared whichever specialist raises it", async ({
  onTestFinished,
}) => {
  const api = await startAnthropic(script({ correctness: [claim({ effort: "XL", severity: "Critical" })] }));
  onTestFinished(() => api.stop());
  const { review, call } = open({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
  const { id } = await review(PAGE, "change_id=c");
  expect((await call(`${id}/gate`)).unacknowledged).toEqual(["L1"]);
  expect(await call(`${id}/findings/L1/acknowledge`, { answer: "defer" })).toMatchObject({
    gate: "shut",
    unacknowledged: [],
  });
  await call(`${id}/findings/L1/clear`, WHY);
  api.respondWith(script({ risk: [claim({ severity: "Critical" })] }));
  const again = await review({ diff: PAGE, title: "Again" }, "change_id=c");
  expect(again.findings).toMatchObject([{ id: "R1", cleared: WHY, acknowledged: { answer: "defer" } }]);
});

describeWith("redis-server", "with Redis", () => {
  const rig = withGitHub();
  async function withRedis(onTestFinished) {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    return { redis, settings: { UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token } };
  }

  test("a decision outlasts a rerun, a push and a rebase, and two at once lose no entry", async ({
    onTestFinished,
  }) => {
    const { settings } = await withRedis(onTestFinished);
    const pull = rig.repo.openPull({ edits: DROP });
    const { id } = await rig.serviceWith(settings).review({ pr: pull.ref });
    const rationales = Array.from({ length: 12 }, (_, at) => `Reason ${at}`);
    await Promise.all(
      rationales.map((rationale) => rig.serviceWith(settings).call(`${id}/findings/R1/clear`, { rationale })),
    );
    pull.push({ "migrations/002_drop.sql": `-- Tidy up.\n${DROP["migrations/002_drop.sql"]}` });
    rig.repo.commit({ "README.md": "# The shop\n" });
    pull.rebase();
    const later = await rig.serviceWith(settings).review({ pr: pull.url });
    expect(later).toMatchObject({ overall: { gate: "open" }, findings: [{ label: "BLOCKED", line: 2 }] });
    const { entries } = await rig.serviceWith(settings).call(`${later.id}/audit`);
    expect(entries.map(({ rationale }) => rationale).sort()).toEqual(rationales.sort());
  });

  test.for(["down", "hang", "nonsense"])(
    "when it is %s, no write passes for a success",
    async (fault, { onTestFinished }) => {
      const { redis, settings } = await withRedis(onTestFinished);
      const service = rig.serviceWith(settings);
      const pull = rig.repo.openPull({ edits: DROP });
      const { id } = await service.review({ pr: pull.ref });
      redis.fail(fault);
      for (const [path, body] of [["findings/R1/clear", WHY], ["publish", { confirm: true }], ["gate"]])
        expect((await service.call(`${id}/${path}`, body)).http).toBe(503);
      expect((await service.post({ pr: pull.ref }, "", { prefer: "respond-async" })).status).toBe(503);
      expect((await service.review({ pr: pull.ref })).gaps.at(-1)).toContain("cleared earlier show as open");
      expect(rig.writes()).toEqual([]);
    },
  );
});
