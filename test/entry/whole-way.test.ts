import { expect, test, vi } from "vitest";
import { callerOf } from "../service/support.ts";
import { INJECTION } from "../support/diffs.ts";
import { makeFolder } from "../support/git.ts";
import { startGitHub } from "../support/github.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { eventsOf } from "../support/service.ts";
import { DROP, INJECTED, orders, SAFE, SHOP, SWALLOWED } from "../support/shop.ts";
import { startSlack } from "../support/slack.ts";

const secret = "a-secret-for-this-test";
const KEY = { authorization: "Bearer k1" };
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

describeWith("redis-server", "a pull request, the whole way", () => {
  test.for(["workerd", "deno"])("on %s", { timeout: 150_000 }, async (runtime, { onTestFinished }) => {
    const github = await startGitHub();
    const slack = await startSlack();
    const folder = makeFolder();
    let redis;
    let server;
    async function start() {
      redis = await startRedis({ folder });
      server = await startServer(runtime, {
        UPSTASH_REDIS_REST_URL: redis.url,
        UPSTASH_REDIS_REST_TOKEN: redis.token,
        GITHUB_API_URL: github.url,
        GITHUB_APP_ID: github.app.id,
        GITHUB_APP_PRIVATE_KEY: `"${github.app.privateKey}"`,
        GITHUB_WEBHOOK_SECRET: secret,
        PUBLISH_REPOS: "acme/shop",
        ALLOWED_REPOS: "acme/shop",
        SLACK_SIGNING_SECRET: slack.secret,
        SLACK_RESPONSE_ORIGIN: slack.url,
        API_KEYS: "release=k1",
      });
    }
    const stop = () => Promise.all([server?.stop(), redis?.stop()]);
    onTestFinished(() => Promise.all([stop(), github.stop(), slack.stop()]));
    await start();
    const request = (path, init) => fetch(server.url + path, init);
    const call = (path, body) => callerOf(request)(path, body, KEY);
    const deliver = async (delivery) => (await request("/v1/github/webhook", { method: "POST", ...delivery })).json();

    const repo = github.addRepository("acme/shop", SHOP, { private: true, installed: true });
    const pull = repo.openPull({ edits: { ...orders(INJECTED, SWALLOWED), ...DROP } });
    const states = () => repo.statusesOf(pull.headSha).map(({ state }) => state);
    const threads = () =>
      pull.threads.map(
        ({ comments, isResolved }) =>
          `${/"rule":"([\w-]+)"/.exec(comments[0].body)[1]}${isResolved ? " resolved" : ""}`,
      );

    const opened = pull.webhook("opened", { secret });
    const first = await deliver(opened);
    await eventually(() => expect(states()).toEqual(["pending", "failure"]));
    const posted = threads();
    expect(posted).toEqual(expect.arrayContaining(["sql-injection", "destructive-migration", "swallowed-error"]));

    pull.push(orders(SAFE, SWALLOWED));
    const { id } = await deliver(pull.webhook("synchronize", { secret }));
    await eventually(() => expect(states()).toEqual(["pending", "failure"]));
    expect(pull.reviews).toMatchObject([{ author: github.app.login }, { commitId: pull.headSha }]);
    expect(threads()).toHaveLength(posted.length);
    expect(threads()).toEqual(
      expect.arrayContaining(["sql-injection resolved", "destructive-migration", "swallowed-error"]),
    );

    const gate = await call(`${id}/gate`);
    expect(gate).toMatchObject({ http: 422, open_findings: [{ label: "BLOCKED" }] });
    const rationale = "The column has been unused for a year.";
    expect(await call(`${id}/findings/${gate.open_findings[0].id}/clear`, { rationale })).toMatchObject({
      gate: "open",
      durable: true,
    });
    expect(states().at(-1)).toBe("success");

    // A stored job can hold no code.
    const upload = await request("/v1/reviews", {
      method: "POST",
      body: INJECTION,
      headers: { ...KEY, prefer: "respond-async" },
    });
    expect(upload.status).toBe(runtime === "workerd" ? 400 : 202);

    await stop();
    await start();
    expect((await call(`${id}/gate`)).http).toBe(200);
    expect((await call(`${first.id}/gate`)).open_findings).toMatchObject([{ rule: "sql-injection" }]);
    expect((await call(`${id}/audit`)).entries).toMatchObject([
      { action: "publish" },
      { action: "publish" },
      { action: "clear", key: "release", rationale },
    ]);
    const events = await eventsOf(await request(`/v1/reviews/${id}/events`, { headers: KEY }));
    expect([events[0].event, events.at(-1).data.report.overall.gate]).toEqual(["phase", "open"]);
    expect((await deliver(opened)).status).toBe("ignored");
    expect(await call(`${id}/publish`, { confirm: true })).toMatchObject({ http: 200, posted: false });
    await request("/v1/slack/command", slack.command(pull.ref));
    await eventually(() =>
      expect(slack.messages).toMatchObject([{ text: expect.stringContaining("1 finding has been cleared") }]),
    );
    expect([pull.reviews.length, github.violations]).toEqual([2, []]);
  });
});
