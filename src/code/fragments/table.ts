import type { Lexicon } from "./lexicon.ts";

/** Text to put around a hunk so that it parses. A `prefix` that is not empty ends with a newline. */
export interface Completion {
  prefix: string;
  suffix: string;
}

export interface Fragment {
  text: string;
  /** The hunk starts at line 1, so nothing is open before it. */
  startsFile: boolean;
  /** git's guess at the enclosing declaration, from the hunk's header. */
  section: string;
}

/** Guesses at what surrounds a fragment, the likeliest first. The parser keeps the first that gives no error. */
export type Completer = (fragment: Fragment) => Iterable<Completion>;

/** The name to give whatever a completion invents. */
export const PLACEHOLDER = "__outside";

/** A kind of place that code can be in, such as a class body or an argument list. */
interface ScopeShape {
  /** What lets an expression start here. Absent where none can. */
  value?: string;
  /** What goes first when the hunk starts in this scope. */
  start?: string;
  /** What makes ` : b` the end of a conditional here. */
  ternary?: string;
  /** It is seldom indented more than once. */
  shallow?: true;
  /** A hunk header that suggests it. */
  section?: RegExp;
}

/** One way to enter a scope. Among equals the first listed wins. */
export interface Opener<S extends string> {
  text: string;
  opens: S;
  /** The scopes that it may stand in. Absent for an expression. */
  within?: S[];
  /** What must come after its closer, matched from that closer on. */
  follows?: RegExp;
  /** Only for when its closer is out of view. */
  unclosed?: true;
  /** Needed when `text` does not end with a bracket. */
  closer?: string;
}

/** What to put before a hunk whose first statement started above it. */
export interface Lead<S extends string> {
  statement: RegExp;
  text: string;
  /** Absent when `text` starts an expression. */
  within?: S[];
}

/** What to add to a statement that the end of the hunk cut off. Each that matches is applied, in order. */
export interface StatementEnding {
  statement: RegExp;
  add: string;
  /** Tests the statement that opened the level, which ends with its emptied brackets; empty at the top. */
  under?: RegExp;
  notUnder?: RegExp;
  /** Only when the level has no statement before it. */
  alone?: true;
  /** Tests the last statement of the level that this statement leaves open. */
  holding?: RegExp;
}

/** How one language nests. Patterns match statements of a skeleton (see `Level`); in texts `_` is the placeholder. */
export interface FragmentTable<S extends string = string> {
  lexicon: Lexicon;
  /** What every file starts with. */
  preamble?: string;
  scopes: Record<S | "file", ScopeShape>;
  /** The first pattern that a statement matches gives the scopes where it can stand. */
  statements: [RegExp, (S | "file")[]][];
  openers: Opener<S | "file">[];
  leads: Lead<S | "file">[];
  endings: StatementEnding[];
  /** A statement goes on after a line that matches `after`, and into a line that matches `into`. */
  continues: { after: RegExp; into: RegExp };
}

/** `_set` is assigned to and `_` is read. They differ so that no value seems to flow through invented code. */
export function spellOut(text: string): string {
  return text.replace(/\b_(?=(?:set)?\b)/g, (_, at: number) =>
    text[at + 1] === "s" ? `${PLACEHOLDER}_` : PLACEHOLDER,
  );
}
