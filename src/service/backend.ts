import type { Health } from "../contract/answers.ts";
import type { Model } from "../engine/model-review/model.ts";
import type { Services } from "../engine/pipeline.ts";
import type { SlackMessage } from "../render/slack.ts";
import type { Assets } from "../shared/assets.ts";
import { sha256 } from "../shared/hash.ts";
import { Problem } from "../shared/problem.ts";
import type { Meter, Records, Store, StoreSession } from "../shared/store.ts";
import type { Admission } from "./admission.ts";
import { type ReviewStore, saveReview } from "./history/stored-review.ts";
import { leavingConnectionsFree } from "./model-turns.ts";
import { type Connections, type Platform, platformOf } from "./ports.ts";
import type { Job } from "./request.ts";
import type { RuntimeLimits } from "./runtime-limits.ts";

/** What the settings connect the service to. It lives as long as the isolate. */
export interface Backend extends Connections {
  assets: Assets;
  store: Store;
  meter: Meter;
  admission: Admission;
  limits: RuntimeLimits;
  model: Model | null;
  replyInSlack(address: string, message: SlackMessage, audience: "in_channel" | "ephemeral"): Promise<void>;
  /** Runs the reviews that outlive their request. */
  runner: Runner;
  /** Takes one line of JSON for each review. */
  log(line: string): void;
}

export interface Runner {
  /** Its jobs are stored, so they can hold only references. */
  storesJobs: boolean;
  start(job: Job, backend: Backend): Promise<void>;
}

/** A provider's prompt cache is shared by the whole key, and a hit would tell one team what another had sent. */
function keptApart(model: Model, team: string): Model {
  const mark = sha256(team).then((digest) => `Workspace ${digest.slice(0, 12)}.\n\n`);
  return { ...model, ask: async (request) => model.ask({ ...request, system: (await mark) + request.system }) };
}

/** Deployed isolates share no memory, so a review kept there could not be found again. */
export function keepsReviews({ store, settings }: Backend): boolean {
  return store.durable || settings.SINGLE_PROCESS === true;
}

function openSession({ store }: Backend, team: string): ReviewStore & StoreSession {
  return { ...store.open(team), durable: store.durable, reconnect: () => store.open(team).records };
}

/** For what belongs to no team: locks, and the jobs that are under way. No team can have this name. */
export function commonRecords({ store }: Backend): Records {
  return store.open("/").records;
}

export function reviewStoreOf(backend: Backend, team: string): ReviewStore {
  if (keepsReviews(backend)) return openSession(backend, team);
  throw new Problem(
    "store_required",
    "This server keeps no reviews. Its operator must set UPSTASH_REDIS_REST_URL and UPSTASH_REDIS_REST_TOKEN.",
    501,
  );
}

/** What the pipeline works with, for one review of one team. */
export function servicesFor(backend: Backend, team: string): Services & { records: Records } {
  const { assets, model, limits } = backend;
  const session = openSession(backend, team);
  return {
    assets,
    model: model && leavingConnectionsFree(keptApart(model, team), limits.connections),
    cache: session.cache,
    records: session.records,
    save: keepsReviews(backend) ? (review, seals) => saveReview(session, review, seals) : undefined,
  };
}

/** The page of a review, if the operator has said where the service is. */
export function linkTo({ settings: { PUBLIC_URL: address } }: Backend, id: string): string | undefined {
  return address && new URL(`reviews/${id}`, address.replace(/\/*$/, "/")).href;
}

export async function healthOf(backend: Backend): Promise<Health> {
  const { store, model, settings, platforms, openTracker } = backend;
  const stateOf = ({ credentials, takesWebhooks }: Platform): Health["github"] => ({
    credentials,
    webhook: takesWebhooks,
  });
  const storeHealth = await store.health();
  const access = settings.API_KEYS.length > 0 ? "keys" : settings.ALLOW_ANONYMOUS ? "anonymous" : "closed";
  return {
    status: storeHealth.status === "ok" && access !== "closed" ? "ok" : "degraded",
    store: storeHealth,
    model: { configured: model !== null, name: model?.name ?? null },
    ...Object.fromEntries(platforms.map((one) => [one.name, stateOf(one)])),
    github: stateOf(platformOf(backend, {})),
    linear: { configured: openTracker !== null },
    access,
  };
}
