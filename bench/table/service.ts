/** The Worker of each checkout on workerd, in turn. */
import { unzipAndHash } from "../../eval/git.ts";
import { startRedis } from "../../test/support/redis.ts";
import { fetchOk, median, medians, timed } from "../measure.ts";
import { USUAL_DIFF } from "../usual-diff.ts";
import { startWorker } from "../worker.ts";

export async function usualDiff(checkouts) {
  const servers = [];
  try {
    for (const checkout of checkouts) servers.push(await startWorker({}, checkout));
    const jobs = servers.map(
      ({ url }) =>
        () =>
          fetchOk(`${url}/v1/reviews?model=off`, { method: "POST", body: USUAL_DIFF }),
    );
    return Object.values(await medians({ ...jobs }, { warmUp: 40, rounds: 101 }));
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

/** For each checkout, the time with a cold and with a warm cache; and the floor, which is taken between the reviews. */
export async function withRepository(checkouts, { diff, archive }, graph, rounds) {
  const redis = await startRedis();
  const servers = [];
  const floors = [];
  async function review({ url }) {
    floors.push((await timed(() => unzipAndHash(archive))).ms);
    const body = new FormData();
    body.append("diff", new Blob([diff]), "change.diff");
    body.append("archive", new Blob([archive]), "repo.tgz");
    const { ms, result } = await timed(() =>
      fetchOk(`${url}/v1/reviews?format=json&model=off&graph=${graph}`, { method: "POST", body }),
    );
    const { mode, gaps } = JSON.parse(result);
    if (mode !== "full") throw new Error(`The review was degraded: ${gaps.join(" ")}`);
    return ms;
  }
  try {
    for (const checkout of checkouts)
      servers.push(
        await startWorker({ UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token }, checkout),
      );
    const times = servers.map(() => ({ cold: [], warm: [] }));
    for (let round = 0; round < rounds; round++) {
      for (const [at, server] of servers.entries()) {
        await redis.command("FLUSHALL");
        times[at].cold.push(await review(server));
        times[at].warm.push(await review(server));
      }
    }
    return {
      floor: median(floors),
      times: times.map(({ cold, warm }) => ({ cold: median(cold), warm: median(warm) })),
    };
  } finally {
    await Promise.all([...servers, redis].map((one) => one.stop()));
  }
}
