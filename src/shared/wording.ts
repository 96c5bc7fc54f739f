/** Sentences in findings and gaps mark code with backticks; each format decides how to show it. */

const MAX_CODE_LENGTH = 80;

/** Code or a path inside a sentence, on one line. */
export function code(text: string): string {
  return `\`${text.replace(/\s+/g, " ").replaceAll("`", "ˋ").trim() || " "}\``;
}

/** Mask secrets before shortening: half a secret can no longer be recognised. */
export function shortened(text: string, length: number = MAX_CODE_LENGTH): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  // Not `toLocaleString`, whose first call takes 10 ms.
  return `${String(count).replace(/(?<!\..*)\B(?=(\d{3})+\b)/g, ",")} ${count === 1 ? one : many}`;
}

/** "a, b and c", or "a, b and 7 more" past the limit. */
export function listed(items: readonly string[], limit = 5): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : (shown[0] ?? "");
}

/** "12 of `a` and 3 of `b`", the most frequent first. */
export function tally(counts: Iterable<readonly [name: string, count: number]>): string {
  const ordered = [...counts].sort(([, a], [, b]) => b - a);
  return listed(
    ordered.map(([name, count]) => `${count.toLocaleString("en")} of ${code(name)}`),
    10,
  );
}

/** The lower-case words of a path or a name in any style: `src/OAuthToken_store` has `src o auth token store`. */
export function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}

export function withoutSpacing(text: string): string {
  return text.replace(/\s+/g, "");
}

/** A name without the marks that are no part of a word: `#count` gives `count`, and `valid?` gives `valid`. */
export function bareName(name: string): string {
  return name.replace(/^#|[?!=]$/g, "");
}

/** The text split at all that cannot be part of an identifier. */
export function identifiersIn(text: string): string[] {
  return text.split(/[^\w$]+/);
}
