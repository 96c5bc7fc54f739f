import { readdirSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { startAnthropic } from "../../support/anthropic.ts";
import { makeRepository } from "../../support/git.ts";
import { listen } from "../../support/github/http.ts";
import { startGitHub } from "../../support/github.ts";
import { startGitLab } from "../../support/gitlab.ts";
import { startLinear } from "../../support/linear.ts";
import { script } from "../../support/model-script.ts";
import { startOpenAi } from "../../support/openai.ts";
import { freePort, startServer } from "../../support/server.ts";
import { INJECTED, orders, SHOP, SWALLOWED } from "../../support/shop.ts";
import { rulesOf, withCommand } from "./support.ts";

const command = withCommand();
let github;
beforeAll(async () => {
  github = await startGitHub();
});
afterAll(async () => {
  await github.stop();
  expect(github.violations).toEqual([]);
});

function shop(remotes = {}) {
  const repo = makeRepository(SHOP);
  for (const remote of Object.entries(remotes)) repo.git("remote", "add", ...remote);
  repo.write(orders(INJECTED));
  return repo;
}

async function started(starting) {
  const standIn = await starting;
  onTestFinished(() => standIn.stop());
  return standIn;
}

test("a cleared finding stays cleared on its branch, and on no other", async () => {
  const repo = shop();
  repo.git("config", "user.name", "test");
  const { id } = await command.json(repo.dir);
  expect(await command.run(repo.dir, ["gate"])).toMatchObject({
    status: 1,
    out: expect.stringContaining("S1 Critical"),
  });
  expect(await command.refusal(repo.dir, ["acknowledge", "S1", "yes"])).toMatch(/Only an XL effort/);
  const cleared = await command.run(`${repo.dir}/src`, [
    "clear",
    "S1",
    "--rationale",
    "An \x1b[2Jinternal tool",
    "--reason",
    "false-positive",
  ]);
  expect(cleared).toMatchObject({ status: 0, out: expect.stringMatching(/^Cleared S1.*\nThe gate is open/s) });
  repo.commit();
  const again = ["--diff", "HEAD~1", "--fail-on", "gate"];
  expect((await command.run(repo.dir, again)).status).toBe(0);
  expect((await command.run(repo.dir, ["audit"])).out).toMatch(/test: Cleared S1.*\\u001b\[2Jinternal/);
  repo.git("switch", "--quiet", "--create", "other");
  expect((await command.run(repo.dir, again)).status).toBe(1);
  expect((await command.run(repo.dir, ["gate", id])).status).toBe(0);
  expect((await command.run(repo.dir, ["list", "--limit", "2"])).out).toMatch(
    /shut BLOCK .*:other.*\n.* open .*\n.*--cursor/,
  );
  expect((await command.run(repo.dir, ["feedback"])).out).toContain("sql-injection: 0 fixed, 1 dismissed");
});

test("a pull request is found by number, branch and ticket, and is posted to only with --confirm", async () => {
  const pull = github
    .addRepository("acme/shop", SHOP, { private: true })
    .openPull({ edits: orders(SWALLOWED), branch: "topic" });
  const linear = await started(startLinear());
  linear.addIssue({
    id: "ENG-7",
    title: "Refunds",
    pullRequestUrls: [`https://github.com/acme/shop/pull/${pull.number}`],
  });
  const env = {
    GITHUB_API_URL: github.url,
    GH_TOKEN: github.token,
    LINEAR_API_KEY: linear.apiKey,
    LINEAR_API_URL: linear.url,
  };
  const fork = shop({ origin: "https://me:password@github.com/me/shop.git", upstream: "git@github.com:acme/shop.git" });
  const clone = shop({ origin: "ssh://git@ssh.github.com:443/acme/shop" });
  clone.git("switch", "--quiet", "--create", "topic");
  const asked = [
    [fork, `#${pull.number}`],
    [clone, "--pr"],
    [clone, "ENG-7"],
  ];
  const reports = await Promise.all(asked.map(([{ dir }, target]) => command.json(dir, [target], { env })));
  expect(reports.map(({ target }) => target)).toEqual(Array(3).fill(pull.ref));
  expect(await command.refusal(fork.dir, ["--pr"], { env })).toMatch(/me:main/);
  expect(await command.refusal(shop({ origin: "git@git.example.com:acme/shop.git" }).dir, ["1"], { env })).toMatch(
    /--repo/,
  );

  expect((await command.run(fork.dir, ["publish"], { env })).out).toMatch(/src\/orders\.ts:4.*dry run/s);
  expect(pull.reviews).toEqual([]);
  const posted = await command.run(fork.dir, ["publish", "--confirm"], { env });
  expect(posted.out).toContain(`Posted: ${pull.reviews[0].url}`);
});

test("a merge request is found by a GitLab remote, and GitHub's token is not sent for it", async () => {
  const gitlab = await started(startGitLab());
  const pull = gitlab.addProject("acme/shop", SHOP).openPull({ edits: orders(SWALLOWED), branch: "topic" });
  // Reading a token with a space in it would be refused.
  const env = { GITLAB_URL: gitlab.url, GITLAB_TOKEN: gitlab.token, GITHUB_TOKEN: "not read" };
  const [overHttp, overSsh] = [`${gitlab.url}/acme/shop.git`, "git@127.0.0.1:acme/shop.git"].map((origin) =>
    shop({ origin }),
  );
  overSsh.git("switch", "--quiet", "--create", "topic");
  const asked = [
    [overHttp, "1"],
    [overSsh, "--pr"],
    [overSsh, pull.ref],
  ];
  const reports = await Promise.all(asked.map(([{ dir }, target]) => command.json(dir, [target], { env })));
  expect(reports.map(({ target }) => target)).toEqual(Array(3).fill(pull.ref));
  expect((await command.run(overHttp.dir, ["publish", "--confirm"], { env })).out).toContain(
    `Posted: ${pull.url}#note_`,
  );
  expect(await command.refusal(overHttp.dir, ["!1"], { env: { GITLAB_URL: gitlab.url } })).toMatch(
    /token in GITLAB_TOKEN/,
  );
  expect(gitlab.violations).toEqual([]);
});

test("--model asks a local Chat Completions server, which needs no key", async () => {
  const model = await started(startOpenAi(() => ({ json: {} }), "ollama"));
  const { dir } = shop();
  await command.json(dir, [], { env: model.settings });
  expect(model.requests).toEqual([]);
  const { reading, usage } = await command.json(dir, ["--model", "--depth", "quick"], { env: model.settings });
  expect([reading.lines_read > 0, usage.output_tokens > 0, usage.cost_usd]).toEqual([true, true, 0]);
});

test("a model is asked only with --model, and Ctrl-C stops it cleanly", async () => {
  const model = await started(startAnthropic(script()));
  const env = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url };
  const { dir } = shop();
  await command.json(dir, [], { env });
  expect(model.requests).toEqual([]);
  expect(await command.refusal(dir, ["--model"])).toMatch(/ANTHROPIC_API_KEY/);
  expect((await command.json(dir, ["--model", "--depth", "quick"], { env })).reading.lines_read).toBeGreaterThan(0);

  const { child, ended } = command.start(dir, ["--model"], { env });
  model.respondWith(() => {
    if (!child.killed) child.kill("SIGINT");
    return { hang: "before-headers" };
  });
  expect(await ended).toMatchObject({ status: 130, out: "", err: expect.not.stringContaining("Error") });
  expect(readdirSync(command.temporary)).toEqual([]);
});

describe("with --server", () => {
  let server;
  let model;
  beforeAll(async () => {
    model = await startAnthropic(script());
    const settings = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url, GITHUB_API_URL: github.url };
    server = await startServer("deno", { API_KEYS: "ci=the-key", ...settings });
  });
  afterAll(() => Promise.all([server?.stop(), model.stop()]));

  test("the findings are the same, and the token goes along only for a pull request", async () => {
    const tokens = [];
    const relay = await started(
      listen(async (request, response) => {
        const { method, headers } = request;
        tokens.push(headers["x-github-token"]);
        const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
        const answer = await fetch(server.url + request.url, { method, headers, body });
        response
          .writeHead(answer.status, { "content-type": answer.headers.get("content-type") })
          .end(await answer.text());
      }),
    );
    const { dir } = shop({ origin: "https://github.com/acme/remote" });
    const options = { env: { DEEP_REVIEW_KEY: "the-key", GITHUB_TOKEN: github.token } };
    const remotely = (...args) => command.json(dir, [...args, "--server", relay.url], options);
    const [remote, local] = [await remotely(), await command.json(dir)];
    expect([remote.findings, remote.impact, remote.change_id]).toEqual([
      local.findings,
      local.impact,
      "acme/remote:main",
    ]);
    expect(await remotely("clear", "S1", "--rationale", "Known")).toMatchObject({
      gate: "open",
      entry: { review_id: remote.id },
    });
    expect([new Set(tokens), model.requests]).toEqual([new Set([undefined]), []]);

    const pull = github.addRepository("acme/remote", SHOP, { private: true }).openPull({ edits: orders(INJECTED) });
    expect(rulesOf(await remotely(pull.ref, "--model", "--depth", "quick"))).toContain("sql-injection");
    expect([tokens.at(-1), model.requests.length > 0]).toEqual([github.token, true]);
  });

  test("a wrong key and a service that is not there are errors", async () => {
    const { dir } = shop();
    expect(await command.refusal(dir, ["--server", server.url], { env: { DEEP_REVIEW_KEY: "no" } })).toMatch(
      /refused the key in DEEP_REVIEW_KEY/,
    );
    expect(await command.refusal(dir, ["--server", `http://127.0.0.1:${await freePort()}`])).toMatch(
      /could not be reached/,
    );
  });
});
