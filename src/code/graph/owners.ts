import { compileGlob } from "../../shared/globs.ts";
import { splitLines } from "../../shared/text.ts";

/** GitHub uses the first of these that exists. */
export const CODEOWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"] as const;

/** The owners of a path. The last line that matches wins, and one that names nobody leaves the path unowned. */
export function readOwners(text: string): (path: string) => string[] {
  const rules = splitLines(text).flatMap((line) => {
    const [pattern, ...owners] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/(?<!\\)\s+/);
    return pattern && !/^\^?\[/.test(pattern) ? [{ matches: compileGlob(pattern.replaceAll("\\ ", " ")), owners }] : [];
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.owners ?? [];
}
