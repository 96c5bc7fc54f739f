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
}
