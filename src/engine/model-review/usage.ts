/** Tokens, and what they cost. */

export interface Usage {
  /** Every token of the prompt: uncached, written to the cache and read from it. */
  inputTokens: number;
  /** The part of `inputTokens` that was read from the cache. */
  cachedTokens: number;
  outputTokens: number;
  costUsd: number;
}

/** The four counts that are billed at different rates. */
export interface BilledTokens {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

/** In US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheWriteFactor: number;
  cacheReadFactor: number;
  longPrompt?: { aboveTokens: number; factor: number };
  /** The model is not known, and is counted at the dearest rates that are. */
  isAssumed?: true;
}

export const NO_TOKENS: BilledTokens = Object.freeze({ uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0 });
export const NO_USAGE: Usage = Object.freeze({ inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 });

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    costUsd: a.costUsd + b.costUsd,
  };
}

export function promptTokens({ uncached, cacheWrite, cacheRead }: BilledTokens): number {
  return uncached + cacheWrite + cacheRead;
}

function costUsd(price: Price, tokens: BilledTokens): number {
  const input = tokens.uncached + tokens.cacheWrite * price.cacheWriteFactor + tokens.cacheRead * price.cacheReadFactor;
  const { longPrompt } = price;
  const factor = longPrompt && promptTokens(tokens) > longPrompt.aboveTokens ? longPrompt.factor : 1;
  return (factor * (input * price.input + tokens.output * price.output)) / 1_000_000;
}

export function pricedUsage(price: Price, tokens: BilledTokens): Usage {
  return {
    inputTokens: promptTokens(tokens),
    cachedTokens: tokens.cacheRead,
    outputTokens: tokens.output,
    costUsd: costUsd(price, tokens),
  };
}
