import { modelFor } from "../adapters/models/index.ts";
import { createAppTokens } from "../adapters/platforms/github/app-token.ts";
import { createMemoryStore } from "../adapters/stores/memory.ts";
import { createMemoryMeter, createRedisMeter, type Meter } from "../adapters/stores/meter.ts";
import { createRedisStore } from "../adapters/stores/redis/store.ts";
import type { Model } from "../engine/model-review/model.ts";
import type { Services } from "../engine/pipeline.ts";
import type { Assets } from "../shared/assets.ts";
import { MEGABYTE } from "../shared/bytes.ts";
import { sha256 } from "../shared/hash.ts";
import { Problem } from "../shared/problem.ts";
import type { Store } from "../shared/store.ts";
import { Admission } from "./admission.ts";
import type { ReviewStore } from "./history/stored-review.ts";
import type { Settings } from "./settings.ts";

/** What the settings connect the service to. It lives as long as the isolate. */
export interface Backend {
  settings: Settings;
  assets: Assets;
  store: Store;
  meter: Meter;
  admission: Admission;
  model: Model | null;
  /** The server's own token for a repository. Null if it has no GitHub credentials. */
  githubToken: ((repo: string, signal: AbortSignal) => Promise<string>) | null;
  /** Takes one line of JSON for each review. */
  log(line: string): void;
}

function githubTokenOf(settings: Settings): Backend["githubToken"] {
  const {
    GITHUB_API_URL: apiUrl,
    GITHUB_APP_ID: appId,
    GITHUB_APP_PRIVATE_KEY: privateKey,
    GITHUB_TOKEN: token,
  } = settings;
  if (appId && privateKey) return createAppTokens({ apiUrl, appId, privateKey });
  return token ? async () => token : null;
}

export function connect(settings: Settings, assets: Assets, log: Backend["log"] = () => undefined): Backend {
  const { UPSTASH_REDIS_REST_URL: url, UPSTASH_REDIS_REST_TOKEN: token } = settings;
  return {
    settings,
    assets,
    store: url && token ? createRedisStore({ url, token }) : createMemoryStore(),
    meter: url && token ? createRedisMeter({ url, token }) : createMemoryMeter(),
    admission: new Admission(settings.REVIEW_MEMORY_MB * MEGABYTE),
    log,
    model: modelFor(settings),
    githubToken: githubTokenOf(settings),
  };
}

/** Anthropic's prompt cache is shared by the whole key, and a hit would tell one team what another had sent. */
function keptApart(model: Model, team: string): Model {
  const mark = sha256(team).then((digest) => `Workspace ${digest.slice(0, 12)}.\n\n`);
  return { ...model, ask: async (request) => model.ask({ ...request, system: (await mark) + request.system }) };
}

export function servicesFor({ assets, model, store, settings }: Backend, team: string): Services {
  const { cache, records, failure } = store.open(team);
  // Deployed isolates share no memory, so a review kept there could not be found again.
  const canKeep = store.durable || settings.SINGLE_PROCESS === true;
  return {
    assets,
    model: model && keptApart(model, team),
    cache,
    reviews: canKeep ? { records, durable: store.durable } : null,
    storeFailure: failure,
  };
}

export function reviewStoreOf(backend: Backend, team: string): ReviewStore {
  const { reviews } = servicesFor(backend, team);
  if (reviews) return reviews;
  throw new Problem(
    "store_required",
    "This server keeps no reviews. Its operator must set UPSTASH_REDIS_REST_URL and UPSTASH_REDIS_REST_TOKEN.",
    501,
  );
}
