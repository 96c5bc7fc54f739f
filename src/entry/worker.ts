import { env, WorkflowEntrypoint, type WorkflowStep } from "cloudflare:workers";
import { connect } from "../adapters/connect.ts";
import { createApp } from "../apps/http/app.ts";
import type { Backend, Runner } from "../service/backend.ts";
import { runJob } from "../service/jobs/run.ts";
import { resumeJobs } from "../service/jobs/webhook.ts";
import type { Job } from "../service/request.ts";
import { readSettings } from "../service/settings.ts";
import { bundledAssets } from "./bundled-assets.ts";

/** A step throws only if its isolate dies. Its time limit is above the longest `deadline_ms`. */
const STEP = { retries: { limit: 1, delay: "5 seconds" }, timeout: "70 minutes" };

let shared: Backend | undefined;

function backend(): Backend {
  shared ??= { ...connect(readSettings(env), bundledAssets, console.log), runner: workflowRunner };
  return shared;
}

export class ReviewWorkflow extends WorkflowEntrypoint {
  run({ payload }: { payload: Job }, step: WorkflowStep): Promise<void> {
    return runJob(payload, backend(), (name, work) => step.do(name, STEP, work));
  }
}

const workflowRunner: Runner = {
  storesJobs: true,
  async start(job) {
    // A job may be started again, and an instance's id can be used only once.
    await env.REVIEWS.create({ id: `${job.id}-${crypto.randomUUID().slice(0, 8)}`, params: job });
  },
};

export default {
  fetch: createApp(bundledAssets, { connect: backend }).fetch,
  scheduled: (): Promise<void> => resumeJobs(backend()),
};
