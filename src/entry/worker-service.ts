import { env } from "cloudflare:workers";
import { connect } from "../adapters/connect.ts";
import { runWorkflow, type WorkflowStep, workflowRunner } from "../adapters/workflows.ts";
import { createApp } from "../apps/http/app.ts";
import type { Backend } from "../service/backend.ts";
import { resumeJobs } from "../service/jobs/webhook.ts";
import type { Job } from "../service/request.ts";
import { readSettings } from "../service/settings.ts";
import { Problem } from "../shared/problem.ts";
import { bundledAssets } from "./bundled-assets.ts";

let shared: Backend | undefined;

function backend(): Backend {
  if ("REDIS_URL" in env && env.REDIS_URL)
    throw new Problem("bad_settings", "REDIS_URL is for Node and Deno. On Workers, set UPSTASH_REDIS_REST_URL.", 503);
  shared ??= { ...connect(readSettings(env), bundledAssets, console.log), runner: workflowRunner(env.REVIEWS) };
  return shared;
}

/** Under `npm start`, only scripts/relay.mjs knows when a client leaves. */
function watched(request: Request): Request {
  const name = request.headers.get("x-relayed-as");
  if (!env.LOCAL_RELAY_URL || !name || request.method !== "POST") return request;
  const left = new AbortController();
  fetch(env.LOCAL_RELAY_URL + encodeURIComponent(name)).then(
    ({ status }) => status === 410 && left.abort(),
    () => undefined,
  );
  return new Request(request, { signal: AbortSignal.any([request.signal, left.signal]) });
}

const app = createApp(bundledAssets, { connect: backend });

export const answer: typeof app.fetch = (request, ...rest) => app.fetch(watched(request), ...rest);

export const runJob = (job: Job, step: WorkflowStep): Promise<void> => runWorkflow(job, backend(), step);

export const resume = (): Promise<void> => resumeJobs(backend());
