import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { serviceWith } from "../support/service.ts";
import { changes } from "./repositories.ts";
import { runs } from "./runs.ts";

const resultOf = ({ findings, overall, impact, architecture, gaps }) => ({
  findings,
  overall,
  impact,
  architecture,
  gaps,
});

async function holdsFor(cached) {
  const property = fc.asyncProperty(changes, async ({ done, undone }) => {
    // The last has only been edited since the first, so some of its facts are cached and some are not.
    const edited = { ...done, files: { ...done.files, "extra.py": "from m0 import parse\n\nparse()\n" } };
    for (const sent of [done, undone, edited]) {
      const [warm, cold] = [await cached.review(sent, "graph=build"), await serviceWith().review(sent, "graph=build")];
      expect(resultOf(warm)).toEqual(resultOf(cold));
      if (sent !== done) expect(warm.graph.cached).toBeGreaterThan(cold.graph.cached);
    }
  });
  await fc.assert(property, runs(6));
}

test("a review from the cache in memory equals a cold one", () => holdsFor(serviceWith()));

describeWith("redis-server", "with Redis", () => {
  test("a review from the cache equals a cold one", async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    await holdsFor(serviceWith({ UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token }));
  });
});
