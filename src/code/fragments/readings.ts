import type { Lexicon } from "./lexicon.ts";
import { type QuoteEdge, type Scan, scan } from "./scanner.ts";

/** One way to read a hunk: as code from its first line, or as the rest of a comment or string. */
export interface HunkReading {
  /** The opening of the quote that the hunk starts inside, with a newline; or nothing. */
  opening: string;
  scan: Scan;
}

/** Words that stand next to a name in some language. */
const KEYWORDS = new Set(
  `abstract accessor alias and as assert asserts async await become break case catch chan class const continue crate
  declare def default defer del delegate do dyn echo elif else elsif end enum event except explicit export extends extern
  final finally fn for from func function get global go goto if impl implements implicit import in include infer
  instanceof insteadof interface internal is keyof lambda let loop match mod module move mut namespace native new
  nonlocal not of operator or out override package params partial permits print private protected pub public raise range
  readonly record ref require required rescue return satisfies sealed select set static struct switch synchronized then
  throw throws trait transient type typeof union unique unless unsafe until use using var virtual void volatile when
  where while with yield this scoped clone delete orderby descending ascending join on equals into group by`.split(
    /\s+/,
  ),
);

const CODE_LINE = /(?:[;{(]|[)\]]:|\w\(.*\),?)\r?$|^\s*(?:[\w.$]+ :?= |return\b|[)}\]])/;
const STARTS_CODE =
  /^\r?\n(?:$|\r?\n|[ \t]*(?:[\w.]+(?: = |\(|: \w.* = )|(?:def|class|if|for|try|with|return|from|import)\b))/;
const STARRED_LINES = /^(?:[ \t]*\*(?:[ \t].*)?\r?\n)+(?:$|[ \t]*\*)|^[ \t]*\*\//;
const ODDITY = 3;
const LOOKAROUND = 80;

function hasProse(line: string, length: number): boolean {
  let run = 0;
  for (const word of line.trim().split(" ")) {
    const plain = /^[A-Za-z][a-z]*[.,:]?$/.test(word) && !KEYWORDS.has(word.replace(/\W$/, ""));
    run = plain ? run + 1 : 0;
    if (run >= length) return true;
    if (/\W$/.test(word)) run = 0;
  }
  return false;
}

/** A quote mark that was read as opening a string but looks as if it closed one, or the reverse. */
function isBackwards({ opens, start, end }: QuoteEdge, text: string): boolean {
  const before = text.slice(Math.max(0, start - LOOKAROUND), start);
  const after = text.slice(end, end + LOOKAROUND);
  if (!opens) return /^[A-Za-z]{3}/.test(after) || (/(?:= |\w\(|\):\s+)$/.test(before) && /^\\?\r?\n/.test(after));
  if (start < LOOKAROUND && before.trim() === "" && STARTS_CODE.test(after)) return true;
  const isApostrophe = text.slice(start, end) === "'" && /[A-Za-z]{2}$/.test(before);
  const isCalled = /(?:^|\n)\s*$/.test(before) && /^(?:\.\w+\(|\(['"])/.test(after);
  if (isApostrophe || isCalled) return true;
  const endsLine = /^[;,)]*\r?\n/.test(after);
  return endsLine && (/[.>]$/.test(before) || /[^\s=(,:[{+?>|&]\s*\n\s*$/.test(before) || /^[;,)]+\r?\n/.test(after));
}

/** How much of what a scan took for code cannot be code. */
function oddness({ opening, scan }: HunkReading, text: string, lexicon: Lexicon): number {
  const { nesting, edges, hasJsx } = scan;
  const scanned = opening + text;
  const realEdges = edges.filter((edge) => edge.start >= opening.length);
  let count = nesting.mismatches + realEdges.filter((edge) => isBackwards(edge, scanned)).length;
  // The text of an element that opens out of view is scanned as code.
  const outer = hasJsx ? [] : [...nesting.ended, nesting.base];
  for (const level of [...outer, ...nesting.balanced, ...nesting.open]) {
    if (level.mode !== "code") continue;
    for (const line of level.skeleton.split("\n")) {
      if (lexicon.stray.test(line) || hasProse(line, lexicon.proseWords)) count++;
    }
  }
  return count * ODDITY;
}

function neverCloses({ nesting, heredocEnds }: Scan, opening: string): boolean {
  const outermost = nesting.open[0]?.mode ?? (heredocEnds ? null : "code");
  const seen = nesting.base.skeleton.replace(/^""/, "").trim();
  return opening !== "" && outermost !== "code" && nesting.ended.length === 0 && seen === "";
}

/**
 * The plausible readings of a hunk, the likeliest first. Any text parses as the inside of a string, so such a
 * reading is offered only on evidence, never as a way out for code that does not parse.
 */
export function readingsOf(text: string, lexicon: Lexicon): HunkReading[] {
  const openings = lexicon.resumable(text);
  const read = (opening: string): HunkReading => ({ opening, scan: scan(opening + text, lexicon) });
  if (openings.includes("/*") && STARRED_LINES.test(text.slice(0, 4000))) return [read("/*\n")];

  const asCode = read("");
  const codeCost = oddness(asCode, text, lexicon);
  const others = openings.filter((opening) => codeCost > 0 || opening.startsWith("<<"));
  const codeLines = others.length && text.split("\n").filter((line) => CODE_LINE.test(line.slice(-200))).length;
  const costed = others.map((opening) => {
    const reading = read(`${opening}\n`);
    const swallowed = neverCloses(reading.scan, opening);
    const cost = 1 + (swallowed ? 0.5 + codeLines : 0) + oddness(reading, text, lexicon);
    return { reading, cost, swallowed };
  });
  const ranked = [{ reading: asCode, cost: codeCost, swallowed: false }, ...costed].sort((a, b) => a.cost - b.cost);
  const limit = (ranked[0]?.cost ?? 0) + ODDITY;
  const isCode = ranked[0]?.reading === asCode;
  return ranked.filter((it) => it.cost < limit && !(isCode && it.swallowed)).map((it) => it.reading);
}
