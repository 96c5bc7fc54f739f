/** For a language's `prepare`, which must keep every offset. */

export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

/** The text with its comments blank and its strings empty, so that a search finds only code. `pattern` finds both. */
export function maskedBy(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => (found.startsWith("/") ? blank(found) : `"${blank(found.slice(2))}"`));
}

/** A global pattern, and text no longer than its match to put at the match's start. */
export type Rewrite = readonly [pattern: RegExp, replacement: (found: string, at: number) => string];

/** Finds each pattern in `code`, which is `text` masked, and changes the letters of `text` that its replacement does. */
export function rewritten(text: string, code: string, rewrites: readonly Rewrite[]): string {
  const letters = text.split("");
  for (const [pattern, replacement] of rewrites)
    for (const { 0: found, index } of code.matchAll(pattern))
      for (const [at, letter] of replacement(found, index).split("").entries())
        if (letter !== found[at]) letters[index + at] = letter;
  return letters.join("");
}
