import type { Span } from "../../code/syntax/nodes.ts";
import type { Replacement } from "../../contract/report.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import { replacementFor } from "../rules/replacement.ts";
import type { ClaimAnchor } from "./anchor.ts";
import type { Claim } from "./reply.ts";

/** Where a quote stands in a text, whatever its spacing. Null unless it is there exactly once. */
function spanOf(quote: string, text: string): Span | null {
  const offsets = Array.from(text.matchAll(/\S/g), ({ index }) => index);
  const [squeezed, wanted] = [withoutSpacing(text), withoutSpacing(quote)];
  const at = squeezed.indexOf(wanted);
  if (at === -1 || squeezed.includes(wanted, at + 1)) return null;
  return { start: offsets[at] ?? 0, end: (offsets[at + wanted.length - 1] ?? 0) + 1 };
}

/** A model's replacement for its quote as whole lines, if it applies within the diff and the code then parses. */
export function suggestionOf(
  claim: Claim,
  { at, quoted }: ClaimAnchor,
  file: ChangedFile,
  parsed: ParsedFile,
): Replacement | undefined {
  const text = claim.replacement.trim();
  const isInDiff = quoted.side === "new" && quoted.line === at.line && quoted.endLine === at.endLine;
  if (!isInDiff || text === "" || text === claim.quote.trim() || text.includes(MASK)) return undefined;
  const lines = Array.from({ length: at.endLine - at.line + 1 }, (_, offset) => file.lineAt(at.line + offset)).join(
    "\n",
  );
  const span = spanOf(claim.quote, lines);
  if (!span) return undefined;
  // Prose has no syntax to break. Anything else that cannot be parsed gets no replacement.
  if (file.role === "documentation" && !file.dialect)
    return { line: at.line, end_line: at.endLine, text: lines.slice(0, span.start) + text + lines.slice(span.end) };
  for (const source of parsed.sources("new")) {
    const start = source.startOf(at.line);
    if (start === null) continue;
    return replacementFor([{ span: { start: start + span.start, end: start + span.end }, text }], source, {
      file,
      parsed,
    });
  }
  return undefined;
}
