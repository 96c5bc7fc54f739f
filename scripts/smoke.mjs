// Checks a running service. Usage: [DEEP_REVIEW_KEY=…] node scripts/smoke.mjs URL
import { readFileSync } from "node:fs";

const [url] = process.argv.slice(2);
if (!URL.canParse(url)) {
  console.error("Give the service's address: npm run smoke -- https://deep-review.example.workers.dev");
  process.exit(2);
}
const key = process.env.DEEP_REVIEW_KEY;
const diff = readFileSync(new URL("../samples/orders.diff", import.meta.url));

async function call(path, { status = 200, headers, ...init } = {}) {
  const response = await fetch(new URL(path, url), {
    ...init,
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    signal: AbortSignal.timeout(120_000),
  });
  const text = await response.text();
  if (response.status !== status) throw new Error(`HTTP ${response.status}, not ${status}: ${text.slice(0, 300)}`);
  return text;
}

const ask = (query, options) => call(`/v1/reviews?${query}`, { method: "POST", body: diff, ...options });

function demand(holds, failure) {
  if (!holds) throw new Error(failure);
}

const checks = {
  async "is healthy"() {
    const health = await call("/health");
    demand(JSON.parse(health).status === "ok", health);
  },
  async "blocks the sample's injection"() {
    const { findings } = JSON.parse(await ask("format=json&model=off&fail_on=gate", { status: 422 }));
    demand(findings[0]?.rule === "sql-injection", "the injection was not found");
  },
  async "streams events"() {
    const events = await ask("model=off", { headers: { accept: "text/event-stream" } });
    demand(events.includes("event: report"), "the stream ended without a report");
  },
  async "finishes a model pass, if it has a key"() {
    const { overall, gaps } = JSON.parse(await ask("format=json&specialists=correctness"));
    demand(overall.complete, gaps[0]);
  },
};

for (const [name, check] of Object.entries(checks)) {
  try {
    await check();
    console.log(`ok      ${name}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${error.cause?.message ?? error.message}`);
    process.exitCode = 1;
  }
}
if (!process.exitCode) console.log("All checks passed.");
