import { wordsOf } from "../../shared/wording.ts";

const PATTERNS = {
  camelCase: /^[a-z][a-zA-Z\d]*$/,
  PascalCase: /^[A-Z][a-zA-Z\d]*$/,
  snake_case: /^[a-z][a-z\d_]*$/,
  UPPER_SNAKE_CASE: /^[A-Z][A-Z\d_]*$/,
} as const;

export type Casing = keyof typeof PATTERNS;
export const CASINGS = Object.keys(PATTERNS) as Casing[];

/** What a language allows around a name, such as `$`, `@`, `#`, `_`, `?` and `!`, has no case. */
function partsOf(name: string): [prefix: string, stem: string, suffix: string] {
  const start = /^(r#)?[$@#_]*/.exec(name)?.[0].length ?? 0;
  let end = name.length;
  while (end > start && "$_?!=".includes(name.charAt(end - 1))) end--;
  return [name.slice(0, start), name.slice(start, end), name.slice(end)];
}

/** A name that is not plain ASCII letters and digits, such as an operator, fits every casing. */
export function hasCasing(name: string, casing: Casing): boolean {
  const [, stem] = partsOf(name);
  // `v1_2` needs its underscore in any style.
  return !/^[a-zA-Z]\w*$/.test(stem) || PATTERNS[casing].test(stem.replace(/(?<=\d)_(?=\d)/g, ""));
}

export function inCasing(name: string, casing: Casing): string {
  const [prefix, stem, suffix] = partsOf(name);
  const snake = wordsOf(stem)
    .join("_")
    .replace(/(?<!\d)_(?=\d)/g, "");
  if (casing === "snake_case") return prefix + snake + suffix;
  if (casing === "UPPER_SNAKE_CASE") return prefix + snake.toUpperCase() + suffix;
  const initials = casing === "PascalCase" ? /(?:^|_)([a-z])/g : /_([a-z])/g;
  return prefix + snake.replace(initials, (_, letter: string) => letter.toUpperCase()) + suffix;
}

export type NameRole = "function" | "method" | "type" | "variable" | "constant";

/** How one language is usually written: its naming, and how it documents and marks what is public. */
export interface StyleTable {
  /** The casings that each kind of name may have, the usual one first. A kind that is left out has no convention. */
  naming: Partial<Record<NameRole, readonly [Casing, ...Casing[]]>>;
  /** Names that a tool or a framework dictates. */
  dictatedNames?: RegExp;
  /** How a documentation comment starts, or that the first string of a body serves as one. */
  docComment: RegExp | "docstring";
  /** The language's own guide asks for documentation of every public symbol. */
  expectsDocs?: boolean;
  /** A line that makes missing documentation a fault in the whole file. */
  demandsDocs?: RegExp;
  /** Ways to use parameters without naming them. */
  readsAllParameters?: RegExp;
  /** A read of an environment variable, up to the start of its name. */
  environmentRead: RegExp;
  /** Calls that stop in a debugger, and calls that dump a value, as `spellingsOf` spells them. */
  breakpoints?: RegExp;
  dumps?: RegExp;
  /** A dump returns its argument, so deleting the call could lose a value. */
  dumpsReturnValue?: boolean;
  /** A dump is written into the response that users get. */
  dumpsReachUsers?: boolean;
  /** The methods that must be defined together, and any mention that shows that the hash is. */
  equality?: { equals: string; hash: string; mention: RegExp };
  /** `==` compares strings by identity. */
  equalsIsIdentity?: boolean;
  /** `== null` also holds for 0 and the empty string. */
  nullEqualsEmpty?: boolean;
  /** The grammar's node that declares globals. Without one, a global is a name that starts with `$`. */
  globalDeclaration?: string;
  /** `[x] * 3` repeats a list. */
  repeatsLists?: boolean;
}

/** Which differences of layout keep the meaning, so that a formatter's work can be told from an edit. */
export interface LayoutTable {
  /** Slips that keep a line from parsing, each with the text that takes the place of the match. */
  slips?: ReadonlyArray<readonly [wrong: RegExp, right: string]>;
  /** The keyword that closes a block. */
  blockEnd?: string;
  optionalSemicolons?: boolean;
  /** The grammar's nodes whose statements are grouped by their indentation. */
  indentedBlocks?: RegExp;
  /** The grammar's nodes that a line break ends, although the grammar reads on. */
  endedByLineBreak?: RegExp;
  /** Inside brackets, a line break ends nothing. */
  bracketsJoinLines?: boolean;
  /** Spacing that the program prints, and the grammar skips. */
  printedSpacing?: RegExp;
  /** Operators such as `and` bind more loosely than `=`, so parentheses around them matter. */
  looseWordOperators?: boolean;
  /** What makes a string mean different things between single and double quotes. */
  quoteSensitive?: RegExp;
}
