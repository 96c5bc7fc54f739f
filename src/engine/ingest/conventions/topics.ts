import { LANGUAGES } from "../../../languages/index.ts";
import { escaped } from "../../../shared/text.ts";

/** How a project's conventions speak of what a rule checks. */
export interface Topic {
  words: RegExp;
  /** Where the number stands, if the topic is a limit. */
  amount?: RegExp;
  /** What it is filed under, if not the rule's id. */
  subject?: string;
  /** Of the topics that fit one sentence, the lowest is taken. Limits are ranked apart from the rest. */
  rank: number;
}

/** The part of a rule that ingest needs to know. */
export interface KnownRule {
  id: string;
  topics?: readonly Topic[];
}

export type FiledTopic = Topic & { subject: string };

export function topicsOf(rules: readonly KnownRule[]): FiledTopic[] {
  const all = rules.flatMap(({ id, topics = [] }) => topics.map((topic) => ({ subject: id, ...topic })));
  return all.sort((a, b) => a.rank - b.rank);
}

/** Conventions are checked on syntax trees, so only these languages can be their subject. */
const PARSED = LANGUAGES.filter(({ syntax }) => syntax);

const patternOf = (title: string): string => String.raw`\b${escaped(title)}(?![\w#+])`;

export const LANGUAGE_WORDS: Readonly<Record<string, RegExp>> = Object.fromEntries(
  PARSED.map(({ name, title, text }) => [name, text.inProse ?? new RegExp(patternOf(title))]),
);

const ANY_TITLE = PARSED.map(({ title }) => patternOf(title)).join("|");

/** The words that confine a sentence to a language: "In Go, " or " for Python files". */
export const LANGUAGE_CLAUSE = new RegExp(
  String.raw`^(?:In|For) [\w#+]+(?: code| files)?, | (?:in|for) (?:${ANY_TITLE})(?: code| files)?`,
);

export const NAMED_THINGS = {
  function: /\b(functions?|methods?)\b/i,
  constant: /\bconstants?\b/i,
  variable: /\bvariables?\b/i,
  type: /\b(class(es)?|(?<!return |strict )types?(?![ -](hint|annotation|declaration))|interfaces?|structs?)\b/i,
  file: /\bfile ?(names?|s)?\b/i,
} as const;

export const CASING_WORDS = {
  UPPER_SNAKE_CASE: /\b(UPPER|SCREAMING)[_ ](SNAKE[_ ]?)?CASE\b|\bUPPER_SNAKE\b|\bALL_CAPS\b/i,
  snake_case: /(?<![_a-z])snake[_ ]case\b/i,
  PascalCase: /\b([pP]ascal ?[cC]ase|(Upper)?CamelCase)\b/,
  camelCase: /\b((lower)?[cC]amel [cC]ase|camel[cC]ase|lowerCamelCase)\b/,
  "kebab-case": /\bkebab[- ]case\b/i,
} as const;
