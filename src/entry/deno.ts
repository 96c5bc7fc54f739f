import { parseArgs } from "node:util";
import { serve } from "@hono/node-server";
import { connectProcess } from "../adapters/connect-process.ts";
import { createApp } from "../apps/http/app.ts";
import type { Backend } from "../service/backend.ts";
import { RESUME_EVERY_MS, resumeJobs } from "../service/jobs/webhook.ts";
import { DENO_LIMITS } from "../service/runtime-limits.ts";
import { readSettings } from "../service/settings.ts";
import { asProblem, Problem } from "../shared/problem.ts";
import { pause } from "../shared/time-limit.ts";
import { diskAssets } from "./disk-assets.ts";

declare const Deno: {
  args: string[];
  env: { toObject(): Record<string, string> };
  serve(
    options: { hostname?: string; port?: number },
    handler: (request: Request) => Response | Promise<Response>,
  ): void;
  /** On Deno Deploy. Elsewhere it needs a flag. */
  cron?(name: string, schedule: string, handler: () => Promise<void>): void;
};

/** Deno Deploy may stop an instance after 5 s without traffic, and kills it 5 s after it has said so. */
const STAY_AWAKE_MS = 2000;
const LAST_WORDS_MS = 4000;

const { values } = parseArgs({ args: Deno.args, options: { ip: { type: "string" }, port: { type: "string" } } });
const address = { hostname: values.ip, port: Number(values.port ?? 8000) };
const environment = Deno.env.toObject();
/** Only faulty settings can make it fail, and each request is told of those. */
const connected = await Promise.resolve()
  .then(() => connectProcess(readSettings(environment), diskAssets, DENO_LIMITS))
  .catch(asProblem);
const runner = connected instanceof Problem ? null : connected.runner;

function backend(): Backend {
  if (connected instanceof Problem) throw connected;
  return connected;
}

async function resume(): Promise<void> {
  if (runner) await resumeJobs(backend());
}

const app = createApp(diskAssets, { connect: backend });

/** Only traffic keeps an instance alive there, so it calls itself while it has jobs, and a cron waits for its own. */
function serveOnDeploy(): void {
  let origin: string | undefined;
  setInterval(() => {
    if (!origin || !runner?.isBusy) return;
    fetch(origin, { method: "HEAD", redirect: "manual", signal: AbortSignal.timeout(STAY_AWAKE_MS) }).catch(
      () => undefined,
    );
  }, STAY_AWAKE_MS);
  Deno.cron?.("resume jobs", `*/${RESUME_EVERY_MS / 60_000} * * * *`, () =>
    resume().then(() => (runner?.isBusy ? runner.settled() : undefined)),
  );
  Deno.serve(address, (request) => {
    // Deno Deploy routes by this name, so it is one of the service's own.
    origin = new URL(request.url).origin;
    return app.fetch(request);
  });
}

/** `Deno.serve` does not notice that a client has left once it has sent more than a small body. `node:http` does. */
function serveAlone(): void {
  resume();
  setInterval(resume, RESUME_EVERY_MS);
  // The service limits uploads itself, and Node's 5 s would close a connection just as a proxy reuses it.
  const serverOptions = { requestTimeout: 0, keepAliveTimeout: 120_000 };
  serve({ ...address, fetch: (request) => app.fetch(request), serverOptions, overrideGlobalObjects: false });
}

for (const signal of ["SIGINT", "SIGTERM"])
  process.on(signal, () => Promise.race([runner?.shutDown(), pause(LAST_WORDS_MS)]).then(() => process.exit(0)));

if (environment.DENO_DEPLOY) serveOnDeploy();
else serveAlone();
