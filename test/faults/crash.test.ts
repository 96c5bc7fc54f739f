import { expect, onTestFinished, test, vi } from "vitest";
import { callerOf } from "../service/support.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { newFile } from "../support/diffs.ts";
import { PAGE } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { eventsOf } from "../support/service.ts";

const FAULTY_FILES = 40;
const DIFF = Array.from({ length: FAULTY_FILES }, (_, at) =>
  newFile(`src/r${at}.js`, `db.query("SELECT id FROM t${at} WHERE a = " + req.query.a);`),
).join("");

async function ageJournal(redis, id) {
  const [key] = await redis.command("KEYS", `*:list:*review:${id}`);
  const page = JSON.parse(await redis.command("LINDEX", key, -1));
  await redis.command("LSET", key, -1, JSON.stringify({ ...page, at: page.at - 61_000 }));
}

describeWith("redis-server", "a service that is killed", () => {
  test("loses nothing that it had acknowledged", { timeout: 120_000 }, async () => {
    const [redis, anthropic] = await Promise.all([startRedis(), startAnthropic(() => ({ hang: true }))]);
    const settings = {
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      ANTHROPIC_BASE_URL: anthropic.url,
      ANTHROPIC_API_KEY: anthropic.apiKey,
    };
    let server;
    onTestFinished(() => Promise.all([server?.stop(), redis.stop(), anthropic.stop()]));
    server = await startServer("deno", settings, { isOwnGroup: true });
    const request = (path, init) => fetch(server.url + path, init);
    const call = callerOf(request);
    const post = async (body, query, headers) =>
      (await request(`/v1/reviews?format=json&${query}`, { method: "POST", body, headers })).json();

    const stored = await post(DIFF, "model=off&change_id=shop/crash");
    const running = await post(PAGE, "", { prefer: "respond-async" });
    await vi.waitUntil(() => anthropic.open > 0, { timeout: 30_000 });
    const waiting = stored.findings.map(({ id }) => id);
    expect([stored.stored, waiting.length]).toEqual(["durable", FAULTY_FILES]);

    const acknowledged = [];
    let crashed;
    const clearInTurn = async () => {
      for (let id = waiting.shift(); id && !crashed; id = waiting.shift()) {
        const answer = await call(`${stored.id}/findings/${id}/clear`, {
          rationale: `${id} is checked by its caller.`,
        });
        if (answer.http === 200) acknowledged.push(answer.entry);
        if (acknowledged.length === 10) crashed ??= server.crash();
      }
    };
    const senders = await Promise.allSettled(Array.from({ length: 8 }, clearInTurn));
    await crashed;
    expect(senders.map(({ status }) => status)).toContain("rejected");
    await server.stop();
    server = await startServer("deno", settings);

    const { entries } = await call(`${stored.id}/audit`);
    expect(entries).toEqual(expect.arrayContaining(acknowledged));
    const cleared = entries.map(({ finding }) => finding.fingerprint).sort();
    const { findings, overall } = await call(`${stored.id}?format=json`);
    expect(findings.map(({ cleared: _, ...finding }) => finding)).toEqual(stored.findings);
    expect(findings.flatMap((one) => (one.cleared ? one.fingerprint : [])).sort()).toEqual(cleared);
    expect(overall.gate).toBe("shut");

    expect((await call(running.id)).http).toBe(202);
    await ageJournal(redis, running.id);
    expect((await call(running.id)).code).toBe("review_died");
    expect(await call(`${running.id}/gate`)).toMatchObject({ http: 422, status: "failed" });
    expect((await eventsOf(await request(`/v1/reviews/${running.id}/events`))).at(-1).data.code).toBe("review_died");
  });
});
