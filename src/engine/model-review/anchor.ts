/** Finds a model's quotes in the code. The model saw masked code, and may have laid a quote out differently. */

import { withoutSpacing } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile, Excerpt } from "../ingest/changed-file.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { Claim } from "./reply.ts";

/** A shorter quote would be found almost anywhere. */
const MIN_QUOTE_LENGTH = 4;
/** How far from a changed line the fault may show, in the function around it. */
const MAX_DISTANCE = 60;

export interface LineRange {
  line: number;
  endLine: number;
}

export interface ClaimAnchor {
  /** Where the finding goes: in or beside a hunk. */
  at: LineRange;
  /** Where the quote is. */
  quoted: LineRange & { side: Side };
}

function placesIn(quote: string, { firstLine, lines }: Omit<Excerpt, "section">): LineRange[] {
  const squeezed = lines.map(withoutSpacing);
  const text = squeezed.join("");
  const places: LineRange[] = [];
  let index = 0;
  let lineEnd = squeezed[0]?.length ?? 0;
  for (let at = text.indexOf(quote); at !== -1; at = text.indexOf(quote, at + quote.length)) {
    while (lineEnd <= at) lineEnd += squeezed[++index]?.length ?? 0;
    const line = firstLine + index;
    while (lineEnd < at + quote.length) lineEnd += squeezed[++index]?.length ?? 0;
    places.push({ line, endLine: firstLine + index });
  }
  return places;
}

function distance({ line, endLine }: LineRange, hint: number): number {
  return Math.max(0, line - hint, hint - endLine);
}

/** The copy of a quote that is nearest to the hinted line. */
export function locate(
  quote: string,
  hint: number,
  excerpts: ReadonlyArray<Omit<Excerpt, "section">>,
): LineRange | undefined {
  const wanted = withoutSpacing(quote);
  const places = wanted === "" ? [] : excerpts.flatMap((excerpt) => placesIn(wanted, excerpt));
  return places.sort((a, b) => distance(a, hint) - distance(b, hint))[0];
}

export function maskedHunks(file: ChangedFile, side: Side, { mask }: Change): Excerpt[] {
  return file.hunkExcerpts(side).map((one) => ({ ...one, lines: mask(one.lines.join("\n")).split("\n") }));
}

function nearestChange(file: ChangedFile, { line }: LineRange): number | null {
  for (let reach = 0; reach <= MAX_DISTANCE; reach++) {
    const found = file.firstTouched(line - reach, line + reach);
    if (found !== null) return found;
  }
  return null;
}

function anchorsOf(quote: string, file: ChangedFile, whole: readonly string[] | null, change: Change): ClaimAnchor[] {
  const find = (excerpts: ReadonlyArray<Omit<Excerpt, "section">>): LineRange[] =>
    excerpts.flatMap((one) => placesIn(quote, one));
  const present = find(whole ? [{ firstLine: 1, lines: whole }] : maskedHunks(file, "new", change)).flatMap(
    (place): ClaimAnchor[] => {
      const lines = Array.from({ length: place.endLine - place.line + 1 }, (_, at) => place.line + at);
      const shown = lines.filter((line) => file.isInHunk(line));
      const line = shown[0] ?? nearestChange(file, place);
      const endLine = shown.findLast((one, at) => one - at === line);
      return line === null ? [] : [{ at: { line, endLine: endLine ?? line }, quoted: { ...place, side: "new" } }];
    },
  );
  // A fault may lie in what was taken away. It is then placed where the removed lines stood.
  const removed = find(maskedHunks(file, "old", change)).flatMap((place): ClaimAnchor[] => {
    for (let old = place.line; old <= place.endLine; old++) {
      if (!file.isRemoved(old)) continue;
      const line = file.placeOfRemoval(old);
      return [{ at: { line, endLine: line }, quoted: { ...place, side: "old" } }];
    }
    return [];
  });
  return [...present, ...removed];
}

/** Of several copies: the one on the named side and line, else one that the change touches, else the nearest. */
export function anchor(
  claim: Claim,
  file: ChangedFile,
  whole: readonly string[] | null,
  change: Change,
): ClaimAnchor | string {
  const quote = withoutSpacing(claim.quote);
  if (quote.length < MIN_QUOTE_LENGTH) return "It quotes too little code to be checked";
  const side = claim.removed ? "old" : "new";
  const merit = ({ quoted }: ClaimAnchor): number =>
    4 * Number(quoted.side === side) +
    2 * Number(distance(quoted, claim.line) === 0) +
    Number(quoted.side === "old" || file.firstTouched(quoted.line, quoted.endLine) !== null);
  const [best] = anchorsOf(quote, file, whole, change).sort(
    (a, b) => merit(b) - merit(a) || distance(a.quoted, claim.line) - distance(b.quoted, claim.line),
  );
  return best ?? "Its quote is not in the changed code";
}
