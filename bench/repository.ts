import { randomBytes } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { packTar, unpackTar } from "modern-tar";
import { unzipAndHash, usualCommit } from "../eval/git.ts";
import { Client } from "../src/apps/client/client.ts";
import { startAnthropic } from "../test/support/anthropic.ts";
import { startRedis } from "../test/support/redis.ts";
import { inspect } from "./inspector.ts";
import { fetchOk, median, medians, show, timed } from "./measure.ts";
import { startWorker } from "./worker.ts";

const ROUNDS = 3;

export async function benchRepository(clone) {
  const { id, diff, archive, files } = await usualCommit(clone);
  const redis = await startRedis();
  const api = await startAnthropic(() => ({ json: { findings: [] } }));
  const settings = {
    ANTHROPIC_API_KEY: api.apiKey,
    ANTHROPIC_BASE_URL: api.url,
    UPSTASH_REDIS_REST_URL: redis.url,
    UPSTASH_REDIS_REST_TOKEN: redis.token,
  };
  let server = await startWorker(settings);

  function post(query, upload) {
    const body = new FormData();
    body.append("diff", new Blob([diff]), "change.diff");
    body.append("archive", new Blob([upload]), "repo.tgz");
    return fetchOk(`${server.url}/v1/reviews?format=json&${query}`, { method: "POST", body });
  }

  async function review(graph, options = "model=off") {
    const before = redis.requests;
    const { ms, result } = await timed(() => post(`graph=${graph}&${options}`, archive));
    const report = JSON.parse(result);
    if (report.mode !== "full" || report.stored !== "durable")
      throw new Error(`The review was degraded: ${report.gaps.join(" ")}`);
    return { ms, requests: redis.requests - before, ...report.graph };
  }

  async function coldThenWarm(graph) {
    const runs = { cold: [], warm: [] };
    for (let round = 0; round < ROUNDS; round++) {
      await redis.command("FLUSHALL");
      runs.cold.push(await review(graph));
      runs.warm.push(await review(graph));
    }
    const summary = (all) => ({ ...all[0], first: all[0].ms, ms: median(all.map(({ ms }) => ms)) });
    return { cold: summary(runs.cold), warm: summary(runs.warm) };
  }

  function showReview(name, { ms, requests, files: read, parsed }, floor, [seconds, ratio] = []) {
    show(`${name} (${read} files, ${parsed} parsed)`, ms, "ms", seconds && seconds * 1000);
    show("  as a multiple of the floor", ms / floor, "×", ratio);
    show("  Redis requests", requests, "", 99);
  }

  try {
    console.log(
      `workerd and Redis: commit ${id.slice(0, 8)}, ${diff.toString().split("\n").length} lines of diff, ${files} files, ${(archive.length / 2 ** 20).toFixed(1)} MB zipped`,
    );
    const { floor } = await medians({ floor: () => unzipAndHash(archive) }, { warmUp: 1, rounds: 5 });
    show("floor: unzipping and hashing in Node", floor, "ms");
    // As many bytes, in one file that the service passes over, and a review that does next to nothing.
    const ballast = await packTar([
      { header: { name: "ballast.bin", size: archive.length }, body: randomBytes(archive.length) },
    ]);
    const send = () => post("graph=skip&model=off&specialists=risk", ballast);
    const { upload } = await medians({ upload: send }, { warmUp: 1, rounds: 3 });
    show("the upload alone", upload, "ms");
    const auto = await coldThenWarm("auto");
    show("first review of the repository", auto.cold.first, "ms");
    showReview(`cold cache, ${auto.cold.scope}`, auto.cold, floor, [3, 12]);
    showReview(`warm cache, ${auto.warm.scope}`, auto.warm, floor, [undefined, 6]);
    show("  without the upload", auto.warm.ms - upload, "ms", 1000);
    const whole = await coldThenWarm("build");
    showReview("cold cache, graph=build", whole.cold, floor, [15, 60]);
    showReview("warm cache, graph=build", whole.warm, floor);

    // Sampling slows a review, so memory has runs of its own, each in a new isolate with a cold cache.
    for (const graph of ["auto", "build"]) {
      await server.stop();
      await redis.command("FLUSHALL");
      server = await startWorker(settings);
      const inspector = await inspect(server);
      let sample;
      // While a model call is held open, the snapshot, the graph and the findings are all in memory.
      api.respondWith(async () => {
        sample ??= inspector.live();
        await sample;
        return { json: { findings: [] } };
      });
      const highWater = await inspector.highWater(() => review(graph, "specialists=risk&depth=deep"));
      const live = await sample;
      inspector.close();
      show(`memory in use at its fullest, graph=${graph}`, live.total, "MB", 96);
      show("  of which Wasm", live.wasm, "MB");
      show("  highest sample, garbage included", highWater + live.wasm, "MB");
    }

    await server.stop();
    server = await startWorker(settings);
    const inspector = await inspect(server);
    const repository = new Map(
      (await unpackTar(gunzipSync(archive))).map(({ header, data }) => [header.name, data ?? ""]),
    );
    const client = new Client({ url: server.url });
    for (const name of ["the client's first review, whose files are kept", "its second, from the kept files"]) {
      const before = redis.requests;
      const highWater = await inspector.highWater(() =>
        client.review({ diff: new Blob([diff]), repository, model: "off" }),
      );
      show(`${name}: highest sample`, highWater + (await inspector.live()).wasm, "MB");
      show("  Redis requests", redis.requests - before, "", 99);
    }
    inspector.close();
  } finally {
    await Promise.all([server.stop(), redis.stop(), api.stop()]);
  }
}
