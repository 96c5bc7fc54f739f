import { asBlocks, digest, unmarked } from "./anthropic-turns.ts";

const MIN_CACHED_TOKENS = 512;
/** How many blocks, ending at a breakpoint, are tried for an earlier entry. */
const LOOK_BACK = 20;

export const tokensIn = (characters) => Math.ceil(characters / 4);

/** The prompt up to each of its blocks. A setting is part of the key from the first block that it invalidates. */
function prefixesOf({ model, tools = [], system, messages, output_config, tool_choice, thinking }) {
  const format = output_config?.format;
  const parts = [
    ...tools.map((block) => ({ block, settings: ["tool"] })),
    ...asBlocks(system).map((block) => ({ block, settings: ["system", format] })),
    ...messages.flatMap(({ role, content }) =>
      asBlocks(content).map((block) => ({
        block,
        settings: [role, format, tool_choice, thinking, output_config?.effort],
      })),
    ),
  ];
  let key = model;
  let characters = 0;
  return parts.map(({ block, settings }) => {
    key = digest([key, settings, unmarked(block)]);
    characters += (block.text ?? JSON.stringify(unmarked(block))).length;
    return { key, tokens: tokensIn(characters), isBreakpoint: Boolean(block.cache_control) };
  });
}

/** The prompt's token counts, and the entries that it writes: one at each breakpoint. Nothing expires. */
export function promptUsage(body, cachedKeys) {
  const prefixes = prefixesOf(body);
  const breakpoints = prefixes.filter(({ isBreakpoint, tokens }) => isBreakpoint && tokens >= MIN_CACHED_TOKENS);
  const inReach = breakpoints.flatMap((one) => prefixes.slice(0, prefixes.indexOf(one) + 1).slice(-LOOK_BACK));
  const read = Math.max(0, ...inReach.filter(({ key }) => cachedKeys.has(key)).map(({ tokens }) => tokens));
  const cacheable = breakpoints.at(-1)?.tokens ?? 0;
  const usage = {
    input_tokens: prefixes.at(-1).tokens - cacheable,
    cache_creation_input_tokens: cacheable - read,
    cache_read_input_tokens: read,
  };
  return { keys: breakpoints.map(({ key }) => key), usage };
}
