/** The backend of a process that lives long, on Node or Deno. It may have sockets, and jobs that outlast it. */
import type { Backend, Runner } from "../service/backend.ts";
import { InProcessRunner } from "../service/jobs/in-process.ts";
import type { RuntimeLimits } from "../service/runtime-limits.ts";
import type { Settings } from "../service/settings.ts";
import type { Assets } from "../shared/assets.ts";
import { connect } from "./connect.ts";
import { createRedisMeter } from "./stores/meter.ts";
import { createRedisStore } from "./stores/redis/store.ts";

export interface ProcessBackend extends Backend {
  runner: Runner & Pick<InProcessRunner, "settled" | "shutDown"> & { isBusy?: boolean };
}

/** A store on REDIS_URL, with no queue. Its library is loaded only here. */
export async function connectRedis(
  url: string,
): Promise<Pick<Backend, "store" | "meter"> & { redis: import("ioredis").Redis }> {
  const { openRedis, overSocket } = await import("./stores/redis/socket.ts");
  const redis = openRedis(url, 1);
  const transport = overSocket(redis);
  return { redis, store: createRedisStore(transport), meter: createRedisMeter(transport) };
}

export async function connectProcess(
  settings: Settings,
  assets: Assets,
  limits: RuntimeLimits,
): Promise<ProcessBackend> {
  const usual = connect(settings, assets, console.log, limits);
  const url = settings.REDIS_URL;
  if (!url) return { ...usual, runner: new InProcessRunner() };
  const [{ redis, ...shared }, { QueueRunner }] = await Promise.all([connectRedis(url), import("./queue/runner.ts")]);
  const backend: ProcessBackend = { ...usual, ...shared, runner: new QueueRunner(url, redis, () => backend) };
  return backend;
}
