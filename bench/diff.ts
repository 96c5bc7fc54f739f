import { startAnthropic } from "../test/support/anthropic.ts";
import { startRedis } from "../test/support/redis.ts";
import { startServer } from "../test/support/server.ts";
import { fetchOk, medians, show, timed } from "./measure.ts";
import { USUAL_DIFF } from "./usual-diff.ts";

const ask = (server, query, body = USUAL_DIFF) =>
  fetchOk(`${server.url}/v1/reviews?${query}`, { method: "POST", body });

export async function benchDiff(runtime) {
  const api = await startAnthropic(() => ({ json: { findings: [] }, delayMs: 1000 }));
  const server = await startServer(runtime, { ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
  try {
    const first = await timed(async () => JSON.parse(await ask(server, "model=off&format=json")));
    const { files, overall } = first.result;
    if (overall.decision !== "BLOCK" || !overall.complete) throw new Error("The benchmark's fault was not found");
    console.log(
      `${runtime}: a diff of ${files.reduce((lines, file) => lines + file.additions + file.deletions, 0)} changed lines`,
    );
    show("first review, loading three grammars", first.ms, "ms");

    const jobs = { health: () => fetchOk(`${server.url}/health`), rules: () => ask(server, "model=off") };
    const warm = await medians(jobs, { warmUp: 40, rounds: 101 });
    show("empty request to /health", warm.health, "ms");
    show("rules only, warm", warm.rules, "ms", 50);
    show("  as a multiple of the empty request", warm.rules / warm.health, "×", runtime === "workerd" ? 10 : undefined);

    const withModel = async () => {
      // A new title each time, or the answers would come from the cache.
      const body = JSON.stringify({ diff: USUAL_DIFF, title: crypto.randomUUID() });
      const { specialists } = JSON.parse(await ask(server, "format=json&depth=deep", body));
      if (specialists.some(({ model }) => model !== "done")) throw new Error("A model pass did not finish");
    };
    show(
      "eight model passes of 1 s each",
      (await medians({ withModel }, { warmUp: 1, rounds: 5 })).withModel,
      "ms",
      1500,
    );
  } finally {
    await Promise.all([server.stop(), api.stop()]);
  }
}

export async function benchRedisOutage() {
  const redis = await startRedis();
  const server = await startServer("workerd", {
    UPSTASH_REDIS_REST_URL: redis.url,
    UPSTASH_REDIS_REST_TOKEN: redis.token,
  });
  try {
    console.log("workerd: the same diff, with Redis");
    const review = () => ask(server, "");
    const usual = (await medians({ review }, { warmUp: 20, rounds: 21 })).review;
    show("Redis up", usual, "ms");
    for (const fault of ["hang", "down"]) {
      await redis.fail(fault);
      show(
        `extra time with the fault "${fault}"`,
        (await medians({ review }, { warmUp: 0, rounds: 3 })).review - usual,
        "ms",
        1000,
      );
    }
  } finally {
    await Promise.all([server.stop(), redis.stop()]);
  }
}
