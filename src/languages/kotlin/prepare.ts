/** Rewrites, at the same length, the Kotlin that the grammar misreads. */

import { blank, maskedBy, rewritten } from "../masking.ts";

const TEXT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|"""[\s\S]*?"{3,}|"(?:\$\{[^}\n]{0,200}\}|[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.[^'\n]{0,4})'|`[^`\n]+`/g;
/** The grammar takes `f<A>(b)` and `f<A> {}` for comparisons. */
const TYPE_ARGUMENTS =
  /(?<=\w)<[A-Z*][\w.,<>?* ]{0,200}>(?:(?=\((?!\)))(?<!(?:class|:) [\w.]+<.{0,200})|(?= ?\{)(?<=(?:\b[a-z]\w*|(?:= |\()\w+)<[^(=:]{0,200}))/g;
const DOLLAR_PREFIX = /\$\$+(?=")/g;
/** A comma makes the guard of `is A if b ->` one more test. */
const GUARD = /if(?<=^[ \t]{0,80}(?:!?is [\w.<>*?]+|[A-Z][\w.]*) if)(?=[ (].*->)/gm;
/** A member must end in a line break, even before the brace that closes its class. */
const CLOSING_MEMBER = / (?=\})(?<!^ {0,80})(?<=\b(?:class|object|interface)\b.{0,300}\b(?:fun|val|var)\b.{0,300} )/gm;
const CONTEXT = /context(?<=^[ \t]{0,80}context) ?\([^()\n]*\)(?=\s+(?:@|(?:[a-z]+ )*(?:fun|val|var)\b))/gm;
/** The grammar reserves these, although they are ordinary names where no declaration follows. */
const SOFT_KEYWORD =
  /\b(?:open|final|inner|sealed|suspend|override|operator|internal|public|private|external|annotation|dynamic|where|catch|init|by)(?=\(|\??\.| [=!]?= |[,)]| \{)/g;

/** `@A(b)` may be read as an annotated `(b)`. A trailing comma, in place of the line break, rules that out. */
const ANNOTATION =
  /(?<![\w@])@(?!file:)[\w.:]+\((?:[^()]|\((?:[^()]|\([^()]{0,500}\)){0,2000}\)){1,2000}(?<![(,]\s{0,80})\)\s(?=\s*(?:@|(?:[a-z]+ )*(?:class|interface|object|fun|va[lr])\b))/g;
/** Its three words may be read as one infix call. */
const ANNOTATION_CLASS = /\bannotation(?= class )/g;
const TYPE_ANNOTATION =
  /@(?<=\w<[^<>{};]{0,200}@)[\w.:]+(?:\([^()]{0,200}\))?(?=(?:\s+@\w+){0,4}\s+[A-Z]\w*\??\s*[,>])/g;
const LAST_TYPE_COMMA = /,(?=\s{0,80}>)/g;
const EMPTY_LIST = /\[\](?<=[=(,]\s{0,80}\[\])/g;
const ACCESSOR_ANNOTATION = /@\w+(?=\s+[gs]et\()/g;
/** An explicit backing field has the shape, and the length, of a getter. */
const BACKING_FIELD = /\bfield(?= =|:)(?<=\bval \w+: [^=\n]{1,200}\s{1,80}field)/g;
/** After a variable, a call such as Ktor's `get("/a") {` is read as its accessor. */
const NO_ACCESSOR = /(?:get(?=\((?!\))| \{)|set(?=\((?:\w+, |")))(?<=^[ \t]{0,80}[gs]et)/gm;
/** The body of a class would be read as a lambda that is passed to its delegate. */
const DELEGATE = /\bby [\w.]+\([^()\n]{0,200}\)(?= \{)(?<=(?: :|,) [A-Z][\w.<>]* by .{0,300})/g;
/** Names that start like an operator or an import, and `get` or `set` as a variable. */
const NOT_KEYWORD = /\b(?:(?:in|is|as)(?=[\d_])|import(?=[\w.,)])|[gs]et(?= [-+]?= |[.[]))/g;

/** The grammar trips over quotes in a raw string, and over a `$` that starts no `${…}`. */
function plainString(found: string, at: number, text: string): string {
  if (!found.startsWith('"')) return found;
  const dollars = text[at - 1] === "$" ? 2 : 1;
  const plain = found.replace(/\\\$|\$+\{?/g, (mark) =>
    mark.endsWith("{") && mark.length > dollars ? "${".padStart(mark.length) : blank(mark),
  );
  if (!found.startsWith('"""')) return plain;
  const inner = plain
    .slice(3, -3)
    .replace(/\$\{(?:[^{}]|\{[^{}]{0,500}\}){0,500}\}|["\\]/g, (part) => (part.length > 1 ? part : " "));
  return `"""${inner}"""`;
}

export function prepare(text: string): string {
  const code = maskedBy(TEXT, text);
  return rewritten(text.replace(TEXT, plainString), code, [
    [TYPE_ARGUMENTS, blank],
    [DOLLAR_PREFIX, blank],
    [CONTEXT, blank],
    [LAST_TYPE_COMMA, blank],
    [TYPE_ANNOTATION, blank],
    [ANNOTATION_CLASS, blank],
    [ANNOTATION, (found) => `${found.slice(0, -2)},)`],
    [EMPTY_LIST, () => "__"],
    [ACCESSOR_ANNOTATION, blank],
    [BACKING_FIELD, () => "get()"],
    [NO_ACCESSOR, () => "_"],
    [DELEGATE, blank],
    [NOT_KEYWORD, () => "_"],
    [GUARD, () => ", "],
    [CLOSING_MEMBER, () => "\n"],
    [SOFT_KEYWORD, (word, at) => (isKeyword(word, code, at) ? word : "_")],
  ]);
}

function isKeyword(word: string, code: string, at: number): boolean {
  const next = code.slice(at + word.length, at + word.length + 2);
  if (word === "catch") return next.startsWith("(");
  if (word === "init") return next === " {";
  return (word === "suspend" && next === "()") || (word === "by" && next.startsWith("("));
}
