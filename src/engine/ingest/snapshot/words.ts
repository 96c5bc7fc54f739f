// Shared by all words, because compiling these classes takes longer than most searches do.
const STARTS_WORD = /(?<![\p{L}\p{N}_])/uy;
const ENDS_WORD = /(?![\p{L}\p{N}_])/uy;

/**
 * Gives those of `words` that a text holds as whole identifiers. `$` counts as a boundary, since PHP and string
 * templates put it before a name: a search may find too much, but never too little.
 */
export function createWordFinder(words: readonly string[]): (text: string) => string[] {
  const wanted = [...new Set(words)].filter((word) => word !== "");
  return (text) => wanted.filter((word) => holdsWord(text, word));
}

export function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
    STARTS_WORD.lastIndex = at;
    ENDS_WORD.lastIndex = at + word.length;
    if (STARTS_WORD.test(text) && ENDS_WORD.test(text)) return true;
  }
  return false;
}
