const KEYWORD_AS_KEY = /(\$\w+\[)(class|default|list|array|function|for|new|print|case|use|static|public|private)\]/g;

/** In a string, `$row[class]` has a key that needs no quotes. The grammar takes it for a keyword, so it is disguised. */
export function prepare(text: string): string {
  return text.replace(KEYWORD_AS_KEY, (_, head: string, key: string) => `${head}_${key.slice(1)}]`);
}
