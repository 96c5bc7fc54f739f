import { expect, onTestFinished, test, vi } from "vitest";
import { connectRedis } from "../../../src/adapters/connect-process.ts";
import { Client } from "../../../src/apps/client/client.ts";
import { readSettings } from "../../../src/service/settings.ts";
import { startAnthropic } from "../../support/anthropic.ts";
import { INJECTION } from "../../support/diffs.ts";
import { HOSTS } from "../../support/hosts.ts";
import { script } from "../../support/model-script.ts";
import { describeWith } from "../../support/programs.ts";
import { startRedis } from "../../support/redis.ts";
import { change, tarGz } from "../../support/repository.ts";
import { startServer } from "../../support/server.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";
import { withCommand } from "./support.ts";

const command = withCommand();
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

async function withModel(parts) {
  const api = await startAnthropic(script(parts));
  onTestFinished(() => api.stop());
  return { api, settings: { ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url } };
}

test("it serves the page, finishes its work before it stops, and has its reviews again after a restart", async () => {
  const { api, settings } = await withModel({ correctness: { json: { findings: [] }, delayMs: 500 } });
  const first = await command.serve(settings);
  expect(await (await fetch(first.url)).text()).toMatch(/^<!doctype html>/i);
  const running = new Client(first).review({ diff: INJECTION });
  await eventually(() => expect(api.requests).not.toEqual([]));
  first.child.kill("SIGTERM");
  const { id, overall, stored } = await running;
  expect([overall.complete, stored, (await first.ended).status]).toEqual([true, "durable", 0]);
  const second = await command.serve();
  expect((await new Client(second).list()).reviews).toMatchObject([{ id, gate: "shut" }]);
  const proxied = await fetch(`${second.url}/v1/reviews`, { headers: { "x-forwarded-for": "203.0.113.9" } });
  expect(proxied.status).toBe(403);
  expect((await command.json(command.temporary, ["list"])).reviews).toEqual([]);
});

test("it does not start where it could not serve, and says why", async () => {
  const refusal = (args, env) => command.refusal(command.temporary, ["serve", ...args], { env });
  const { url } = await command.serve();
  expect(await refusal(["--port", "0", "--host", "0.0.0.0"])).toContain("Set API_KEYS");
  expect(await refusal(["--port", "http"])).toContain("must be a number");
  expect(await refusal(["--port", "0"], { REDIS_URL: "localhost:6379" })).toContain(
    "REDIS_URL (must start with redis://",
  );
  for (const REDIS_URL of ["redis://:p@ss/word@127.0.0.1", "redis://:100%@127.0.0.1", "redis://127.0.0.1/one"])
    expect(() => readSettings({ REDIS_URL })).toThrow("percent-encoded");
  expect(await refusal(["--port", new URL(url).port])).toContain("EADDRINUSE");
});

describeWith("redis-server", "replicas that share Redis", () => {
  test("one on Deno finishes the jobs of one that was killed, and posts once", { timeout: 150_000 }, async () => {
    const [redis, host, { api, settings }] = await Promise.all([
      startRedis(),
      HOSTS[0].start(SHOP),
      withModel({ others: { hang: true } }),
    ]);
    onTestFinished(() => Promise.all([redis.stop(), host.stop()]));
    const shared = {
      ...settings,
      ...host.settings,
      PUBLISH_REPOS: host.repo,
      REDIS_URL: redis.socketUrl,
      API_KEYS: "k1",
    };
    const first = await command.serve(shared);
    const pull = host.open(orders(INJECTED));
    await fetch(first.url + host.webhook, { method: "POST", ...host.opened(pull) });
    const before = {
      "p.ts": "export function price(a: number) { return a; }\n",
      "use.ts": 'import { price } from "./p.ts";\nprice(1);\n',
    };
    const { diff, files } = change(before, { "p.ts": "export function cost(a: number) { return a; }\n" });
    const { id } = await new Client({ ...first, apiKey: "k1" }).start({
      diff,
      archive: new Blob([await tarGz(files, "top/")]),
    });
    await eventually(() =>
      expect(["req.query.status", "function cost"].every((text) => JSON.stringify(api.requests).includes(text))).toBe(
        true,
      ),
    );
    first.child.kill("SIGKILL");
    await first.ended;
    const held = await redis.command("HGET", "deep-review:queue:jobs:2", "data");
    expect(held + atob(JSON.parse(held).content)).not.toContain("function cost");

    api.respondWith(script());
    const second = await startServer("deno", { ...shared, API_KEYS: "k1,k2" });
    onTestFinished(() => second.stop());
    await eventually(() => expect(host.status(pull).state).toBe("failure"));
    await eventually(async () =>
      expect((await new Client({ ...second, apiKey: "k1" }).get(id))?.findings).toMatchObject([
        { rule: "broken-caller" },
      ]),
    );
    expect([host.posts(pull).length, host.threads(pull), host.violations]).toEqual([1, ["sql-injection"], []]);
    await eventually(async () => expect(await redis.command("KEYS", "deep-review:queue:jobs:[0-9]*")).toEqual([]));
  });

  test("a wrong database or password leaves reviews running, and is named", async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const astray = await connectRedis(`${redis.socketUrl}/99`);
    onTestFinished(() => astray.redis.disconnect());
    expect((await astray.store.health()).detail).toBe("Redis has no database of the number in REDIS_URL");
    await redis.command("CONFIG", "SET", "requirepass", "right");
    const client = new Client(await command.serve({ REDIS_URL: redis.socketUrl.replace("//", "//:wrong@") }));
    expect((await client.health()).store.detail).toBe("Redis refused the password in REDIS_URL");
    expect(await client.review({ diff: INJECTION })).toMatchObject({ stored: "no", overall: { gate: "shut" } });
  });
});
