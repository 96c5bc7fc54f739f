import { sha256 } from "../../shared/hash.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";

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
