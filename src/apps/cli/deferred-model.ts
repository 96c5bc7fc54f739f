/** The build puts this between the backend and Anthropic's SDK, a quarter of all the code, which few runs need. */
import type { AnthropicSettings } from "../../adapters/models/anthropic/model.ts";
import type { Model } from "../../engine/model-review/model.ts";

let create: ((settings: AnthropicSettings) => Model) | undefined;

export async function loadModel(): Promise<void> {
  create = (await import("../../adapters/models/anthropic/model.ts")).createAnthropicModel;
}

export function createAnthropicModel(settings: AnthropicSettings): Model {
  if (!create) throw new Error("`loadModel` must be awaited before a backend with a key is connected.");
  return create(settings);
}
