/** Runs one input in a new isolate, and measures it. */
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { startAnthropic } from "../test/support/anthropic.ts";
import { upload } from "../test/support/repository.ts";
import { inspect } from "./inspector.ts";
import { fetchOk, timed } from "./measure.ts";
import { USUAL_DIFF } from "./usual-diff.ts";
import { startWorker } from "./worker.ts";

/** `input` is a diff, or the fields of an upload. `fetch` would lose a refusal that comes while it is still sending. */
export async function post({ url }, input, query = "model=off") {
  const encoded = new Response(typeof input === "string" ? input : upload(input));
  const body = Buffer.from(await encoded.arrayBuffer());
  const headers = ["-H", "Expect:", "-H", `Content-Type: ${encoded.headers.get("content-type")}`];
  const flags = ["-sS", "--noproxy", "*", "--data-binary", "@-", "-w", "%{http_code}", ...headers];
  const sending = promisify(execFile)("curl", [...flags, `${url}/v1/reviews?format=json&${query}`], {
    maxBuffer: 2 ** 26,
  });
  sending.child.stdin.end(body);
  const { stdout } = await sending;
  return { status: Number(stdout.slice(-3)), answer: JSON.parse(stdout.slice(0, -3)) };
}

/** The longest that `/health` waits while the work runs, which is how long the isolate went without yielding. */
async function longestStall({ url }, work) {
  let isDone = false;
  let stall = 0;
  const done = timed(work).finally(() => {
    isDone = true;
  });
  while (!isDone) {
    stall = Math.max(stall, (await timed(() => fetchOk(`${url}/health`, { headers: { connection: "close" } }))).ms);
    await sleep(25);
  }
  return { ...(await done), stall };
}

/** Gives `use` a warm isolate, and what is alive in it at rest. */
export async function withWorker(use) {
  const api = await startAnthropic(() => ({ json: { findings: [] } }));
  const server = await startWorker({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
  const inspector = await inspect(server);
  const time = (input) => longestStall(server, () => post(server, input));

  /** While a model call is held open, the change, the snapshot, the graph and the candidates are all in memory. */
  async function liveDuring(input, query = "") {
    const called = new Promise((resolve) => {
      api.respondWith(() => {
        resolve(null);
        return new Promise(() => {});
      });
    });
    const ended = await Promise.race([called, post(server, input, `depth=quick&${query}`)]);
    if (ended) throw new Error(`No model call was made: ${JSON.stringify(ended.answer.gaps ?? ended.answer)}`);
    return inspector.live();
  }

  try {
    await post(server, USUAL_DIFF);
    return await use({ server, inspector, time, liveDuring, rest: await inspector.live() });
  } finally {
    inspector.close();
    await Promise.all([server.stop(), api.stop()]);
  }
}
