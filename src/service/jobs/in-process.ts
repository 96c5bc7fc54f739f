import { asProblem, Problem } from "../../shared/problem.ts";
import type { Backend, Runner } from "../backend.ts";
import type { Job } from "../request.ts";
import { runJob } from "./run.ts";

export class InProcessRunner implements Runner {
  readonly storesJobs = false;
  /** Each running job, and what stops it. */
  readonly #running = new Map<Promise<unknown>, AbortController>();

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  async start(job: Job, backend: Backend): Promise<void> {
    const shutdown = new AbortController();
    const ended: Promise<unknown> = runJob(job, backend, (_name, work) => work(), shutdown.signal)
      .catch(asProblem)
      .finally(() => this.#running.delete(ended));
    this.#running.set(ended, shutdown);
  }

  /** Resolves when the jobs that are running now have ended. */
  async settled(): Promise<void> {
    await Promise.all(this.#running.keys());
  }

  /** For a process that is about to end. Each job records its failure and reports it; a webhook's is run again later. */
  shutDown(): Promise<void> {
    const detail = "The server was stopped before the review finished, and nothing was approved. Ask for it again.";
    for (const shutdown of this.#running.values()) shutdown.abort(new Problem("review_died", detail, 500));
    return this.settled();
  }
}
