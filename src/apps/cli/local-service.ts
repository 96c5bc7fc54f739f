/** The service, in this process. */

import { connect } from "../../adapters/connect.ts";
import { MODEL_SETTINGS, modelFor } from "../../adapters/models/index.ts";
import { NO_LIMITS } from "../../service/runtime-limits.ts";
import { readSettings, type Settings } from "../../service/settings.ts";
import type { Assets } from "../../shared/assets.ts";
import { Problem } from "../../shared/problem.ts";
import type { Store } from "../../shared/store.ts";
import type { Client, ClientSettings } from "../client/client.ts";
import { refusal } from "./failure.ts";
import { LocalClient } from "./local-client.ts";

const ALWAYS = ["GITHUB_API_URL", "GITLAB_URL", "LINEAR_API_KEY", "LINEAR_API_URL"];

export interface Local {
  store: Store;
  assets: Assets;
}

function settingsOf(usesModel: boolean): Settings {
  // Many shells hold a key for other programs, so the model's settings are not even read without `--model`.
  const variables = [...ALWAYS, ...(usesModel ? MODEL_SETTINGS : [])].map((name) => [name, process.env[name]]);
  // The user is the operator, so `--max-cost-usd` has no cap above it.
  const own = { ALLOW_ANONYMOUS: true, LOCAL_USER: true, MAX_COST_USD: Number.MAX_SAFE_INTEGER };
  try {
    return readSettings({ ...Object.fromEntries(variables), ...own });
  } catch (error) {
    throw error instanceof Problem ? refusal(error.message.replace(/^.*?:/, "Correct these variables:")) : error;
  }
}

/** Gives a way to make its clients. */
export function localService(
  { store, assets }: Local,
  usesModel: boolean,
): (tokens: Partial<ClientSettings>) => Client {
  const settings = settingsOf(usesModel);
  if (usesModel && !modelFor(settings))
    throw refusal("`--model` needs ANTHROPIC_API_KEY, OPENAI_API_KEY or OPENAI_BASE_URL.");
  const backend = { ...connect(settings, assets, undefined, NO_LIMITS), store };
  const fetch = async (request: Request): Promise<Response> =>
    (await import("../http/app.ts")).createApp(assets, { connect: () => backend }).fetch(request);
  return (tokens) => new LocalClient(backend, { ...tokens, url: "http://localhost", fetch });
}
