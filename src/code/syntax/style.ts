import type { Casing } from "./casing.ts";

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
