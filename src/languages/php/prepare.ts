import { blank } from "../masking.ts";

/** In a string, `$row[class]` has a key that needs no quotes. The grammar takes it for a keyword, so it is disguised. */
const KEYWORD_AS_KEY =
  /(\$\w+\[)(class|default|list|array|function|for|new|print|case|use|static|public|private|protected|switch|match|end\w+)\]/gi;
/** The grammar knows a second visibility only on a property that is no parameter, and no `(void)`. */
const UNREAD = /\b(?:private|protected)\(set\)(?<=\b(?:public|protected) \w+\(set\))|\(void\)(?= ?[\w$\\])/g;
/** Nor does it know a comma after the last name of `use App\{A, B}`. */
const LAST_COMMA = /(\buse [\w\\ ]+\\\{[^{};]*),(?=\s*\})/g;

export function prepare(text: string): string {
  return text
    .replace(KEYWORD_AS_KEY, (_, head: string, key: string) => `${head}_${key.slice(1)}]`)
    .replace(LAST_COMMA, "$1 ")
    .replace(UNREAD, blank);
}
