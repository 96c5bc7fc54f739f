import { withoutSpacing } from "../core/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile, Excerpt } from "../ingest/changed-file.ts";
import type { Candidate } from "../report/candidate.ts";

/** A shorter quote would be found almost anywhere. */
const MIN_QUOTE_LENGTH = 4;
const MAX_LINES_QUOTED = 8;

interface Place {
  line: number;
  endLine: number;
}

/** A model's claim with its lines set by the program, or the reason why it cannot stand. Rules place their own. */
export function anchor(candidate: Candidate, change: Change): Candidate | { dropped: string } {
  if (candidate.origin !== "model") return candidate;
  const file = change.file(candidate.file);
  if (!file) return { dropped: "It names a file that is not in the change" };
  const quote = withoutSpacing(candidate.evidence[0]?.quote ?? "");
  if (quote.length < MIN_QUOTE_LENGTH) return { dropped: "It quotes too little code to be checked" };

  const side = file.diff.status === "deleted" ? "old" : "new";
  const find = (excerpts: Excerpt[]): Place[] => excerpts.flatMap((excerpt) => placesOf(quote, excerpt, change));
  const isChanged = ({ line, endLine }: Place): number => Number(file.firstTouched(line, endLine) !== null);
  const distance = ({ line }: Place): number => Math.abs(line - candidate.line);
  const best = (places: Place[]): Place | undefined =>
    places.sort(
      (a, b) =>
        Number(distance(b) === 0) - Number(distance(a) === 0) ||
        isChanged(b) - isChanged(a) ||
        distance(a) - distance(b),
    )[0];

  const present = best(find(file.hunkExcerpts(side)));
  if (present) return { ...candidate, ...present, evidence: quotedLines(file, present, side) };
  // A fault may lie in what was taken away. It is then placed where the removed lines stood.
  const removed = best(find(file.hunkExcerpts("old")));
  if (!removed) return { dropped: "Its quote is not in the changed code" };
  const line = file.placeOfRemoval(removed.line);
  return {
    ...candidate,
    line,
    endLine: line,
    evidence: quotedLines(file, removed, "old").map((one) => ({ ...one, note: "removed" })),
  };
}

/** The model saw masked code, and may have laid its quote out differently. */
function placesOf(quote: string, { firstLine, lines }: Excerpt, { mask }: Change): Place[] {
  const squeezed = mask(lines.join("\n")).split("\n").map(withoutSpacing);
  const text = squeezed.join("");
  const places: Place[] = [];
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

function quotedLines(file: ChangedFile, { line, endLine }: Place, side: "old" | "new"): Candidate["evidence"] {
  const length = Math.min(endLine - line + 1, MAX_LINES_QUOTED);
  return Array.from({ length }, (_, at) => ({
    file: file.path,
    line: line + at,
    quote: file.lineAt(line + at, side) ?? "",
  }));
}
