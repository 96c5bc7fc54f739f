import { LRUCache } from "lru-cache";
import picomatch from "picomatch/posix.js";

/** Each wildcard multiplies the ways in which a pattern can fail to match, and patterns come from users. */
const MAX_WILDCARDS = 6;
const MAX_LENGTH = 300;

const matchers = new LRUCache<string, (path: string) => boolean>({ max: 2000 });

export function isUsableGlob(pattern: string): boolean {
  return pattern !== "" && pattern.length <= MAX_LENGTH && (pattern.match(/\*+|\{/g)?.length ?? 0) <= MAX_WILDCARDS;
}

function compile(pattern: string): (path: string) => boolean {
  const body = pattern.replace(/^\.?\/|\/$/g, "").replace(/[[\]()!+@]/g, "\\$&");
  if (body === "") return () => true;
  const glob = /^\/|\/./.test(pattern) ? body : `**/${body}`;
  const globs = pattern.endsWith("/*") ? [glob] : pattern.endsWith("/") ? [`${glob}/**`] : [glob, `${glob}/**`];
  return picomatch(globs, { dot: true });
}

/**
 * Patterns as in CODEOWNERS: one with no inner slash matches at any depth, and a folder's name covers all that is in
 * it, except that `docs/*` is one level only.
 */
export function matchesPath(pattern: string, path: string): boolean {
  if (!isUsableGlob(pattern)) return false;
  const matches = matchers.get(pattern) ?? compile(pattern);
  matchers.set(pattern, matches);
  return matches(path);
}
