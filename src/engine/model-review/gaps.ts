/** What the model's reading leaves open, beyond the files that it did not reach. */

import { type Gap, gap, unfinished } from "../../contract/gaps.ts";
import { isAtLeast } from "../../contract/vocabulary.ts";
import { groupBy } from "../../shared/collections.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { isCredentialFile } from "../ingest/secrets/credential-files.ts";
import { MAX_CONVENTION_CHARACTERS } from "./context.ts";
import type { GroupResult } from "./group-reading.ts";
import type { Mechanical } from "./mechanical.ts";

export function gapsOfVerifier(candidates: readonly Candidate[]): Gap[] {
  const open = candidates.filter(
    ({ verification, excuse, severity }) =>
      !excuse && verification?.result === "unverified" && isAtLeast(severity, "Medium"),
  );
  return [...groupBy(open, ({ verification }) => verification?.reason)].map(([reason, own]) =>
    unfinished(
      "verifier-unfinished",
      `The verifier did not judge ${plural(own.length, "claim")} of Medium or above, shown here as Low. ${reason}.`,
    ),
  );
}

export function gapsOfLostClaims(count: number): Gap[] {
  const text = `Left out for not fitting the reply's schema: ${plural(count, "claim")} of the model. Review again to ask anew.`;
  return count > 0 ? [unfinished("model-unfinished", text)] : [];
}

export function gapsOfMechanical(mechanical: ReadonlyMap<ChangedFile, Mechanical>): Gap[] {
  const edited = [...mechanical].filter(([, { kind }]) => kind !== "move");
  return [
    ...groupBy(
      edited,
      ([, { kind, isChecked }]) =>
        `${kind === "rename" ? "names change" : "the layout changes"}, ${isChecked ? "as a comparison of both sides shows" : "going by the hunks alone, which does not prove it"}`,
    ),
  ].map(([what, own]) => {
    const paths = own.map(([{ path }]) => path);
    return gap("model-skipped", `The model did not read ${listed(paths.map(code))}: only ${what}.`, paths);
  });
}

export function gapsOfCredentials(files: readonly ChangedFile[]): Gap[] {
  const paths = files.filter(({ diff }) => isCredentialFile(diff)).map(({ path }) => path);
  return paths.length > 0
    ? [
        gap(
          "model-skipped",
          `The model was not shown ${listed(paths.map(code))}: files of that kind hold credentials.`,
          paths,
        ),
      ]
    : [];
}

export function gapsOfConventions({ conventions }: Change): Gap[] {
  return conventions.files
    .filter(({ text }) => text.length > MAX_CONVENTION_CHARACTERS)
    .map(({ path }) =>
      gap(
        "model-skipped",
        `The model read only the first ${plural(MAX_CONVENTION_CHARACTERS, "character")} of ${code(path)}.`,
        [path],
      ),
    );
}

/** Nothing is decided by the explanation, so the review is complete without it. */
export function gapsOfExplanation(results: readonly GroupResult[]): Gap[] {
  const reason = results.find(({ unexplained }) => unexplained)?.unexplained;
  return reason ? [gap("explanation-missing", `The explanation of the change is missing or partial. ${reason}.`)] : [];
}
