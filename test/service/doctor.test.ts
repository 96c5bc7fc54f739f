import { describe, expect, onTestFinished, test } from "vitest";
import { Client } from "../../src/apps/client/client.ts";
import { createApp } from "../../src/apps/http/app.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { withCommand } from "../apps/cli/support.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { HOSTS } from "../support/hosts.ts";
import { startLinear } from "../support/linear.ts";
import { roundOf, script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";

async function started(starting) {
  const service = await starting;
  onTestFinished(() => service.stop());
  return service;
}

function clientOf(settings, apiKey = "k1") {
  const app = createApp(diskAssets);
  const fetch = (request) => app.fetch(request, { API_KEYS: "k1", ...settings });
  return new Client({ url: "https://review.example", apiKey, fetch });
}

/** Each check as one line, by name. */
const linesOf = ({ checks }) =>
  Object.fromEntries(checks.map(({ name, state, detail, advice }) => [name, `${state}: ${detail} ${advice ?? ""}`]));
const diagnosed = async (settings, repo) => linesOf(await clientOf(settings).doctor(repo));

const READS = script({
  trial: (body) =>
    roundOf(body) === 0 ? { toolCalls: [{ name: "read_file", input: { path: "sum.js", from: 1, to: 3 } }] } : [],
});
const modelSettings = (api) => ({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });

test("with nothing set up, nothing fails; an anonymous caller may not ask", async () => {
  const { ok, checks } = await clientOf({}).doctor();
  expect([ok, checks.map(({ name, state }) => `${name} ${state}`)]).toEqual([
    true,
    ["Model", "Store", "GitHub", "GitLab", "Linear"].map((name) => `${name} skipped`),
  ]);
  await expect(clientOf({ API_KEYS: "", ALLOW_ANONYMOUS: "true" }).doctor()).rejects.toMatchObject({ status: 403 });
  expect((await diagnosed({ LINEAR_API_KEY: "“key”", LINEAR_API_URL: "http://127.0.0.1:1" })).Settings).toContain(
    "failed: LINEAR_API_KEY holds",
  );
  await expect(clientOf({}).doctor("no repo")).rejects.toMatchObject({ status: 400 });
});

test("the model is sent a specialist's tools and schema, and its refusal is passed on with what to do", async () => {
  const api = await started(startAnthropic(READS));
  expect((await diagnosed(modelSettings(api))).Model).toMatch(/^ok: .* used a tool and answered/);
  const [first, second] = api.requests;
  expect(first.tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["read_file", "search", "callers"]));
  expect(JSON.stringify(first.output_config)).toContain("suggested_fix");
  expect(JSON.stringify(second.messages.at(-1))).toContain("return a + b");

  expect((await diagnosed({ ...modelSettings(api), ANTHROPIC_API_KEY: "wrong" })).Model).toMatch(
    /^failed: .*refused the API key. Set ANTHROPIC_API_KEY/,
  );
  expect((await diagnosed({ ...modelSettings(api), MAX_COST_USD: "0" })).Model).toContain("Raise MAX_COST_USD");
  api.respondWith(() => ({ status: 400, message: "The compiled grammar is too large" }));
  expect((await diagnosed(modelSettings(api))).Model).toMatch(/grammar is too large.*Set ANTHROPIC_MODEL/);
});

