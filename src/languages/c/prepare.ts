/** No preprocessor is run. Its lines are blanked, as are the macros that would keep a declaration from parsing. */

import { flattened } from "../conditionals.ts";
import { blank, maskedBy, rewritten } from "../masking.ts";

export const TEXT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\bR"(\w{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:[^"\\\n]|\\[\s\S])*"|(?<!\b\d\w{0,20})'(?:[^'\\\n]|\\.[^'\n]{0,8})'/g;
/** With its continued lines, and a comment that runs on from it. */
const DIRECTIVE = /^[ \t]*#(?:\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|"(?:[^"\\\n]|\\.)*"|\\\r?\n|.)*/gm;

const MACRO = String.raw`_*[A-Z][A-Z\d_]{2,80}\b`;
const ARGUMENTS = String.raw`\((?:[^(){};]|\((?:[^(){};]|\([^(){};]{0,200}\)){0,200}\)){0,400}\)`;
const LOOP_NAME = String.raw`\w{0,40}(?:FOREACH|FOR_EACH|for_?each|ForEach)`;
const LINE_START = String.raw`^[ \t]{0,40}`;

/** A macro, with its arguments if it has any, between what matches `before` and `after`. */
function macro(before: string, after: string): RegExp {
  // Its name is tested first, since looking back from every letter is slow.
  return new RegExp(
    String.raw`\b(?=${MACRO})(?!${LOOP_NAME})(?<=${before})${MACRO}(?:${ARGUMENTS})?(?=${after})`,
    "gm",
  );
}

const DECORATIONS = [
  new RegExp(
    String.raw`\b(?:__attribute(?:__)?|__declspec|_Pragma|__printf\w*|printflike|__nonnull|__aligned|(?:[A-Z]+_)?GUARDED_BY) ?${ARGUMENTS}`,
    "g",
  ),
  /\b(?:__(?:(?:maybe_|always_)?unused|dead2?|init|exit|user|iomem|packed|weak|force|rcu|must_check|always_inline|read_mostly|cdecl|stdcall)|_(?:In|Out|Inout)_\w*|_Nonnull|_Nullable|WINAPI|CALLBACK|APIENTRY|JNICALL|FAR|Q_SLOTS)\b(?!\()/g,
  // Qt's words.
  /\bslots(?=:)(?<=(?:public|private|protected) slots)|\bsignals:|\bemit(?= \w+\()/g,
  // `API int f()`, `int API f()` and `class API Name {`.
  macro(
    `${LINE_START}(?:(?:static|extern|inline|virtual) ){0,3}`,
    String.raw`\s+(?!const\s*[*&])[\w:]+(?:<[^;(){}]{0,80}>)?[\s*&]+[A-Za-z_~]`,
  ),
  macro(
    String.raw`${LINE_START}(?:\w+ ){0,3}(?:void|int|char|long|bool|double|\w+_t)[ *]{1,3}`,
    String.raw`\s+\*?[A-Za-z_]\w*\(`,
  ),
  macro(String.raw`\b(?:class|struct) `, String.raw` \w+\s*(?:final\s*)?(?:\{|:(?!:))`),
  // `void f() NOEXCEPT;`
  macro(
    String.raw`${LINE_START}(?!(?:return|else|if|while|for)\b)\w[^=()\n]{0,120} [^=()\n]{1,80}\([^;{}]{0,400}\)(?: const)?\s{1,40}`,
    String.raw`\s*[;{]`,
  ),
  // A line that is one macro, with no `;`, between declarations.
  macro(
    String.raw`(?:(?<![^])|[;{}:])\s{0,2000}${LINE_START}`,
    String.raw`[ \t]*\r?\n\s*(?:(?![^])|(?!\w+\()[A-Za-z_]|\}(?!\s*\w*\s*[;,]))`,
  ),
  // Macros among the parts of a string.
  macro(String.raw`"\s{1,40}(?:${MACRO}\s{1,40}){0,4}`, ""),
  macro("", String.raw`\s{1,40}(?:${MACRO}\s{1,40}){0,4}"`),
  /\b(?:PRI|SCN)[a-zX]\w+/g,
  // The arguments of a macro that makes a type, as in `TAILQ_ENTRY(job) entry;`.
  new RegExp(
    String.raw`(?=\()(?<=${LINE_START}(?:static |extern |typedef )?${MACRO})${ARGUMENTS}(?=[ \t]+\*?[a-z_]\w*\s*[;=[,])`,
    "gm",
  ),
  // A type, an operator or nothing as an argument, as in `va_arg(list, char *)`.
  /\b(?:const|unsigned|struct|enum) (?<=\b[a-z]+_(?:entry|of)\([^();]{0,120})|,(?<=\bva_arg\([^();,]{0,120},)[\w *]{1,80}|, ?(?:[<>]=?|[=!]=)(?=\))|,(?= ,)/g,
  /\*(?=\[)(?<=\bnew [\w:]+\*)/g,
];
/** Such a macro heads a loop. */
const LOOP = new RegExp(String.raw`\b${LOOP_NAME}\w*(?= ?${ARGUMENTS}\s*[{\w])(?<=^[ \t]{1,80}\w+)`, "gm");

/** Inside a function, any other macro before a block decides whether that runs. */
const CONDITION = macro(
  String.raw`^[ \t]{1,80}(?!(?:TYPED_)?TEST)(?=[A-Z]+_|SECTION)`,
  String.raw` ?${ARGUMENTS}\s*\{`,
);

export function prepare(text: string): string {
  const masked = maskedBy(TEXT, text);
  const plain = flattened(text, masked).replace(DIRECTIVE, (line, at: number) =>
    masked[at + line.indexOf("#")] === "#" ? blank(line) : line,
  );
  return rewritten(plain, maskedBy(TEXT, plain), [
    ...DECORATIONS.map((decoration) => [decoration, blank] as const),
    [CONDITION, (name) => "if".padEnd(name.length)],
    [LOOP, (name) => "while".padEnd(name.length)],
  ]);
}
