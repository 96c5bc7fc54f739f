/** A string or comment that may run over several lines. */
export interface Quote {
  open: RegExp;
  /** The text that ends it, or how to tell that from its opening. */
  close: string | ((opening: string) => string);
  /** A `heredoc` ends at a line that starts with its tag. A `deferred` one also lets its first line finish as code. */
  kind: "string" | "comment" | "heredoc" | "deferred";
  escape?: RegExp;
  /** What starts interpolated code, which ends with `}`. */
  hole?: RegExp;
  /** Its last opening character nests within it, as in Ruby's `%q(a (b))`. */
  nests?: boolean;
}

/** Just enough of a language's tokens to tell its brackets from its comments and strings. Patterns capture nothing. */
export interface Lexicon {
  lineComment: RegExp;
  /** Whole literals that fit on one line. */
  literals: RegExp[];
  quotes: Quote[];
  /** The openings of the quotes that this text might start inside, the likeliest first. */
  resumable(text: string): string[];
  /** What cannot occur in code, outside strings and comments. */
  stray: RegExp;
  /** So many plain words in a row are prose. Two make a declaration in some languages. */
  proseWords: number;
  /** Keywords that open a block which `end` closes. */
  blockKeyword?: RegExp;
  /** Type arguments that are broken over lines count as brackets. */
  angles?: boolean;
  jsx?: boolean;
  /** The opening of the quote that every file starts inside. */
  fileStart?: string;
}

export const BACKSLASH = /\\[\s\S]/;
export const SLASH_COMMENT = /\/\/.*/;
export const HASH_COMMENT = /#.*/;
// The lookbehinds and bounds keep a line of unclosed literals from being scanned once for each of them.
export const DOUBLE_QUOTED = /(?<!\\)"(?:[^"\\\n]|\\[\s\S])*"/;
export const SINGLE_QUOTED = /(?<!\\)'(?:[^'\\\n]|\\[\s\S])*'/;
export const CHARACTER = /'(?:[^'\\\n]|\\.[^'\n]{0,8})'/u;
export const REGEX =
  /\/(?<=(?:^|[=(,:;[!&|?{~]|=>|\b(?:return|when|if|unless))[ \t]{0,80}\/)(?![*/])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,120}\]){1,400}\//;
export const BLOCK_COMMENT: Quote = { open: /\/\*/, close: "*/", kind: "comment" };

/** The tag of a heredoc that ends in the text without having started there. */
export function strandedTag(text: string, lastLine: RegExp): string | undefined {
  const match = lastLine.exec(text);
  return match && !text.slice(0, match.index).includes(match[1] ?? "") ? match[1] : undefined;
}