describe.each(HOSTS)("on $name", ({ name, start }) => {
  const variable = `${name.toUpperCase()}_TOKEN`;

  test("it reads the newest pull request and tries to write, and leaves no trace", async () => {
    const host = await started(start(SHOP));
    const settings = { ...host.settings, PUBLISH_REPOS: host.repo };
    expect((await diagnosed(settings))[`${name}: reading`]).toMatch(/^skipped: .* nothing open/);
    host.open(orders(INJECTED));
    const pull = host.open(orders(INJECTED), { branch: "second" });
    expect(await diagnosed(settings)).toMatchObject({
      [name]: expect.stringMatching(/^ok/),
      [`${name}: reading`]: expect.stringMatching(/^ok: Read .*2, with/),
      [`${name}: posting`]: expect.stringMatching(/^ok/),
    });
    expect([host.posts(pull), host.status(pull), host.violations]).toEqual([[], undefined, []]);

    const { server } = host.standIn;
    const readOnly = server.addUser?.("reader", { readOnly: true }) ?? server.accounts.tokenFor("reader", "read_api");
    expect((await diagnosed({ ...settings, [variable]: readOnly }))[`${name}: posting`]).toMatch(
      new RegExp(`^failed: It lacks .*(commit statuses|scope).* Give that permission to ${variable}`),
    );
    expect((await diagnosed({ ...settings, [variable]: "wrong" }))[name]).toMatch(/^failed: .* refused the token/);
    expect((await diagnosed({ ...settings, [variable]: "" }))[name]).toMatch(/^failed: .*WEBHOOK_SECRET is set/);
    expect((await diagnosed(host.settings))[`${name}: permissions`]).toMatch(/^skipped/);
    expect((await diagnosed(settings, `${host.repo}-2`))[`${name}: reading`]).toMatch(/^failed.*repository's name/);
    const others = { ...host.settings, ALLOWED_REPOS: `blue=${host.repo}` };
    expect((await diagnosed(others, host.repo))[`${name}: reading`]).toContain("does not give");
  });
});

test("a GitHub App's wrong id, and a part of the pull request that it may not read, are named", async () => {
  const host = await started(HOSTS[0].start(SHOP));
  const { github } = host.standIn;
  const app = {
    GITHUB_API_URL: github.url,
    GITHUB_APP_ID: github.app.id,
    GITHUB_APP_PRIVATE_KEY: github.app.privateKey,
  };
  host.open(orders(INJECTED));
  github.intercept = ({ path }) => (path.includes("check-runs") ? { status: 403 } : undefined);
  expect(await diagnosed(app, host.repo)).toMatchObject({
    GitHub: expect.stringMatching(/^ok/),
    "GitHub: reading": expect.stringMatching(/^failed: .*Its checks: .*permission/),
  });
  expect((await diagnosed({ ...app, GITHUB_APP_ID: "1" })).GitHub).toContain("refused the App's id or private key");
});

describeWith("redis-server", "the command", () => {
  const command = withCommand();

  test("tries this shell's settings, or those of a service on workerd, and exits by the result", {
    timeout: 90_000,
  }, async () => {
    const [redis, linear, api] = await Promise.all([startRedis(), startLinear(), startAnthropic(READS)].map(started));
    const settings = { ...modelSettings(api), LINEAR_API_KEY: linear.apiKey, LINEAR_API_URL: linear.url };
    const upstash = { UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token };
    const server = await started(startServer("workerd", { ...settings, ...upstash, API_KEYS: "k1" }));
    const remote = await command.run(command.temporary, ["doctor", "--server", server.url], {
      env: { DEEP_REVIEW_KEY: "k1" },
    });
    expect([remote.status, remote.out.match(/^ok +\w+/gm).map((line) => line.split(/ +/)[1])]).toEqual([
      0,
      ["Model", "Store", "Linear"],
    ]);

    // It still answers a ping.
    await redis.command("ACL", "SETUSER", "reader", "on", ">secret", "~*", "+@read", "+@connection", "+info");
    const env = { ...settings, LINEAR_API_KEY: "wrong", REDIS_URL: redis.socketUrl.replace("//", "//reader:secret@") };
    const { status, out } = await command.run(command.temporary, ["doctor"], { env });
    expect(status).toBe(1);
    expect(out).toMatch(/FAILED +Store.*\n +Check REDIS_URL.*\n(.*\n)+FAILED +Linear. .*refused the API key/);
    expect(out).not.toContain("secret");
  });
});
