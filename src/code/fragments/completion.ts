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
