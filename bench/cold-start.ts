import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { INJECTION } from "../test/support/diffs.ts";
import { fetchOk, median, show, timed } from "./measure.ts";
import { gzippedKilobytes, serve, startWorker } from "./worker.ts";

const ROUNDS = 7;

/** Each round starts workerd anew, so the floor holds the process's own start. */
export async function benchColdStart() {
  await (await startWorker()).stop();
  const folder = mkdtempSync(join(tmpdir(), "deep-review-empty-"));
  writeFileSync(join(folder, "empty.js"), 'export default { fetch: () => new Response("ok") };');
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const empty = await timed(() => serve(folder, ["empty.js"]));
    await empty.result.stop();
    const started = await timed(() => startWorker());
    const review = () => fetchOk(`${started.result.url}/v1/reviews`, { method: "POST", body: INJECTION });
    rounds.push({
      floor: empty.ms,
      start: started.ms,
      health: (await timed(() => fetchOk(`${started.result.url}/health`))).ms,
      first: (await timed(review)).ms,
      second: (await timed(review)).ms,
    });
    await started.result.stop();
  }
  rmSync(folder, { recursive: true });
  const of = (name) => median(rounds.map((round) => round[name]));
  console.log("workerd: a cold start");
  show("floor: an empty Worker, until it listens", of("floor"), "ms");
  show("this Worker, until it listens", of("start"), "ms", 500);
  show("then /health, which loads the service", of("health"), "ms");
  show("then a review of a small diff", of("first"), "ms");
  show("and the same again", of("second"), "ms");
  show("the bundle, gzipped", gzippedKilobytes.get(".") / 1024, "MB", 10);
}
