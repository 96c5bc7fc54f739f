/** Faults by stages by ways of asking. An even sample of the table is run, and with EVERY_CASE=1 all of it. */
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { FAKE_TOKEN } from "../support/diffs.ts";
import { startGitHub } from "../support/github.ts";
import { claim, roundOf, script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { eventsOf } from "../support/service.ts";
import { INJECTED, orders, SHOP } from "../support/shop.ts";
import { FAULTS, startProxy } from "./proxy.ts";
import { watchedService } from "./support.ts";

const WAYS = { plain: {}, streamed: { accept: "text/event-stream" }, async: { prefer: "respond-async" } };
const PULL = /^GET \S+\/pulls\/\d+ \S+json/;
const FAILED = /^github_unavailable/;
const UNSAVED = /Redis .* (was not|may not have been) saved|^store_unavailable/;
const UNREAD = /^incomplete.*(Anthropic|time|deadline)/s;

/** The server, the requests that are spoiled, and what the caller must be told unless nothing was lost. */
const STAGES = {
  "the App's token": ["github", /access_tokens/, FAILED],
  "the pull request": ["github", PULL, FAILED],
  "the diff": ["github", /github\.diff/, FAILED],
  "the commits' patches": ["github", /github\.patch/, /Not every commit could be read/],
  "the tree": ["github", /git\/trees/, /did not list all/],
  "the tarball": ["github", /tarball/, /^incomplete.*archive could not be read/s],
  "the comparison": ["github", /compare/, /base.*GitHub/is],
  "the checks": ["github", /check-runs/, /checks: GitHub/],
  "the discussion": ["github", /graphql/, /threads: GitHub/],
  "the last look at the head": ["github", (request, repeats) => PULL.test(request) && repeats > 0, FAILED],
  "the first reading": ["anthropic", /^(?!.*(tool_result|Your part: verifier))/s, UNREAD],
  "a look-up's answer": ["anthropic", /tool_result/, UNREAD],
  "the verifier": ["anthropic", /Your part: verifier/, UNREAD],
  "the rate's count": ["redis", /:meter:.*:rate:/, UNSAVED],
  "the day's spending": ["redis", /:meter:.*:spend:/, /^incomplete.*(Redis|spen)/s],
  "reading the cache": ["redis", /local values, room/, UNSAVED],
  "writing the cache": ["redis", /return #KEYS/, UNSAVED],
  "reading decisions": ["redis", /LRANGE.*audit/i, /cleared earlier show as open|^store_unavailable/],
  "saving the review": ["redis", /NX.*:record:.*review:/s, UNSAVED],
  "saving its events": ["redis", /RPUSH/, UNSAVED, ["streamed", "async"]],
};

const CASES = Object.entries(STAGES).flatMap(([stage, [server, , , ways = Object.keys(WAYS)]], row) =>
  Object.keys(FAULTS).flatMap((fault, column) => {
    // An empty answer is the likeliest to pass for a true one, so it is never left out.
    const sample = (row + column) % 2 === 0 || fault === "empty" ? [ways[(row + column) % 3] ?? ways[0]] : [];
    return (process.env.EVERY_CASE ? ways : sample).map((way) => ({ server, stage, fault, way }));
  }),
);

const essenceOf = ({ findings, overall, gaps, pull_request, stored }) => ({
  findings: findings?.map(({ rule, severity }) => `${rule} ${severity}`),
  ...{ overall, gaps, pull_request, stored },
});

function toldBy({ code, detail, overall, gaps, pull_request }) {
  if (code) return `${code}: ${detail}`;
  const parts = Object.entries(pull_request.context).flatMap(([name, { reason }]) =>
    reason ? `${name}: ${reason}` : [],
  );
  return [overall.complete ? "complete" : "incomplete", ...gaps, ...parts].join("\n");
}

describeWith("redis-server", "a review whose servers fail", () => {
  const answers = new Map();
  const healthy = {};
  let servers;
  let pull;

  function settingsFor(server, urls, team) {
    const { github, anthropic, redis } = servers;
    return {
      API_KEYS: `${team}/ci=key`,
      GITHUB_API_URL: urls.github,
      GITHUB_APP_ID: github.app.id,
      GITHUB_APP_PRIVATE_KEY: github.app.privateKey,
      ...(server !== "github" && { ANTHROPIC_BASE_URL: urls.anthropic, ANTHROPIC_API_KEY: anthropic.apiKey }),
      ...(server === "redis" && { UPSTASH_REDIS_REST_URL: urls.redis, UPSTASH_REDIS_REST_TOKEN: redis.token }),
      ...{ REVIEWS_PER_MINUTE: "100", DAILY_SPEND_USD: "100" },
    };
  }

  /** The report or the problem, however it is delivered. */
  async function outcomeOf(service, reader, way, deadline) {
    const headers = { authorization: "Bearer key" };
    const response = await service.request(
      `/v1/reviews?format=json&specialists=risk,security,correctness&deadline_ms=${deadline}`,
      {
        method: "POST",
        body: JSON.stringify({ pr: pull.ref }),
        headers: { ...headers, ...WAYS[way] },
      },
    );
    if (way === "streamed" && response.ok) {
      const { data } = (await eventsOf(response)).at(-1);
      return data.report ?? data;
    }
    if (response.status !== 202) return response.json();
    const poll = async () => {
      const answer = await reader.request(`${response.headers.get("location")}?format=json`, { headers });
      return answer.status !== 202 && answer.json();
    };
    return vi.waitUntil(poll, { timeout: 30_000, interval: 100 });
  }

  async function ask({ server, stage, fault, way }) {
    const pattern = STAGES[stage]?.[1] ?? /$^/;
    const isHit = pattern instanceof RegExp ? (request) => pattern.test(request) : pattern;
    const proxies = {};
    for (const [name, { url }] of Object.entries(servers))
      proxies[name] = await startProxy(url, {
        answers: name === "github" ? answers : undefined,
        ...(name === server && { fault, isHit }),
      });
    try {
      const urls = Object.fromEntries(Object.entries(proxies).map(([name, { url }]) => [name, url]));
      const team = `t${crypto.randomUUID().slice(0, 8)}`;
      const service = watchedService(settingsFor(server, urls, team));
      const reader =
        server === "redis" ? watchedService(settingsFor(server, { ...urls, redis: servers.redis.url }, team)) : service;
      // Redis has a short limit of its own. The others' are minutes, so there only the deadline can end the wait.
      const isEndless = server !== "redis" && /hanging|trickling/.test(fault);
      // On a busy machine a short deadline may come before the stage does, or before the rules.
      let outcome;
      for (const deadline of isEndless ? [1500, 5000, 15_000] : [60_000]) {
        outcome = await outcomeOf(service, reader, way, deadline);
        if (outcome.findings?.length === 0) continue;
        if (proxies[server].hits > 0 && STAGES[stage]?.[2].test(toldBy(outcome))) break;
      }
      // An async review can be read a moment before it has heard that it was saved.
      return { outcome, hits: proxies[server].hits, isRoomFree: await service.isRoomFree(5000) };
    } finally {
      await Promise.all(Object.values(proxies).map((proxy) => proxy.stop()));
    }
  }

  beforeAll(async () => {
    const lookUp = { toolCalls: [{ name: "read_file", input: { path: "src/db.ts" } }] };
    const others = (body) =>
      roundOf(body) === 0 && body.tools?.length && body.tool_choice?.type !== "none" ? lookUp : [claim({ line: 2 })];
    servers = {
      github: await startGitHub(),
      anthropic: await startAnthropic(script({ others })),
      redis: await startRedis(),
    };
    const repo = servers.github.addRepository("acme/shop", SHOP, { private: true, installed: true });
    const page = (line) => ({ "src/page.js": `export function page(items) {\n  return ${line};\n}\n` });
    pull = repo.openPull({ edits: { ...orders(INJECTED), ...page(`"${FAKE_TOKEN}"`) } });
    pull.push(page("items[items.length]"));
    for (const server of Object.keys(servers)) healthy[server] = (await ask({ server, way: "plain" })).outcome;
  });
  afterAll(() => Promise.all(Object.values(servers).map((server) => server.stop())));

  test("with no fault, every stage adds to a complete review", () => {
    expect(healthy.redis).toMatchObject({ overall: { complete: true }, stored: "durable" });
    expect(healthy.redis.findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(["sql-injection", "hardcoded-secret", "model-correctness"]),
    );
  });

  test.concurrent.for(CASES)("$server, at $stage: $fault, $way", async (row, { expect }) => {
    const { outcome, hits, isRoomFree } = await ask(row);
    expect({ wasReached: hits > 0, isRoomFree }).toEqual({ wasReached: true, isRoomFree: true });
    if (!outcome.code) expect(outcome.findings.map(({ rule }) => rule)).toContain("sql-injection");
    if (row.fault === "slow" || !STAGES[row.stage][2].test(toldBy(outcome)))
      expect(essenceOf(outcome), toldBy(outcome)).toEqual(essenceOf(healthy[row.server]));
  });
});
