import { isDeepStrictEqual } from "node:util";
import { startAnthropic } from "../test/support/anthropic.ts";
import { INJECTION } from "../test/support/diffs.ts";
import { claim, PAGE, script } from "../test/support/model-script.ts";
import { startRedis } from "../test/support/redis.ts";
import { upload } from "../test/support/repository.ts";
import { eventsOf } from "../test/support/service.ts";
import { diffOf, repositoryOf } from "./generated.ts";
import { inspect } from "./inspector.ts";
import { median, show, timed } from "./measure.ts";
import { startWorker } from "./worker.ts";

const CLIENTS = 32;
const STAGES = 4;
const VARIANTS = 5;

/** Each kind with its share in 100. */
async function kindsOf() {
  const salts = Array.from({ length: VARIANTS }, (_, at) => `v${at}`);
  const repositories = (files) => Promise.all(salts.map((salt) => repositoryOf(files, { salt })));
  const asUploads = (all) => all.map((fields) => () => upload(fields));
  const diffs = (times) => salts.map((salt) => () => diffOf(times, salt));
  return [
    { share: 25, query: "model=off", bodies: [() => INJECTION] },
    { share: 30, query: "model=off", bodies: diffs(1) },
    { share: 15, query: "model=off", bodies: diffs(1), isStreamed: true },
    { share: 4, query: "model=off", bodies: diffs(10) },
    // A new title each time, so that the model is really asked.
    { share: 15, query: "model=auto", bodies: [() => JSON.stringify({ diff: PAGE, title: crypto.randomUUID() })] },
    { share: 10, query: "model=off", bodies: asUploads(await repositories(300)) },
    { share: 1, query: "model=off", bodies: asUploads(await repositories(3000)) },
  ];
}

/** Without what differs between any two runs: names, times, and what the caches saved. */
function substanceOf({ id: _id, timestamp: _time, usage: _usage, graph, specialists, ...rest }) {
  return { ...rest, scope: graph.scope, specialists: specialists.map(({ ms: _ms, ...one }) => one) };
}

export async function benchLoad(total = 2000) {
  const redis = await startRedis();
  const answer = script({ correctness: [claim()] });
  const api = await startAnthropic(async (body) => ({ ...(await answer(body)), delayMs: 200 }));
  const server = await startWorker({
    ANTHROPIC_API_KEY: api.apiKey,
    ANTHROPIC_BASE_URL: api.url,
    UPSTASH_REDIS_REST_URL: redis.url,
    UPSTASH_REDIS_REST_TOKEN: redis.token,
  });
  const inspector = await inspect(server);

  async function ask({ query, isStreamed, body }) {
    const headers = isStreamed ? { accept: "text/event-stream" } : {};
    const response = await fetch(`${server.url}/v1/reviews?format=json&${query}`, {
      method: "POST",
      body: body(),
      headers,
    });
    if (response.status !== 200)
      return `${response.status} ${(await response.text()).slice(0, 300)} ${response.headers.get("retry-after")}`;
    return substanceOf(isStreamed ? (await eventsOf(response)).at(-1).data.report : await response.json());
  }

  try {
    const kinds = (await kindsOf()).map(({ bodies, ...kind }) => bodies.map((body) => ({ ...kind, body })));
    const alone = new Map();
    for (const one of kinds.flat()) alone.set(one, await ask(one));
    const deck = kinds.flatMap((variants) => Array(variants[0].share).fill(variants));
    // 37 shares no factor with 100, so each hundred is the whole deck, shuffled.
    const planned = (at) =>
      deck[(at * 37) % deck.length].at(Math.floor(at / deck.length) % deck[(at * 37) % deck.length].length);
    const counts = { same: 0, refused: 0, different: 0, other: 0 };
    const times = [];
    let next = 0;
    async function client(until) {
      while (next < until) {
        const one = planned(next++);
        const { ms, result } = await timed(() => ask(one).catch(String));
        const isReport = typeof result !== "string";
        const outcome = isReport
          ? isDeepStrictEqual(result, alone.get(one))
            ? "same"
            : "different"
          : /^503 .*"overloaded".* \d+$/s.test(result)
            ? "refused"
            : "other";
        if (counts[outcome]++ === 0 && (outcome === "other" || outcome === "different"))
          console.log(isReport ? result.gaps : result);
        if (isReport) times.push(ms);
      }
    }

    console.log(`workerd and Redis: ${total} mixed reviews from ${CLIENTS} clients`);
    const rests = [];
    let [peak, busiest, elapsed] = [0, 0, 0];
    for (let stage = 1; stage <= STAGES; stage++) {
      const run = () => Promise.all(Array.from({ length: CLIENTS }, () => client((total * stage) / STAGES)));
      const { ms, result } = await timed(() => inspector.highWater(run));
      [peak, elapsed] = [Math.max(peak, result), elapsed + ms];
      rests.push(await inspector.live());
    }
    // A heap snapshot stops the isolate, so the memory that is really in use under load has a run of its own.
    next = 0;
    let isLoaded = true;
    const loaded = Promise.all(
      Array.from({ length: CLIENTS }, async () => {
        while (isLoaded) await ask(planned(next++)).catch(String);
      }),
    );
    for (let sample = 0; sample < 5; sample++) {
      await new Promise((resolve) => setTimeout(resolve, 3000));
      busiest = Math.max(busiest, (await inspector.live()).total);
    }
    isLoaded = false;
    await loaded;

    show("not answered", (100 * (counts.refused + counts.other)) / total, "%", 5);
    show("  other than by a 503 with Retry-After", counts.other, "", 0);
    show("reports that differ from a run alone", counts.different, "", 0);
    show("reviews a second", (1000 * total) / elapsed, "");
    show("time of an answer, median", median(times), "ms");
    show("  99th percentile", times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)], "ms");
    for (const [at, { total: rest }] of rests.entries())
      show(`live memory after ${((at + 1) * total) / STAGES}`, rest, "MB", 96);
    show("live memory under load, most of five samples", busiest, "MB", 96);
    show("highest sample, garbage included", peak + rests.at(-1).wasm, "MB");
  } finally {
    inspector.close();
    await Promise.all([server.stop(), redis.stop(), api.stop()]);
  }
}
