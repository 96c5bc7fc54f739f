import { JSX_TOKENS, readJsx, readJsxToken } from "./jsx.ts";
import type { Lexicon, Quote } from "./lexicon.ts";
import { Nesting } from "./nesting.ts";

export const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

const NEVER = /(?!)/;
const ANGLE_OPENER = /<(?<=(?:\w|^[ \t]{0,80}|[=:] )<)$/;
const ANGLE_CLOSER = />(?<=^[ \t]{0,80}>)(?![=>]| [\w(])/;
const END = /\bend\b(?<![.:@$]end)(?![:?!])/;

/** Where a string starts or ends. */
export interface QuoteEdge {
  opens: boolean;
  start: number;
  end: number;
}

export interface Scan {
  nesting: Nesting;
  edges: QuoteEdge[];
  /** The last lines of the deferred heredocs that the text leaves open. */
  heredocEnds: string;
  hasJsx: boolean;
}

type Read = (scanner: BracketScanner, token: string) => void;

interface TokenTable {
  pattern: RegExp;
  readers: Read[];
}

const tokensByLexicon = new WeakMap<Lexicon, TokenTable>();

function tokensOf(lexicon: Lexicon): TokenTable {
  const known = tokensByLexicon.get(lexicon);
  if (known) return known;
  const close: Read = (scanner, token) => scanner.close(token);
  const open: Read = ({ nesting }, token) => nesting.push(token + CLOSERS[token], CLOSERS[token] ?? "");
  const rules: [RegExp, Read][] = [
    [lexicon.lineComment, () => {}],
    ...lexicon.quotes.map((quote): [RegExp, Read] => [quote.open, (scanner, token) => scanner.openQuote(quote, token)]),
    [lexicon.jsx ? JSX_TOKENS : NEVER, readJsxToken],
    ...lexicon.literals.map((literal): [RegExp, Read] => [literal, ({ nesting }) => nesting.write('""')]),
    [/[([{]/, open],
    [/[)\]}]/, close],
    [lexicon.angles ? ANGLE_OPENER : NEVER, open],
    [lexicon.angles ? ANGLE_CLOSER : NEVER, (scanner) => scanner.closeAngle()],
    [lexicon.blockKeyword ?? NEVER, ({ nesting }, token) => nesting.push(`${token} end`, "end")],
    [lexicon.blockKeyword ? END : NEVER, close],
  ];
  const pattern = new RegExp(rules.map(([token]) => `(${token.source})`).join("|"), "gm");
  const tokens = { pattern, readers: rules.map(([, read]) => read) };
  tokensByLexicon.set(lexicon, tokens);
  return tokens;
}

const literally = (text: string): string => text.replace(/[^\w\s]/g, "\\$&");
const heredocEnd = (tag: string): string => `^[ \\t]*${literally(tag)}\\b`;

/** One pass over a text, which finds its brackets and skips its comments and strings. */
export class BracketScanner implements Scan {
  readonly nesting = new Nesting();
  readonly edges: QuoteEdge[] = [];
  readonly text: string;
  heredocEnds = "";
  hasJsx = false;
  at = 0;
  readonly #tokens: TokenTable;
  #heredocBodies: { start: number; end: number } | undefined;
  #line = { end: -1, indentation: "" };

  constructor(text: string, lexicon: Lexicon) {
    this.text = text;
    this.#tokens = tokensOf(lexicon);
    while (this.at < text.length) {
      const { mode } = this.nesting.top;
      if (mode === "code") this.#readCode();
      else if (typeof mode === "string") readJsx(this, mode);
      else this.#readQuoted(mode.quote, mode.stops);
    }
  }

  /** Moves past the next match of a global pattern, or to the end. */
  seek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    this.at = match ? pattern.lastIndex : this.text.length;
    return match;
  }

  close(closer: string): void {
    this.nesting.close(closer, this.nesting.open.length === 0 ? this.#currentLine().indentation : "");
  }

  closeAngle(): void {
    if (this.nesting.open.length === 0 || this.nesting.top.closer === ">") this.close(">");
    else this.nesting.write(">");
  }

  openQuote(quote: Quote, opening: string): void {
    const closer = typeof quote.close === "string" ? quote.close : quote.close(opening);
    if (quote.kind === "deferred") {
      this.#deferHeredoc(closer);
      return;
    }
    if (quote.kind === "string") this.edges.push({ opens: true, start: this.at - opening.length, end: this.at });
    const end = quote.kind === "heredoc" ? heredocEnd(closer) : literally(closer);
    const nested = quote.nests ? literally(opening.slice(-1)) : NEVER.source;
    const stops = `${(quote.escape ?? NEVER).source}|(${end})|(${(quote.hole ?? NEVER).source})|(${nested})`;
    this.nesting.push(quote.kind === "comment" ? "" : '""', closer, { quote, stops: new RegExp(stops, "gm") });
  }

  #readCode(): void {
    const from = this.at;
    const match = this.seek(this.#tokens.pattern);
    const until = match?.index ?? this.text.length;
    const bodies = this.#heredocBodies;
    if (bodies && until >= bodies.start) {
      this.nesting.write(this.text.slice(from, bodies.start));
      this.at = Math.max(from, bodies.end);
      this.#heredocBodies = undefined;
      return;
    }
    this.nesting.write(this.text.slice(from, until));
    if (match) this.#tokens.readers[match.indexOf(match[0], 1) - 1]?.(this, match[0]);
  }

  #readQuoted(quote: Quote, stops: RegExp): void {
    const [, end, hole, nested] = this.seek(stops) ?? [];
    if (end) {
      if (quote.kind === "string") this.edges.push({ opens: false, start: this.at - end.length, end: this.at });
      this.nesting.pop();
    } else if (hole) this.nesting.push("hole{}", "}");
    else if (nested) this.nesting.push("", this.nesting.top.closer, this.nesting.top.mode);
  }

  #deferHeredoc(tag: string): void {
    const start = this.#currentLine().end;
    const lastLine = new RegExp(`${heredocEnd(tag)}\\r?$`, "gm");
    lastLine.lastIndex = this.#heredocBodies?.end ?? start;
    const ends = lastLine.test(this.text);
    if (!ends) this.heredocEnds += `${tag}\n`;
    this.#heredocBodies = { start, end: ends ? lastLine.lastIndex : this.text.length };
    this.nesting.write('""');
  }

  #currentLine(): { end: number; indentation: string } {
    if (this.at > this.#line.end) {
      const start = this.text.lastIndexOf("\n", this.at - 1) + 1;
      const end = this.text.indexOf("\n", this.at);
      const indentation = /^[ \t]*/.exec(this.text.slice(start, start + 80))?.[0] ?? "";
      this.#line = { end: end === -1 ? this.text.length : end, indentation };
    }
    return this.#line;
  }
}

export const scan = (text: string, lexicon: Lexicon): Scan => new BracketScanner(text, lexicon);
