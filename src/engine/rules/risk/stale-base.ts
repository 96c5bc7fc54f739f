import { HOSTS } from "../../../contract/vocabulary.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { contentOf } from "../../ingest/pull-request.ts";
import type { ChangeRule } from "../rule.ts";

export const staleBase: ChangeRule = {
  id: "stale-base",
  summary:
    "The base branch has changed files that the pull request edits, so the merged code is not what was reviewed.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  leads: "never",
  source: "universal:stale-base",
  fix: "Merge the base into the branch, or rebase it, and let the checks run again.",
  roles: { test: "Medium", example: "Medium", script: "Medium", documentation: "Medium" },
  readsSkippedFiles: true,
  checkChange({ file, change }) {
    const pull = change.pullRequest;
    const staleness = contentOf(pull?.staleness);
    if (pull?.state !== "open" || !staleness || staleness.isRedundant) return [];
    const { behind, moved, hasConflicts } = staleness;
    // One finding stands for all the files, in the first that has a line to put it on.
    const first = moved.map((path) => change.file(path)).find((one) => one && one.diff.hunks.length > 0);
    if (first !== file) return [];
    const line = file.firstTouched(1, Number.POSITIVE_INFINITY) ?? 1;
    const base = code(pull.baseRef);
    const outcome = hasConflicts
      ? `${HOSTS[pull.host ?? "github"].title} reports a conflict`
      : "They may merge cleanly and still not work together";
    return [
      {
        line,
        title: `${base} has changed ${plural(moved.length, "file")} that this branch edits`,
        detail: `The branch is ${plural(behind, "commit")} behind ${base}, which has since changed ${listed(moved.map(code), 8)}. ${outcome}.`,
        severity: hasConflicts ? "Medium" : "Low",
        // No line is at fault, and none may tie the fingerprint to a push.
        evidence: [],
      },
    ];
  },
};
