import picomatch from "picomatch/posix.js";
import { splitLines } from "../core/text.ts";

/** GitHub uses the first of these that exists. */
export const CODEOWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"] as const;

const MAX_WILDCARDS = 6;

function matcherOf(pattern: string): (path: string) => boolean {
  const body = pattern.replace(/^\/|\/$/g, "").replace(/[[\]{}()!+@]/g, "\\$&");
  const glob = /^\/|\/./.test(pattern) ? body : `**/${body}`;
  // A pattern also covers what is inside a folder of that name, except that `docs/*` is one level only.
  const globs = pattern.endsWith("/*") ? [glob] : pattern.endsWith("/") ? [`${glob}/**`] : [glob, `${glob}/**`];
  return body === "" || (body.match(/\*+/g)?.length ?? 0) > MAX_WILDCARDS
    ? () => body === ""
    : picomatch(globs, { dot: true });
}

/** The owners of a path. The last line that matches wins, and one that names nobody leaves the path unowned. */
export function readOwners(text: string): (path: string) => string[] {
  const rules = splitLines(text).flatMap((line) => {
    const [pattern, ...owners] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/(?<!\\)\s+/);
    return pattern && !/^\^?\[/.test(pattern) ? [{ matches: matcherOf(pattern.replaceAll("\\ ", " ")), owners }] : [];
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}
