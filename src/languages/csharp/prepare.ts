import { type Conditional, flattened, standsAlone } from "../conditionals.ts";
import { blank, maskedBy } from "../masking.ts";

const TEXT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|"""[\s\S]*?"""|@\$?"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'/g;
/** `this` as a value. Before `(`, `[` or a type it belongs to a constructor, an indexer or an extension method. */
const THIS_VALUE = /\bthis\b(?!\s*[([]|\s+(?!(?:is|as|switch|with|where|select)\b)[\w@])/g;

/** The grammar takes only an array after `params`, and no `?.` in what is assigned to. */
const GATHERED_TYPE = /<(?<=\bparams (?:scoped )?[\w.]+<)[\w.,<>? ]{1,200}>(?= \w+\s*[)\]])/g;
const CONDITIONAL_TARGET = /\?(?=\.[\w.?]{1,200} (?:[-+*/|&]|\?\?)?= )/g;
/** Directives of a program that is one file. */
const DIRECTIVE = /^#:.*/gm;

/** The grammar reads `#if` only around whole statements and members. */
function cutsThrough({ directives: [first], branches }: Conditional, code: string): boolean {
  const before = code.slice(Math.max(0, (first?.start ?? 0) - 2000), first?.start).replace(/^[ \t]*#.*/gm, "");
  const isWhole = (branch: string): boolean => standsAlone(branch) && !branch.trimEnd().endsWith(",");
  return /[^;{}]$/.test(before.trimEnd()) || !branches.every(({ start, end }) => isWhole(code.slice(start, end)));
}

export function prepare(text: string): string {
  const code = text.includes("#") ? maskedBy(TEXT, text) : "";
  // The grammar has no node for `this`, so `f(this)` would lose its argument. This makes it an identifier.
  return flattened(text, code, (one) => cutsThrough(one, code))
    .replace(THIS_VALUE, "thi_")
    .replace(GATHERED_TYPE, ({ length }) => "[]".padEnd(length))
    .replace(CONDITIONAL_TARGET, " ")
    .replace(DIRECTIVE, blank);
}
