import { createHash } from "node:crypto";
import { toParams } from "../src/adapters/models/anthropic/request.ts";
import type { ModelRequest } from "../src/engine/model-review/model.ts";
import type { BilledTokens } from "../src/engine/model-review/usage.ts";
import { sum } from "../src/shared/collections.ts";

export const CHARACTERS_PER_TOKEN = 3.5;

export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN);
}

/** A place in a prompt, after one of its blocks. */
interface Position {
  /** Names all that comes before. */
  key: string;
  tokens: number;
  isBreakpoint: boolean;
}

function textOf({ cache_control: _, ...block }: Record<string, unknown>): string {
  const text = block.text ?? block.thinking ?? block.content;
  return typeof text === "string" ? text : JSON.stringify(block);
}

function positionsIn(request: ModelRequest<unknown>): Position[] {
  const { tools = [], system = [], messages, output_config, tool_choice } = toParams("", request);
  const blocks = [tools, output_config?.format ?? [], system, ...messages.map(({ content }) => content)]
    .flat()
    .map((block): Record<string, unknown> => (typeof block === "string" ? { text: block } : { ...block }));
  // A change of either setting is taken to miss the cache.
  const hash = createHash("sha256").update(JSON.stringify([tool_choice, output_config?.effort]));
  const texts = blocks.map(textOf);
  return texts.map((text, at) => ({
    key: hash.update(text).copy().digest("hex"),
    tokens: sum(texts.slice(0, at + 1), tokensIn),
    isBreakpoint: blocks[at]?.cache_control !== undefined,
  }));
}

/** The size of what calls share: all up to the first cache breakpoint. */
export function prefixTokens(request: ModelRequest<unknown>): number {
  return positionsIn(request).find(({ isBreakpoint }) => isBreakpoint)?.tokens ?? 0;
}

/** The API's prompt cache over one review: it starts empty, and nothing expires. */
export class SimulatedCache {
  readonly #written = new Set<string>();

  bill(request: ModelRequest<unknown>): Omit<BilledTokens, "output"> {
    const positions = positionsIn(request);
    const breakpoints = positions.filter(({ isBreakpoint }) => isBreakpoint);
    const cacheable = breakpoints.at(-1)?.tokens ?? 0;
    const cacheRead =
      positions.findLast(({ key, tokens }) => tokens <= cacheable && this.#written.has(key))?.tokens ?? 0;
    for (const { key } of breakpoints) this.#written.add(key);
    return { uncached: (positions.at(-1)?.tokens ?? 0) - cacheable, cacheWrite: cacheable - cacheRead, cacheRead };
  }
}
