import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { INJECTION } from "../support/diffs.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { serviceWith } from "../support/service.ts";

const IDLE_MS = 5000;

/** Deno Deploy's front, which stops the instance as soon as it may when no request comes. */
async function startFront(server) {
  let timer;
  const front = createServer((incoming, outgoing) => {
    clearTimeout(timer);
    timer = setTimeout(server.stop, IDLE_MS);
    const { method, headers } = incoming;
    const passed = request(server.url + incoming.url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    clearTimeout(timer);
    front.close().closeAllConnections();
  });
  return `http://127.0.0.1:${front.address().port}`;
}

describeWith("redis-server", "on Deno Deploy", () => {
  test("a job keeps its instance awake, and one that is evicted says so at once", { timeout: 90_000 }, async () => {
    const slow = () => ({ json: { findings: [] }, delayMs: IDLE_MS + 1000 });
    const [redis, api] = await Promise.all([
      startRedis(),
      startAnthropic(() => (api.requests.length === 1 ? slow() : { json: { findings: [] } })),
    ]);
    const store = { UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token };
    const model = { ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url };
    const server = await startServer("deno", { ...store, ...model, DENO_DEPLOY: "1" });
    onTestFinished(() => Promise.all([server.stop(), redis.stop(), api.stop()]));
    const url = await startFront(server);
    const start = async (title) => {
      const init = {
        method: "POST",
        body: JSON.stringify({ diff: INJECTION, title }),
        headers: { prefer: "respond-async" },
      };
      return (await (await fetch(`${url}/v1/reviews?depth=quick`, init)).json()).id;
    };
    // Asking the instance itself would keep it awake.
    const { request: elsewhere } = serviceWith(store);
    const stateOf = async (id) => (await elsewhere(`/v1/reviews/${id}?format=json`)).json();

    const id = await start("first");
    await vi.waitUntil(async () => (await stateOf(id)).status !== "running", { timeout: 30_000, interval: 250 });
    expect(await stateOf(id)).toMatchObject({ overall: { decision: "BLOCK" } });

    api.respondWith(() => ({ hang: true }));
    const evicted = await start("second");
    await vi.waitUntil(() => api.open > 0, 15_000);
    await server.stop();
    expect(await stateOf(evicted)).toMatchObject({ code: "review_died" });
  });
});
