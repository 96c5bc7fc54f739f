import type { Assets } from "../core/assets.ts";
import { createAnthropicModel } from "../model/anthropic.ts";
import type { Model } from "../model/model.ts";
import type { Services } from "../review/pipeline.ts";
import { createMemoryStore } from "../store/memory-store.ts";
import { createRedisStore } from "../store/redis-store.ts";
import type { Store } from "../store/store.ts";
import type { Settings } from "./settings.ts";

/** What the settings connect the app to. It lives as long as the isolate. */
export interface Backend {
  settings: Settings;
  assets: Assets;
  store: Store;
  model: Model | null;
}

export interface AppEnv {
  Variables: { backend: Backend; team: string };
}

export function connect(settings: Settings, assets: Assets): Backend {
  const { UPSTASH_REDIS_REST_URL: url, UPSTASH_REDIS_REST_TOKEN: token, ANTHROPIC_API_KEY: apiKey } = settings;
  return {
    settings,
    assets,
    store: url && token ? createRedisStore({ url, token }) : createMemoryStore(),
    model: apiKey
      ? createAnthropicModel({ apiKey, baseUrl: settings.ANTHROPIC_BASE_URL, model: settings.ANTHROPIC_MODEL })
      : null,
  };
}

export function servicesFor({ assets, model, store, settings }: Backend, team: string): Services {
  const { cache, records, failure } = store.open(team);
  // Deployed isolates share no memory, so a review kept there could not be found again.
  const canKeep = store.durable || settings.SINGLE_PROCESS === true;
  return { assets, model, cache, shelf: canKeep ? { records, durable: store.durable } : null, storeFailure: failure };
}
