/** Chooses the adapters that the settings ask for. */
import { Admission } from "../service/admission.ts";
import type { Backend } from "../service/backend.ts";
import { InProcessRunner } from "../service/jobs/in-process.ts";
import { type RuntimeLimits, WORKER_LIMITS } from "../service/runtime-limits.ts";
import type { Settings } from "../service/settings.ts";
import type { Assets } from "../shared/assets.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { Linear } from "./linear/linear.ts";
import { modelFor } from "./models/index.ts";
import { createGitHub } from "./platforms/github/platform.ts";
import { createGitLab } from "./platforms/gitlab/platform.ts";
import { reply } from "./slack/reply.ts";
import { createMemoryStore } from "./stores/memory.ts";
import { createMemoryMeter, createRedisMeter } from "./stores/meter.ts";
import { createRedisStore } from "./stores/redis/store.ts";
import { overUpstash } from "./stores/redis/upstash.ts";

export function connect(
  settings: Settings,
  assets: Assets,
  log: Backend["log"] = () => undefined,
  limits: RuntimeLimits = WORKER_LIMITS,
): Backend {
  const { UPSTASH_REDIS_REST_URL: url, UPSTASH_REDIS_REST_TOKEN: token, LINEAR_API_KEY: linearKey } = settings;
  const upstash = url && token ? overUpstash({ url, token }) : null;
  const store = upstash ? createRedisStore(upstash) : createMemoryStore();
  const sharedBytes = settings.REVIEW_MEMORY_MB * MEGABYTE;
  const memoryBytes = Math.max(limits.memoryBytes, sharedBytes);
  return {
    settings,
    assets,
    store,
    meter: upstash ? createRedisMeter(upstash) : createMemoryMeter(),
    admission: new Admission(sharedBytes, (usedBytes) => store.makeRoom?.(memoryBytes - usedBytes)),
    limits: { ...limits, memoryBytes },
    model: modelFor(settings),
    platforms: [createGitLab(settings), createGitHub(settings)],
    openTracker: linearKey
      ? (signal) => new Linear({ apiKey: linearKey, apiUrl: settings.LINEAR_API_URL, signal })
      : null,
    replyInSlack: reply,
    runner: new InProcessRunner(),
    log,
  };
}
