import type { Complexity } from "../../contract/report.ts";
import { isMigration, registry } from "../../languages/index.ts";
import { sum } from "../../shared/collections.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import { wordsOf } from "../../shared/wording.ts";
import type { ChangedFile } from "./changed-file.ts";
import { proposeSplit } from "./split.ts";

const BUCKETS = [
  { size_bucket: "XS", below: 50, review_minutes: 5 },
  { size_bucket: "S", below: 200, review_minutes: 15 },
  { size_bucket: "M", below: 400, review_minutes: 30 },
  { size_bucket: "L", below: 800, review_minutes: 45 },
] as const;
const LARGEST = { size_bucket: "XL", review_minutes: 90 } as const;
/** Fewer test lines than this for each line of code raises `low_test_ratio`. */
const LOW_TEST_RATIO = 0.2;

export function changedLineCount({ diff }: ChangedFile): number {
  return diff.additions + diff.deletions;
}

/** The top-level area that a file belongs to. */
export function layerOf({ path, traits: { layers = {} } }: ChangedFile): string {
  const word = wordsOf(path).find((one) => Object.hasOwn(layers, one));
  return (word && layers[word]) ?? (path.includes("/") ? path.slice(0, path.indexOf("/")) : ".");
}

/** How much work the change is to review. Lock files and the like are no work, so they do not count. */
export function analyseSize(all: readonly ChangedFile[]): Complexity {
  const files = all.filter(({ skipped }) => skipped === null);
  const lines = sum(files, changedLineCount);
  const testLines = sum(
    files.filter(({ role }) => role === "test"),
    changedLineCount,
  );
  const codeLines = sum(
    // Scripts and infrastructure seldom have tests to change.
    files.filter(
      ({ role, language }) => role === "source" && language !== null && !registry.named(language)?.text.faults,
    ),
    changedLineCount,
  );
  const score =
    0.4 * Math.min(lines / 800, 1) +
    0.2 * Math.min(files.length / 20, 1) +
    0.2 * (lines === 0 ? 0 : 1 - testLines / lines) +
    0.2 * Math.min(new Set(files.map(layerOf)).size / 4, 1);

  const flags: Complexity["risk_flags"] = [];
  if (files.some(({ path, role }) => isMigration(path) && role === "source")) flags.push("database_migration_present");
  if (files.some(({ path }) => namesCriticalFlow(path) || wordsOf(path).includes("security")))
    flags.push("security-sensitive");
  if (testLines > 0 && testLines < LOW_TEST_RATIO * codeLines) flags.push("low_test_ratio");
  if (testLines === 0 && codeLines > 0) flags.push("zero_test_changes");

  const { size_bucket, review_minutes } = BUCKETS.find(({ below }) => lines < below) ?? LARGEST;
  return {
    score: Math.round(score * 100) / 100,
    size_bucket,
    review_minutes,
    risk_flags: flags,
    split: size_bucket === "XL" ? proposeSplit(files) : undefined,
  };
}
