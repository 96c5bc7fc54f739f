import { createRedisStore } from "../src/adapters/stores/redis/store.ts";
import { overUpstash } from "../src/adapters/stores/redis/upstash.ts";
import { RETENTION_SECONDS, reviewKeyOf } from "../src/service/history/retention.ts";
import { addToTimeline } from "../src/service/history/timeline.ts";
import { startRedis } from "../test/support/redis.ts";
import { startServer } from "../test/support/server.ts";
import { fetchOk, medians, show } from "./measure.ts";
import { USUAL_DIFF } from "./usual-diff.ts";

const SIZES = [100, 10_000];
const AT_ONCE = 10;

/** One real review is copied under new ids, all on one day, which is the worst case for a list that is kept by day. */
export async function benchList() {
  const redis = await startRedis();
  const server = await startServer("workerd", {
    UPSTASH_REDIS_REST_URL: redis.url,
    UPSTASH_REDIS_REST_TOKEN: redis.token,
  });
  try {
    const get = async (query) => JSON.parse(await fetchOk(`${server.url}/v1/reviews?${query}`));
    const report = JSON.parse(
      await fetchOk(`${server.url}/v1/reviews?format=json`, { method: "POST", body: USUAL_DIFF }),
    );
    const store = createRedisStore(overUpstash(redis));
    async function add(number) {
      const copy = { ...report, id: crypto.randomUUID(), change_id: `acme/app${number % 4}:branch${number % 500}` };
      const { records } = store.open("default");
      await records.create(
        reviewKeyOf(copy.id),
        JSON.stringify({ version: 1, report: copy, patches: [] }),
        RETENTION_SECONDS,
      );
      await addToTimeline(records, copy);
    }
    let stored = 0;
    for (const size of SIZES) {
      for (; stored < size; stored += AT_ONCE)
        await Promise.all(Array.from({ length: AT_ONCE }, (_, at) => add(stored + at)));
      const { reviews, next } = await get("");
      if (reviews.length !== 20) throw new Error("The first page is not full");
      const jobs = {
        "floor: a static file": () => fetchOk(`${server.url}/web/icon.svg`),
        "first page": () => get(""),
        "page near the end": () => get(`cursor=${next.split(".")[0]}.40`),
        "a repository's page": () => get("repo=acme/app1"),
        "a change's page": () => get("change_id=acme/app1:branch1"),
      };
      console.log(`workerd and Redis: ${size} reviews`);
      for (const [name, ms] of Object.entries(await medians(jobs, { warmUp: 5, rounds: 21 }))) show(name, ms, "ms");
    }
  } finally {
    await Promise.all([server.stop(), redis.stop()]);
  }
}
