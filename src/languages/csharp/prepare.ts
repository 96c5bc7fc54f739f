/** `this` as a value. Before `(`, `[` or a type it belongs to a constructor, an indexer or an extension method. */
const THIS_VALUE = /\bthis\b(?!\s*[([]|\s+(?!(?:is|as|switch|with|where|select)\b)[\w@])/g;

/** The grammar has no node for `this`, so `f(this)` would lose its argument. This makes it an identifier. */
export function prepare(text: string): string {
  return text.replace(THIS_VALUE, "thi_");
}
