/** One pass over SQL of any common dialect. It never fails: what is left open runs to the end of the text. */

export interface SqlToken {
  /** A `fence` is an edge of a dollar-quoted body, and a `batch` is `GO`, `/` or a script's own delimiter. */
  kind: "word" | "quoted" | "string" | "number" | "symbol" | "template" | "comment" | "fence" | "batch";
  /** As written. */
  text: string;
  /** A word in capitals or a symbol; empty for all else, so that a string or a quoted name never reads as a keyword. */
  key: string;
  line: number;
  endLine: number;
  column: number;
  /** For `(`: how many tokens on its `)` is. Set when statements are split. */
  width: number;
}

type Lexeme = [kind: SqlToken["kind"] | null, end: number];

const SPACE = /\s+/y;
/** `@extschema@` is the placeholder of PostgreSQL's extensions. */
const WORD = /@extschema@|(?:@@?|##?)?[\p{L}_][\p{L}\d_]*(?:\$[\p{L}\d_]+(?![\p{L}\d_$]))*|\$\d+/uy;
const NUMBER = /\d+(?:\.\d+)?/y;
const SYMBOL = /::|:=|=>|<=>|<>|!=|<=|>=|\|\||\+=|[\s\S]/y;
const BRACKETED = /\[[\p{L}_#][^[\]\n]{0,127}\]/uy;
const DOLLAR_TAG = /\$(?:[a-z_]\w{0,62})?\$/iy;
const BATCH_LINE = /(?:go(?: \d+)?|\/)[ \t;]*$/imy;
const DELIMITER_LINE = /delimiter[ \t]+(\S{1,4})[ \t]*$/imy;
const STRING_PREFIX = /[enx]'/iy;
const AFTER_BODY = /\s{0,80}(?:;|language\b)/iy;
const OTHER_LANGUAGE = /^(JAVASCRIPT|PYTHON|JAVA|SCALA|PLV8|PLPYTHON3?U|PLPERLU?)$/;
const BEFORE_BODY = new Set(["AS", "DO", "IMMEDIATE", "PLPGSQL"]);
/** Jinja's `{% %}` counts as a comment, so the SQL of all its branches is read. */
const ENCLOSURES: ReadonlyMap<string, [closer: string, kind: SqlToken["kind"]]> = new Map([
  ["--", ["\n", "comment"]],
  ["//", ["\n", "comment"]],
  ["# ", ["\n", "comment"]],
  ["/*", ["*/", "comment"]],
  ["{#", ["#}", "comment"]],
  ["{%", ["%}", "comment"]],
  ["{{", ["}}", "template"]],
  ["${", ["}", "template"]],
]);

class SqlScanner {
  readonly #text: string;
  #previous = "";
  #delimiter = ";";
  #bodyTag: string | null = null;
  #isOtherLanguage = false;

  constructor(text: string) {
    this.#text = text;
  }

  pieceAt(at: number, startsLine: boolean): Lexeme {
    const space = this.#match(SPACE, at);
    if (space) return [null, space];
    const batch = this.#batchEnd(at, startsLine);
    if (batch) return ["batch", batch];
    const enclosure = ENCLOSURES.get(this.#text.slice(at, at + 2));
    if (enclosure) return [enclosure[1], this.#past(enclosure[0], at + 2)];
    return this.#quoted(at) ?? this.#dollarQuoted(at) ?? this.#plain(at);
  }

  note({ key }: SqlToken): void {
    if (this.#previous === "LANGUAGE") this.#isOtherLanguage = OTHER_LANGUAGE.test(key);
    else if (key === ";") this.#isOtherLanguage = false;
    this.#previous = key;
  }

  #batchEnd(at: number, startsLine: boolean): number {
    if (startsLine && this.#match(DELIMITER_LINE, at)) {
      const end = DELIMITER_LINE.lastIndex;
      this.#delimiter = this.#text.slice(at + "delimiter".length, end).trim();
      return end;
    }
    if (this.#delimiter !== ";" && this.#text.startsWith(this.#delimiter, at)) return at + this.#delimiter.length;
    // Anywhere but after a statement, a `/` on its own line divides.
    return startsLine && (this.#text[at] !== "/" || this.#previous === ";") ? this.#match(BATCH_LINE, at) : 0;
  }

  #quoted(at: number): Lexeme | null {
    const first = this.#text[at];
    if (first === '"' || first === "`") return ["quoted", this.#past(first, at + 1)];
    if (first === "[" && this.#match(BRACKETED, at)) return ["quoted", BRACKETED.lastIndex];
    const from = first === "'" ? at + 1 : this.#match(STRING_PREFIX, at);
    return from ? ["string", this.#stringEnd(from)] : null;
  }

  /** Dialects disagree on `\'`. Before a letter it must be an escape, and then so are the string's others. */
  #stringEnd(from: number): number {
    const text = this.#text;
    let hasEscapes = false;
    for (let at = from; at < text.length; at++) {
      if (text[at] === "\\") {
        hasEscapes ||= text[at + 1] === "'" && /\w/.test(text[at + 2] ?? "");
        if (hasEscapes || text[at + 1] === "\\") at++;
      } else if (text[at] === "'" && text[++at] !== "'") return at;
    }
    return text.length;
  }

  /** The body of a routine is read as SQL; any other dollar-quoted text is a string. */
  #dollarQuoted(at: number): Lexeme | null {
    const end = this.#text[at] === "$" ? this.#match(DOLLAR_TAG, at) : 0;
    if (!end) return null;
    const tag = this.#text.slice(at, end);
    const closesUnseenBody = this.#previous === ";" || this.#previous === "END" || this.#match(AFTER_BODY, end) > 0;
    if (this.#bodyTag === null && BEFORE_BODY.has(this.#previous) && !this.#isOtherLanguage) this.#bodyTag = tag;
    else if (this.#bodyTag === tag || (this.#bodyTag === null && closesUnseenBody)) this.#bodyTag = null;
    else return ["string", this.#past(tag, end)];
    return ["fence", end];
  }

  #plain(at: number): Lexeme {
    if (this.#match(WORD, at)) return ["word", WORD.lastIndex];
    return this.#match(NUMBER, at) ? ["number", NUMBER.lastIndex] : ["symbol", this.#match(SYMBOL, at)];
  }

  #match(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.#text) ? pattern.lastIndex : 0;
  }

  #past(closer: string, from: number): number {
    const at = this.#text.indexOf(closer, from);
    if (at === -1) return this.#text.length;
    return closer === "\n" ? at : at + closer.length;
  }
}

/** A hunk may begin inside a block comment, which shows as a closer with no opener before it. */
function leadingCommentEnd(text: string): number {
  const closer = text.indexOf("*/");
  return closer !== -1 && text.lastIndexOf("/*", closer) === -1 && text[closer - 1] !== "'" ? closer + 2 : 0;
}

export function tokenize(text: string, firstLine: number, startsFile: boolean): SqlToken[] {
  const scanner = new SqlScanner(text);
  const tokens: SqlToken[] = [];
  const commentEnd = startsFile ? 0 : leadingCommentEnd(text);
  let line = firstLine;
  let lineStart = 0;
  for (let at = 0; at < text.length; ) {
    const startsLine = tokens.at(-1)?.endLine !== line;
    const [kind, end]: Lexeme = at < commentEnd ? ["comment", commentEnd] : scanner.pieceAt(at, startsLine);
    const piece = text.slice(at, end);
    const key = kind === "word" || kind === "symbol" ? piece.toUpperCase() : "";
    const token = kind && { kind, text: piece, key, line, endLine: line, column: at - lineStart, width: 0 };
    for (let next = piece.indexOf("\n"); next !== -1; next = piece.indexOf("\n", next + 1)) {
      line++;
      lineStart = at + next + 1;
    }
    if (token) {
      token.endLine = line;
      tokens.push(token);
      if (kind !== "comment") scanner.note(token);
    }
    at = end;
  }
  return tokens;
}
