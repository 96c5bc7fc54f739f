import * as z from "zod";
import type { FileDiff, Hunk } from "../../../../engine/ingest/diff/types.ts";
import type { ContextPart, Staleness } from "../../../../engine/ingest/pull-request.ts";
import { Problem } from "../../../../shared/problem.ts";
import { found, reasonOf, unavailable } from "../../common/context.ts";
import { hunksOf } from "../../common/diff/listing.ts";
import { namesOf, type PullDiff } from "../../common/diff/pull-diff.ts";
import { isSameIn, shaSchema, type Tree } from "../../common/reading.ts";
import { orProblem } from "../../common/requests.ts";
import { encoded } from "../client.ts";
import { type ListedFile, listedFileSchema } from "./diff/listed-file.ts";
import { readTree } from "./files.ts";
import type { PullReading } from "./pull.ts";

/** A comparison lists no more. */
const MAX_FILES = 300;

/** From the head to the base's tip, so what is "ahead" is the base. */
const comparisonSchema = z.object({
  ahead_by: z.int(),
  behind_by: z.int(),
  merge_base_commit: z.object({ sha: shaSchema }),
  files: z.array(listedFileSchema).default([]),
});

export type Drift = Omit<Staleness, "hasConflicts">;

export async function readDrift(reading: PullReading, pending: Promise<PullDiff | null>): Promise<ContextPart<Drift>> {
  const { requests, pull } = reading;
  if (pull.merged) return { status: "empty" };
  const [comparison, own] = await Promise.all([
    orProblem(requests.get(`compare/${pull.head.sha}...${encoded(pull.base.ref)}?per_page=1`, comparisonSchema)),
    pending,
  ]);
  if (comparison instanceof Problem) return unavailable(reasonOf(comparison));
  if (!own) return unavailable("The pull request's own diff is too large to read.");
  const { files } = own.diff;
  const onBase = new Map(comparison.files.map((file) => [file.filename, file]));
  const listedNames = new Set(
    comparison.files.flatMap((file) => [file.filename, file.status === "renamed" && file.previous_filename]),
  );
  let hasMoved = (path: string): boolean => listedNames.has(path);
  let tip: Tree | null = null;
  if (comparison.files.length >= MAX_FILES) {
    const [before, after] = await Promise.all([
      readTree(requests, comparison.merge_base_commit.sha),
      readTree(requests, pull.base.ref),
    ]);
    if (!before.isWhole || !after.isWhole)
      return unavailable("The base branch has changed more files than GitHub would list.");
    hasMoved = (path) => !isSameIn(before, after, path);
    tip = after;
  }

  const moved = files.filter((file) => namesOf(file).some(hasMoved)).map(({ path }) => path);
  let isRedundant = comparison.behind_by === 0;
  if (!isRedundant && !own.isCut && files.length > 0 && moved.length === files.length) {
    const [head, base] = await Promise.all([reading.headTree(), tip ?? readTree(requests, pull.base.ref)]);
    const isSame = (path: string): boolean => head.isWhole && base.isWhole && isSameIn(head, base, path);
    isRedundant = files.every((file) => namesOf(file).every(isSame) || hasHunksIn(file, onBase.get(file.path)));
  }
  return found({ behind: comparison.ahead_by, moved, isRedundant });
}

/** Both diffs start from the merge base, so the same change stands at the same old lines. */
function hasHunksIn(file: FileDiff, onBase: ListedFile | undefined): boolean {
  const changesMode = file.oldMode !== null && file.oldMode !== file.newMode;
  if (!onBase || changesMode || file.hunks.length === 0) return false;
  if (file.oldPath !== (onBase.previous_filename ?? null)) return false;
  const theirs = (hunksOf(onBase.patch) ?? []).map(textOf);
  return file.hunks.map(textOf).every((ours) => theirs.some((text) => text.includes(ours)));
}

function textOf({ lines }: Hunk): string {
  return `\n${lines.map(({ kind, oldLine, text }) => `${kind} ${oldLine} ${text}\n`).join("")}`;
}
