import { expect, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { HOSTS } from "../support/hosts.ts";
import { script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";

const SQL = "sql-injection";
const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 100 });

describeWith("redis-server", "a team at work, on workerd", () => {
  test.for(HOSTS)("and $name", { timeout: 150_000 }, async ({ start }, { onTestFinished }) => {
    const question = { json: { answer: ["The status comes from the query string."] } };
    const [host, redis, model] = await Promise.all([start(SHOP), startRedis(), startAnthropic(script({ question }))]);
    const server = await startServer("workerd", {
      ...host.settings,
      UPSTASH_REDIS_REST_URL: redis.url,
      UPSTASH_REDIS_REST_TOKEN: redis.token,
      ANTHROPIC_API_KEY: model.apiKey,
      ANTHROPIC_BASE_URL: model.url,
      PUBLISH_REPOS: host.repo,
      PUBLIC_URL: "https://review.example",
      API_KEYS: "k1",
    });
    onTestFinished(() => Promise.all([server, redis, model, host].map((one) => one.stop())));
    const deliver = async (delivery) =>
      (await fetch(server.url + host.webhook, { method: "POST", ...delivery })).json();
    const get = async (path) => (await fetch(server.url + path, { headers: { authorization: "Bearer k1" } })).json();

    const pull = host.open(orders(INJECTED));
    const first = await deliver(host.opened(pull));
    await eventually(() =>
      expect(host.status(pull)).toMatchObject({
        state: "failure",
        target_url: `https://review.example/reviews/${first.id}`,
      }),
    );
    expect(host.threads(pull)).toEqual([SQL]);

    host.grant("stranger", "read");
    await deliver(host.say(pull, "stranger", "clear: trust me", SQL));
    await deliver(host.say(pull, "author", "Where does the value come from?", SQL));
    await eventually(() => expect(host.answers(pull, SQL)).toEqual([expect.stringContaining("from the query string")]));
    expect(host.status(pull).state).toBe("failure");

    await deliver(host.say(pull, "maintainer", "accepted risk: only staff can reach it", SQL));
    await eventually(() => expect(host.answers(pull, SQL)).toHaveLength(2));
    expect(host.status(pull).state).toBe("success");

    pull.push({ "README.md": "# Shop\n\nIt lists orders.\n" });
    const second = await deliver(host.pushed(pull));
    await eventually(() => expect(host.status(pull)?.state).toBe("success"));
    expect([host.threads(pull), host.posts(pull).length, host.answers(pull, SQL).length, host.violations]).toEqual([
      [SQL],
      1,
      2,
      [],
    ]);
    expect((await get(`/v1/reviews?repo=${host.repo}`)).reviews).toMatchObject([
      { id: second.id, gate: "open" },
      { id: first.id, gate: "open" },
    ]);
    const { entries } = await get(`/v1/reviews/${second.id}/audit`);
    expect(entries.filter(({ action }) => action === "clear")).toMatchObject([
      { login: "maintainer", reason: "accepted-risk" },
    ]);
  });
});
