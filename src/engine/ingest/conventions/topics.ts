import { LANGUAGES } from "../../../languages/index.ts";

/** How people speak of what the built-in rules check. A rule's own id always works too. */
export const TOPICS: Readonly<Record<string, RegExp>> = {
  "explicit-any":
    /`(as |: ?)?any`|\bany\W? types?\b|\bexplicit any\b|\btype any\b|^(no|never use|do not use|don't use|avoid) any\W*$|^(using )?any is\b/i,
  "bare-except": /\bbare \W?excepts?\b|`except:`/i,
  "unwrap-on-input": /\bunwrap\b/,
  "magic-number": /\bmagic (numbers?|constants?|values?)\b/i,
  "swallowed-error": /\bempty \W?(catch|except|rescue)\b|\bswallow\w* (errors?|exceptions?)\b/i,
  "loose-equality": /`[=!]=`|\bloose (equality|comparisons?)\b/i,
  "var-declaration": /`var`/,
  "wildcard-import": /\b(wildcard|star) imports?\b|`(from \S+ )?import \*`/i,
  "todo-without-ticket": /\bTODOs?\b/,
  "skipped-test": /\b(skipp(ed|ing)|disabled) tests?\b/i,
  "unused-parameter": /\bunused (parameters?|arguments?)\b/i,
  "floating-promise": /\b(floating|unawaited|fire-and-forget) (promises?|tasks?)\b/i,
  "mutable-default": /\bmutable defaults?\b/i,
  "select-star": /\bselect \*/i,
  "duplicate-block": /\bduplicat(ed? code|ion)\b/i,
  "long-function": /\blong (functions|methods)\b/i,
  "weak-crypto": /\b(md5|sha-?1)\b/i,
  "unsafe-deserialization": /\bpickle\b/,
};

/** Limits, each with what it is about and where its number stands. The first that fits a sentence is taken. */
export const LIMITS: ReadonlyArray<[subject: string, about: RegExp, amount: RegExp]> = [
  ["complex-function", /\bcomplexity\b/i, /\b(\d{1,3})\b/],
  [
    "deep-nesting",
    /\b(nest(ing|ed)?|indentation)\b.*\b(levels?|depth|deep)\b|\b(levels?|depth) of (nesting|indentation)\b|\bnesting\b/i,
    /\b(\d{1,2})\b/,
  ],
  [
    "parameter-sprawl",
    /\b(parameters|params|arguments|args)\b/i,
    /\b(\d{1,2}) (?:\w+ )?(?:param|arg)|(?:param|arg)\w*\D{0,25}?\b(\d{1,2})\b(?![ -]lines)/i,
  ],
  ["line-length", /\blines?\b/i, /\b(\d{2,3})[ -](?:char|col)|line (?:length|width)\D{0,25}(\d{2,3})\b/i],
  ["long-function", /\b(functions?|methods?)\b/i, /\b(\d{1,4})[ -](?:lines?|LOC)\b|length\D{0,20}(\d{1,4})\b/i],
  ["file-length", /\b(files?|modules?)\b/i, /\b(\d{2,5})[ -](?:lines?|LOC)\b/i],
];

/** For the languages that their title alone would miss, or would find in ordinary prose. */
const SPELLINGS: Readonly<Record<string, RegExp>> = {
  typescript: /\bTypeScript\b|\bTSX?\b/,
  javascript: /\bJavaScript\b|\bJSX?\b/,
  go: /\b(Golang|Go(?! (to|through|ahead)))\b/,
};

const patternOf = (title: string): string => String.raw`\b${title.replace(/\W/g, "\\$&")}(?![\w#+])`;

export const LANGUAGE_WORDS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  LANGUAGES.map(({ name, title }) => [name, SPELLINGS[name] ?? new RegExp(patternOf(title))]),
);

const ANY_TITLE = LANGUAGES.map(({ title }) => patternOf(title)).join("|");

/** The words that confine a sentence to a language: "In Go, " or " for Python files". */
export const LANGUAGE_CLAUSE = new RegExp(
  String.raw`^(?:In|For) [\w#+]+(?: code| files)?, | (?:in|for) (?:${ANY_TITLE})(?: code| files)?`,
);

export const NAMED_THINGS = {
  function: /\b(functions?|methods?)\b/i,
  constant: /\bconstants?\b/i,
  variable: /\bvariables?\b/i,
  type: /\b(class(es)?|types?|interfaces?|structs?)\b/i,
  file: /\bfile ?(names?|s)?\b/i,
} as const;

export const CASING_WORDS = {
  UPPER_SNAKE_CASE: /\b(UPPER|SCREAMING)[_ ](SNAKE[_ ]?)?CASE\b|\bUPPER_SNAKE\b|\bALL_CAPS\b/i,
  snake_case: /(?<![_a-z])snake[_ ]case\b/i,
  PascalCase: /\b(Pascal ?Case|UpperCamelCase)\b/i,
  camelCase: /\b(lower)?camel ?Case\b/i,
  "kebab-case": /\bkebab[- ]case\b/i,
} as const;
