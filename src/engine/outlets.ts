/**
 * The two ways by which text leaves a review: as a report, from which every format, event, post and stored record is
 * made, and as a request to the model. Code that shortens a text masks it first, since half a secret is not
 * recognised. Whatever it misses is masked here.
 */
import { LRUCache } from "lru-cache";
import { code, shortened } from "../shared/wording.ts";
import type { Change } from "./ingest/change.ts";
import type { Model } from "./model-review/model.ts";

/** Programs look things up by these. */
const ADDRESSES = new Set([
  "file",
  "files",
  "path",
  "paths",
  "old_path",
  "location",
  "change_id",
  "target",
  "narrowed_to",
]);
const MAX_DETAIL = 300;
const REMEMBERED_CHARACTERS = 1_000_000;

/** A report repeats its sentences, and every turn of a conversation repeats the earlier ones. */
function remembering(mask: Change["mask"]): Change["mask"] {
  const known = new LRUCache<string, string>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 100,
    memoMethod: (text) => mask(text),
  });
  return (text) => known.memo(text);
}

/** A report, or a part of one, with every sentence masked. Single words are its ids, links and vocabulary. */
export function maskedReport<T>(report: T, change: Change): T {
  const mask = remembering(change.mask);
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return /\s/.test(value) ? mask(value) : value;
    if (Array.isArray(value)) return value.map(visit);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, ADDRESSES.has(key) ? inner : visit(inner)]),
    );
  };
  return visit(report) as T;
}

/** What the model itself said goes back as it came, because the API checks its signature. */
export function maskedModel(model: Model, change: Change): Model {
  const mask = remembering(change.mask);
  return {
    ...model,
    async ask(request) {
      const outcome = await model.ask({
        ...request,
        context: mask(request.context),
        brief: mask(request.brief),
        history: request.history.map((turn) => ({
          ...turn,
          results: turn.results.map((result) => ({ ...result, text: mask(result.text) })),
        })),
      });
      if (outcome.status !== "failed" || !outcome.detail) return outcome;
      // The provider's own words may quote the prompt.
      const { detail, ...failed } = outcome;
      return { ...failed, reason: `${failed.reason}: ${code(shortened(change.mask(detail), MAX_DETAIL))}` };
    },
  };
}
