/** For a language's `prepare`, which must keep every offset. */

export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

/** The text with its comments blank and its strings empty, so that a search finds only code. `pattern` finds both. */
export function maskedBy(pattern: RegExp, text: string): string {
  return text.replace(pattern, (found) => (found.startsWith("/") ? blank(found) : `"${blank(found.slice(2))}"`));
}
