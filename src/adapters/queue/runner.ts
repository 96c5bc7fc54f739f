/** Jobs on BullMQ, so that one whose process is killed is finished by another. */
import { Queue, type Job as QueuedJob, Worker } from "bullmq";
import type { Redis } from "ioredis";
import * as z from "zod";
import type { Backend, Runner } from "../../service/backend.ts";
import { InProcessRunner } from "../../service/jobs/in-process.ts";
import { runJob } from "../../service/jobs/run.ts";
import type { Job } from "../../service/request.ts";
import { logFailure } from "../../shared/log.ts";
import { Problem } from "../../shared/problem.ts";
import { openRedis } from "../stores/redis/socket.ts";
import { packJob, unpackJob } from "./packed-job.ts";

const NAME = "jobs";
const PREFIX = "deep-review:queue";
/** A job whose process has been silent this long goes to another, well before its review would show as dead. */
const WORKING = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 2 };
/** Jobs wait for memory in the process, where they go on saying that they are alive. */
const AT_ONCE = 50;
/** The payload may hold code, so it goes as soon as the job has ended. */
const FORGETTING = { removeOnComplete: true, removeOnFail: true };

const stepsSchema = z.record(z.string(), z.string().nullable()).catch({});

async function work(queued: QueuedJob, backend: Backend): Promise<void> {
  const done = stepsSchema.parse(queued.progress);
  await runJob(
    await unpackJob(queued.data, backend.settings),
    backend,
    async <T extends string | null>(name: string, step: () => Promise<T>): Promise<T> => {
      if (!(name in done)) {
        done[name] = await step();
        await queued.updateProgress(done).catch(() => undefined);
      }
      return done[name] as T;
    },
  );
}

export class QueueRunner implements Runner {
  readonly storesJobs = false;
  readonly #own = new InProcessRunner();
  readonly #queue: Queue;
  readonly #worker: Worker;

  constructor(url: string, redis: Redis, backend: () => Backend) {
    this.#queue = new Queue(NAME, { connection: redis, prefix: PREFIX }).on("error", () => undefined);
    const settings = { ...WORKING, connection: openRedis(url, null), prefix: PREFIX, concurrency: AT_ONCE };
    this.#worker = new Worker(NAME, (queued) => work(queued, backend()), settings)
      .on("failed", (_job, error) => logFailure("queued job", error))
      // An outage is told of by each request that meets it, and by `/health`.
      .on("error", () => undefined);
  }

  async start(job: Job, backend: Backend): Promise<void> {
    // A caller's token is never stored, so its job stays with this process.
    if (Object.keys(job.request.principal.tokens ?? {}).length > 0) return this.#own.start(job, backend);
    try {
      await this.#queue.add("job", await packJob(job, backend.settings), FORGETTING);
    } catch {
      throw new Problem("store_unavailable", "Redis did not take the job. Ask for it again.", 503);
    } finally {
      job.lease?.release();
    }
  }

  /** Resolves when the running jobs have ended, and takes no more. */
  async settled(): Promise<void> {
    await Promise.all([this.#worker.close(), this.#own.settled()]);
  }

  /** What is still running from the queue goes to another process. */
  shutDown(): Promise<void> {
    return this.#own.shutDown();
  }
}
