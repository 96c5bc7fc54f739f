/** One small real call to each service that the settings name. */
import type { Check, Diagnosis } from "../../contract/diagnosis.ts";
import { Ledger } from "../../engine/model-review/ledger.ts";
import { tryModel } from "../../engine/model-review/trial.ts";
import { Problem } from "../../shared/problem.ts";
import { keepsReviews, servicesFor } from "../backend.ts";
import { allowanceOf, checkRate } from "../quota.ts";
import type { Settings } from "../settings.ts";
import { check, failed, type Outcome, ok, skipped } from "./check.ts";
import { platformChecks, repoNamed, type Visit } from "./platforms.ts";

const MODEL_CAP_USD = 1;
const LIFETIME_SECONDS = 60;
const SENT_AS_HEADERS = [
  "ANTHROPIC_API_KEY",
  "OPENAI_API_KEY",
  "GITHUB_TOKEN",
  "GITLAB_TOKEN",
  "LINEAR_API_KEY",
  "UPSTASH_REDIS_REST_TOKEN",
] as const;

function modelAdvice(reason: string, { ANTHROPIC_API_KEY: isAnthropic }: Settings): string {
  const provider = isAnthropic ? "ANTHROPIC" : "OPENAI";
  const advice: Array<[cause: RegExp, advice: string]> = [
    [/daily spend cap|cost cap/, "Raise MAX_COST_USD or DAILY_SPEND_USD."],
    [/^Redis/, "Mend the store first."],
    [/spend cap|credit|payment/, "Add credit, or raise the account's limit, in the provider's console."],
    [/API key|not allowed/, `Set ${provider}_API_KEY to a key that may use this model.`],
    [/does not know the model/, `Check ${provider}_MODEL and ${provider}_BASE_URL.`],
    [/rate limit|overloaded|status 5/, "Try again in a minute. A review makes up to ten calls at once."],
    [/reached|in time|time ran out|stream|connection/, `Check ${provider}_BASE_URL, and that it can be reached.`],
  ];
  const otherwise = `Set ${provider}_MODEL to a model that takes tools and a JSON schema for its reply in one request.`;
  return advice.find(([cause]) => cause.test(reason))?.[1] ?? otherwise;
}

async function modelOutcome({ backend, principal, signal }: Visit): Promise<Outcome> {
  const { model, ...services } = servicesFor(backend, principal.team);
  if (!model) return skipped("None is set, so only the rules run.", "Set ANTHROPIC_API_KEY, or OPENAI_*.");
  const allowance = await allowanceOf(backend, principal, MODEL_CAP_USD);
  const ledger = new Ledger(model.price, allowance.usd);
  const startedAt = Date.now();
  const conclusion = await tryModel(model, ledger, services, signal).finally(() => allowance.settle?.(ledger.spent));
  if (conclusion.state !== "done") {
    const reason = (conclusion.state === "unaffordable" && allowance.shortfall) || conclusion.reason;
    return failed(`${reason}.`, modelAdvice(reason, backend.settings));
  }
  const spent = `in ${((Date.now() - startedAt) / 1000).toFixed(1)} s, for $${ledger.spent.toFixed(3)}`;
  const used = conclusion.lookups.length > 0 ? "used a tool" : "accepted the tools, but used none when asked,";
  return ok(`${model.name} ${used} and answered in the review's schema, ${spent}.`);
}

/** A ping would pass with a read-only token, or where scripts are forbidden. */
async function storeOutcome({ backend, principal: { team } }: Visit): Promise<Outcome> {
  const { store, meter } = backend;
  const { kind, status, detail } = await store.health();
  if (status === "down") throw new Problem("store_unavailable", `${detail}.`);
  if (kind === "memory") {
    const state = keepsReviews(backend) ? "Reviews are lost at a restart." : "Reviews are not kept.";
    return skipped(`There is no Redis. ${state}`, "Set UPSTASH_REDIS_REST_URL and its token, or REDIS_URL.");
  }
  const { records, cache, failure } = store.open(team);
  const value = crypto.randomUUID();
  const [key, listKey] = [`doctor:${value}`, `doctor-list:${value}`];
  await records.create(key, value, LIFETIME_SECONDS);
  await records.append(listKey, value, value, LIFETIME_SECONDS);
  await cache.putMany([[key, value]], LIFETIME_SECONDS);
  await meter.add(team, key, 1, LIFETIME_SECONDS);
  const readBack = [await records.read(key), (await records.list(listKey))[0], (await cache.getMany([key]))[0]];
  await Promise.all([records.delete(key), records.delete(listKey)]);
  if (readBack.some((one) => one !== value))
    throw new Problem("store_unavailable", `${failure() ?? "What was written could not be read back"}.`);
  return ok(`Wrote to ${kind === "disk" ? "the disk" : "Redis"}, and read it back.`);
}

function storeAdvice({ message }: Problem, { REDIS_URL, UPSTASH_REDIS_REST_URL }: Settings): string {
  if (!REDIS_URL && !UPSTASH_REDIS_REST_URL) return "Set DEEP_REVIEW_HOME to a folder that can be written to.";
  if (/full/.test(message)) return "Give Redis more memory, or a larger plan.";
  const variables = REDIS_URL ? "REDIS_URL" : "UPSTASH_REDIS_REST_URL and UPSTASH_REDIS_REST_TOKEN";
  return `Check ${variables}. Its user must be allowed to write and to run scripts.`;
}

async function linearOutcome({ backend, signal }: Visit): Promise<Outcome> {
  const tracker = backend.openTracker?.(signal);
  if (!tracker) return skipped("It has no key.", "Set LINEAR_API_KEY to check changes against their tickets.");
  await tracker.ticketFor({ url: "https://example.com/pull/1", branch: "deep-review-doctor" });
  return ok("It accepts the key, and the query for a pull request's ticket.");
}

/** Such a value cannot be sent in a header, and the failed call would look like a fault of the network. */
function unsendable(settings: Settings): Check[] {
  return SENT_AS_HEADERS.filter((name) => /[^ -~]/.test(settings[name] ?? "")).map((name) => ({
    name: "Settings",
    ...failed(
      `${name} holds a line break, a curly quote or another character that no key has.`,
      "Copy it again, as plain text.",
    ),
  }));
}

/** `repo` is as the option of that name takes it. */
export async function diagnose(visit: Visit, repo: string | undefined): Promise<Diagnosis> {
  const { backend, principal } = visit;
  const named = repo === undefined ? null : repoNamed(backend, repo);
  await checkRate(backend, principal);
  const groups = await Promise.all([
    check(
      "Model",
      () => modelOutcome(visit),
      () => null,
    ),
    check(
      "Store",
      () => storeOutcome(visit),
      (problem) => storeAdvice(problem, backend.settings),
    ),
    ...backend.platforms.toReversed().map((platform) => platformChecks(visit, platform, named)),
    check(
      "Linear",
      () => linearOutcome(visit),
      ({ code }) =>
        code.endsWith("_refused") ? "Set LINEAR_API_KEY to a key that may read." : "Check LINEAR_API_URL.",
    ),
  ]);
  const checks = [...unsendable(backend.settings), ...groups.flat()];
  return { ok: checks.every(({ state }) => state !== "failed"), checks };
}
