import { createMemoryStore } from "../src/adapters/stores/memory.ts";
import type { Model } from "../src/engine/model-review/model.ts";
import type { Services } from "../src/engine/pipeline.ts";
import { diskAssets } from "../src/entry/disk-assets.ts";

/** A store of its own for each review, so that none learns from another. */
export function freshServices(model: Model | null): Services {
  const { cache } = createMemoryStore().open("eval");
  return { assets: diskAssets, model, cache };
}
