import { diskAssets } from "../src/entry/disk-assets.ts";
import type { Model } from "../src/model/model.ts";
import type { Services } from "../src/review/pipeline.ts";
import { createMemoryStore } from "../src/store/memory-store.ts";

/** A store of its own for each review, so that none learns from another. */
export function freshServices(model: Model | null): Services {
  const { cache, failure } = createMemoryStore().open("eval");
  return { assets: diskAssets, model, cache, shelf: null, storeFailure: failure };
}
