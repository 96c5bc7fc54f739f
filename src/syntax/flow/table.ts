import type { Call } from "../nodes.ts";

/** The ways in which text from outside does harm. */
export type Hazard = "sql" | "shell";

/**
 * Where values come from and go to in one language. Patterns are tested against each spelling of an expression (see
 * `spellings.ts`): as written, and with its first name replaced by its import, its declared type or what it was
 * assigned. Parts are joined by `.`; a call in the middle is `()`, an index `[]`, and the final call has no brackets.
 * So `r.URL.Query().Get("q")` is spelt `r.URL.Query().Get` and `http.Request.URL.Query().Get`.
 */
export interface FlowTable {
  /** Expressions whose value a client or a message supplies. Whatever is read from one is input too. */
  sources: RegExp[];
  /** Expressions that the person who runs the program supplies: arguments, standard input. */
  localSources: RegExp[];
  /** Parameters that a framework fills from the request. */
  inputParameters: {
    /** By their own annotation or attribute. */
    annotated?: RegExp;
    /** By the name of their type, which is also tried as `Name<>` when it has arguments. */
    typed?: RegExp;
    /** All those of a plain type, when their function has such a decorator. */
    ofHandlers?: RegExp;
  };
  /** Types that cannot hold harmful text: numbers, booleans, UUIDs, dates. */
  safeTypes: RegExp;
  /** Types are not checked at run time, so an annotation or a cast does not clean input. */
  erasesTypes?: boolean;
  /** Calls and members whose result cannot hold harmful text, whatever goes in. */
  safeCalls: RegExp[];
  /** Calls whose result is safe for one hazard. */
  sanitisers: Partial<Record<Hazard, RegExp>>;
  /** Calls that fill a format string, which is the first argument or, for a method of a string, the receiver. */
  formatters: RegExp;
  /** Functions and constructors whose result holds the text of their arguments. Methods keep their receiver's. */
  carriers: RegExp;
  /** Calls that add their other arguments to their first, such as `fmt.Fprintf(&b, …)`. */
  writers?: RegExp;
  /** Calls that start a program from separate arguments, with no shell unless the program is one. */
  launchers: RegExp;
  sinks: Partial<Record<Hazard, Sink[]>>;
}

export interface Sink {
  /** The call; or, with no `argument`, the member that is assigned. */
  pattern: RegExp;
  /** Positions or keywords; the first that is present is the one that matters. `*` joins all positional arguments. */
  argument?: ReadonlyArray<number | string>;
  /** The name is a common one, so it counts only when the constant text looks the part, as SQL does. */
  ambiguous?: boolean;
  when?(call: Call): boolean;
}
