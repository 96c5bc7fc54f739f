/** Whether two findings are the same, within one review and from one review to the next. */

import type { Finding } from "../../contract/report.ts";
import { sha256 } from "../../shared/hash.ts";
import { withoutSpacing, wordsOf } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import { isFromModel } from "../family.ts";

const SAME_FAULT_OVERLAP = 0.5;
const NEAR_LINES = 2;

/**
 * Names each finding by what it is about, with no line number and none of a model's wording, so that the name
 * survives a rebase. Findings that are otherwise alike are told apart by their order in the file.
 */
export async function fingerprints(masked: readonly Candidate[]): Promise<Map<Candidate, string>> {
  const seen = new Map<string, number>();
  const named = masked
    .toSorted((a, b) => a.line - b.line)
    .map(async (candidate) => {
      const { rule, file, symbol, evidence, line } = candidate;
      const quote = (evidence.find((one) => one.file === file && one.line === line) ?? evidence[0])?.quote ?? "";
      const identity = JSON.stringify([rule, file, symbol, withoutSpacing(quote)]);
      const occurrence = seen.get(identity) ?? 0;
      seen.set(identity, occurrence + 1);
      return [candidate, (await sha256(`${identity}${occurrence}`)).slice(0, 24)] as const;
    });
  return new Map(await Promise.all(named));
}

export function quoteOf({ evidence }: Finding): string {
  return withoutSpacing(evidence[0]?.quote ?? "");
}

/** What is kept of an earlier review's finding. A decision keeps its quote; a thread has a line until that changes. */
export type EarlierFinding = Pick<Finding, "fingerprint" | "rule" | "file"> &
  ({ quote: string; title: string } | { line: number | null });

/** A model may quote one fault a line away, or as another specialist, and so give it another fingerprint. */
export function isSameFinding(earlier: EarlierFinding, finding: Finding): boolean {
  // A model can make two claims about one line, which then have one fingerprint.
  if (isFromModel(finding) && "title" in earlier && !isAlike(earlier.title, finding.title)) return false;
  if (earlier.fingerprint === finding.fingerprint) return true;
  if (!isFromModel(earlier) || !isFromModel(finding) || earlier.file !== finding.file) return false;
  if ("quote" in earlier) return earlier.rule !== finding.rule && earlier.quote === quoteOf(finding);
  const { line } = earlier;
  return line !== null && finding.line - NEAR_LINES <= line && line <= finding.end_line + NEAR_LINES;
}

export function keywordsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => word.length > 2));
}

export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((word) => b.has(word)).length / Math.max(1, Math.min(a.size, b.size));
}

const isAlike = (a: string, b: string): boolean => overlap(keywordsOf(a), keywordsOf(b)) >= SAME_FAULT_OVERLAP;

/** Another tool's result, on the lines of a known candidate, reports the same fault. */
export function isSameAsResult(known: Candidate, { tool, rule, title, line }: Candidate): boolean {
  if (!tool) return false;
  if (known.tool?.name === tool.name) return known.rule === rule && known.line === line && known.title === title;
  const weaknesses = known.tool?.weaknesses ?? [known.source];
  if (tool.kin === (known.tool?.kin ?? known.rule) || tool.weaknesses.some((one) => weaknesses.includes(one)))
    return true;
  const [ours, theirs] = [keywordsOf(known.rule), keywordsOf(`${tool.rule} ${title}`)];
  if (known.origin !== "model" && !known.tool) return ours.size > 1 && [...ours].every((word) => theirs.has(word));
  const nameOf = (id: string): string => id.slice(id.search(/[^/.]*$/));
  return isAlike(known.title, title) || isAlike(nameOf(known.tool?.rule ?? ""), nameOf(tool.rule).replace(/\d/g, ""));
}

/** Within one review and one file: two candidates report one fault. */
export function isSameFault(head: Candidate, other: Candidate): boolean {
  if (head.line > other.endLine || other.line > head.endLine) return false;
  if (head.line === other.line && head.title.toLowerCase() === other.title.toLowerCase()) return true;
  if (head.origin !== "model" && other.origin !== "model") return false;
  const [claim, known] = other.origin === "model" ? [other, head] : [head, other];
  const words = keywordsOf(claim.title);
  const namesRule = known.origin !== "model" && overlap(words, keywordsOf(known.rule)) === 1;
  return namesRule || isAlike(claim.title, known.title);
}
