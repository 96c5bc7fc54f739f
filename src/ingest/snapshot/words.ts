const IDENTIFIER_PART = String.raw`[\p{L}\p{N}_]`;

/**
 * Gives those of `words` that a text holds as whole identifiers. `$` counts as a boundary, since PHP and string
 * templates put it before a name: a search may find too much, but never too little.
 */
export function createWordFinder(words: readonly string[]): (text: string) => string[] {
  const patterns = [...new Set(words)]
    .filter((word) => word !== "")
    .map((word) => {
      const escaped = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      return { word, pattern: new RegExp(`(?<!${IDENTIFIER_PART})${escaped}(?!${IDENTIFIER_PART})`, "u") };
    });
  return (text) =>
    patterns.filter(({ word, pattern }) => text.includes(word) && pattern.test(text)).map(({ word }) => word);
}
