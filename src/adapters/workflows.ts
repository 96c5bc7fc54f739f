/** Jobs as Cloudflare Workflows. */
import type { Backend, Runner } from "../service/backend.ts";
import { runJob } from "../service/jobs/run.ts";
import type { Job } from "../service/request.ts";

/** The little of Cloudflare's types that is used. Its own clash with those of Node and the DOM. */
export interface Workflow {
  create(instance: { id: string; params: Job }): Promise<unknown>;
}

export interface WorkflowStep {
  do<T>(name: string, config: object, work: () => Promise<T>): Promise<T>;
}

export function workflowRunner(workflow: Workflow): Runner {
  return {
    storesJobs: true,
    async start(job) {
      // A job may be started again, and an instance's id can be used only once.
      await workflow.create({ id: `${job.id}-${crypto.randomUUID().slice(0, 8)}`, params: job });
    },
  };
}

/** A step throws only if its isolate dies: the job keeps within the step's time. */
export function runWorkflow(job: Job, backend: Backend, step: WorkflowStep): Promise<void> {
  const config = { retries: { limit: 1, delay: "5 seconds" }, timeout: backend.limits.stepMs };
  return runJob(job, backend, (name, work) => step.do(name, config, work));
}
