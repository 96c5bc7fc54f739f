/** Rewrites, at the same length, the TypeScript that is newer than the grammar or that it misreads. */
import { blank } from "../masking.ts";

/** A line that opens a generic call signature: `<` alone, `<T extends …`, `<T, …` or `<T>(`. */
const OPENS_SIGNATURE = /^\s+<(\s*$|(const )?\w+( extends |,| = |>\())/;
const ENDS_TYPE = /(?<!=)>$|[\]}'"]$|[:|.]\s*\w+$/;
const IS_COMMENT = /^\s*(\/[/*]|\*|$)/;

/**
 * In an interface without semicolons, the grammar takes the `<` of a call signature for type arguments of the result
 * before it, and loses the rest of the file. This puts a `;` in the signature's indentation.
 */
function separated(text: string): string {
  if (!/\n[ \t]+<(\r?\n|(const )?\w+( extends |,| = |>\())/.test(text)) return text;
  let previous = "";
  const lines = text.split("\n").map((line) => {
    const needsSeparator = OPENS_SIGNATURE.test(line) && ENDS_TYPE.test(previous);
    if (!IS_COMMENT.test(line)) previous = (line.split(" //", 1)[0] ?? "").trimEnd().slice(-80);
    return needsSeparator ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}

/** Parts of types, on which no rule depends. */
const UNREAD = new RegExp(
  [
    /<\s*typeof import\(\s*["'][^"'\n]+["'],?\s*\)\s*>(?=\()/,
    // Of a tagged template, as in styled.div<{ open: boolean }>`…`.
    /<(?<=[\w)]<)(?=[\w &]{0,80}[{[<])(?:[^<>`$]|\$(?!\{)|=>|<[^<>`$]{0,200}>){1,1000}>(?=`)/,
    /<(?<=[\w)]<)(?:boolean|number|string|unknown|any)(?: \| \w+)*>(?=`)/,
    /\btype(?= \* (?:as \w+ )?from)|\bdefer(?= \* as)|\baccessor(?<=\bstatic accessor)(?= [\w#])/,
    /\b(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| = | extends ))(?<=[<,]\s{0,40}(?:in out|in|out))/,
    /\bwith \{ type: ["']\w+["'] \}(?<=\bexport [^;]{1,500})/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** `import("./a").B`, which the grammar takes for a value where it is indexed or given arguments. */
const IMPORTED_TYPE = /\bimport\(["'][^"'\n]+["']\)(?:\.[A-Z]\w*)+(?=[[<]|>\()/g;
/** After a line break, the grammar takes the start of `in_reply_to` for an operator. */
const STARTS_LIKE_OPERATOR = /in(?=[_\d]\w*\??:)(?<=^[ \t]+in)/gm;

/** Qt keeps its translations as XML in `.ts` files, on each of which the parser would spend a second. */
const QT_TRANSLATION = /^\s*(<\?xml |<!DOCTYPE TS>)/;

export function prepare(text: string): string {
  if (QT_TRANSLATION.test(text)) return " ".repeat(text.length);
  return separated(text)
    .replace(UNREAD, blank)
    .replace(STARTS_LIKE_OPERATOR, "__")
    .replace(IMPORTED_TYPE, ({ length }) => "_".repeat(length));
}
