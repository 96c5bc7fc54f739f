/** What the regular expression in a check or a replacement lets through. */
import type { Node } from "../syntax/nodes.ts";
import type { Source } from "../syntax/source.ts";
import { ingredientsOf } from "./ingredients.ts";
import type { Hazard } from "./table.ts";

/** The first constant text behind any of these: a literal, or what a pattern was compiled from. */
export function patternAmong(source: Source, candidates: ReadonlyArray<Node | null | undefined>): string | null {
  for (const candidate of candidates) {
    const parts = candidate ? ingredientsOf(source, candidate) : [];
    const found = parts.find((node) => node.kind === "literal" && (node.type === "regex" || node.type === "string"));
    if (found?.kind === "literal") return found.value;
  }
  return null;
}

/** It matches any character outside a set, as `[^a-z]` and `\W` do. PHP's patterns start with a delimiter. */
export function matchesStrangers(pattern: string): boolean {
  return /^[/#~]?\(?(\[\^|\\+[WD])/.test(pattern);
}

/** All of a text that matches is drawn from what the pattern lists. */
export function isTight(pattern: string, hazard: Hazard, matchesWhole: boolean): boolean {
  if (hazard === "url" && /:\\*\/\\*\//.test(pattern)) return /\\\.\(?[a-z|]+\)?(\\*\/|\(|\$|\\+z)/i.test(pattern);
  const isAnchored = matchesWhole || /(\$|\\[zZ])\)?[/#~]?[a-zA-Z]{0,4}$/.test(pattern);
  return isAnchored && !/(?<!\\)\.[*+]|\\S/.test(pattern.replace(/\[[^\]]{0,500}\]/g, ""));
}

/** To replace all that it matches leaves nothing harmful. */
export function removesHarm(pattern: string, replacement: string | null, hazard: Hazard): boolean {
  if (matchesStrangers(pattern)) return true;
  if (hazard === "html") return /^[/#~]?(<[/#~]?$|\[[^\]]*<)/.test(pattern);
  if (hazard === "path") return /^(\\*\/$|[#~/]?\[[^\]]*\/)/.test(pattern);
  const doublesQuotes = /^\\?['"]$/.test(pattern) && (replacement?.length ?? 0) > 1;
  return doublesQuotes && hazard !== "url" && hazard !== "object";
}
