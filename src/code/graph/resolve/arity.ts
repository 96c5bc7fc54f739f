import { Flag, TRAILING_LAMBDA } from "../facts/facts.ts";
import type { CodeSymbol } from "../file.ts";

export type Mismatch =
  | { kind: "too-few"; missing: string }
  | { kind: "too-many"; most: number }
  | { kind: "unknown-keyword" | "given-twice"; keyword: string };

export const bare = (parameter: string): string => parameter.replace(/^:|\?$/g, "");
const isPositional = (parameter: string): boolean => parameter[0] !== ":" && parameter[0] !== "*";

/** Null if the function takes a call with this many positional arguments and these keywords. */
export function accepts(symbol: CodeSymbol, count: number, keywords: readonly string[]): Mismatch | null {
  const { parameters } = symbol.definition;
  if (keywords.at(-1) !== TRAILING_LAMBDA || !parameters) return fills(symbol, parameters, count, keywords);
  if (parameters.length === 0) return fills(symbol, parameters, count + 1, keywords.slice(0, -1));
  return fills(symbol, parameters.at(-1) === "*" ? parameters : parameters.slice(0, -1), count, keywords.slice(0, -1));
}

/** The same for a caller that cannot use the function's defaults. */
export function acceptsInFull(symbol: CodeSymbol, count: number): Mismatch | null {
  const { parameters } = symbol.definition;
  // A constructor whose parameters all have defaults gets a twin with none.
  const isBare = count === 0 && symbol.kind === "constructor";
  return fills(symbol, isBare ? parameters : parameters?.map(bare), count, []);
}

function fills(
  symbol: CodeSymbol,
  parameters: readonly string[] | undefined,
  count: number,
  keywords: readonly string[],
): Mismatch | null {
  if (!parameters || count < 0 || keywords.includes("*") || symbol.has(Flag.Open | Flag.Accessor)) return null;
  if (symbol.has(Flag.Optional) && count + keywords.length === 0) return null;
  if (keywords.length === 0 && count === parameters.length && parameters.every(isPositional)) return null;
  const isLenient = symbol.file.traits.looseParameters === true;
  const positional = parameters.filter(isPositional);
  const asHash = isLenient && keywords.length > 0 && !parameters.some((one) => one.startsWith(":") || one === "**");
  const given = count + Number(asHash);
  const names = asHash ? [] : keywords;
  if (given > positional.length && !parameters.includes("*")) return { kind: "too-many", most: positional.length };
  // Where a list of a declared type gathers the other arguments, that list may be given by name.
  const { restTakesKeywords, namedArguments, typedSignatures } = symbol.file.traits;
  const takesAnyKeyword = parameters.includes(restTakesKeywords || (namedArguments && typedSignatures) ? "*" : "**");
  const keyword = takesAnyKeyword ? undefined : names.find((name) => !parameters.some((one) => bare(one) === name));
  if (keyword !== undefined) return { kind: "unknown-keyword", keyword };
  const twice =
    names.length === 0 || parameters.includes("**")
      ? undefined
      : positional
          .slice(0, given)
          .map(bare)
          .find((one) => names.includes(one));
  if (twice !== undefined && symbol.file.traits.keywordsComeLast) return { kind: "given-twice", keyword: twice };
  const unfilled = [...positional.slice(given), ...parameters.filter((one) => one.startsWith(":"))];
  const spare = positional.slice(0, given).filter((one) => one.endsWith("?")).length;
  const required = unfilled.filter((one) => !one.endsWith("?") && !names.includes(bare(one)));
  const missing = required[isLenient ? spare : 0];
  return missing === undefined ? null : { kind: "too-few", missing: bare(missing) };
}
