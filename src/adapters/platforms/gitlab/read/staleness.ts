import * as z from "zod";
import type { ContextPart, Staleness } from "../../../../engine/ingest/pull-request.ts";
import { Problem } from "../../../../shared/problem.ts";
import { found, reasonOf, unavailable } from "../../common/context.ts";
import { namesOf, type PullDiff } from "../../common/diff/pull-diff.ts";
import { isSameIn, shaSchema } from "../../common/reading.ts";
import { orProblem } from "../../common/requests.ts";
import type { RequestReading } from "./reading.ts";

const branchSchema = z.object({ commit: z.object({ id: shaSchema }) });

/** Compares the edited files' ids, since GitLab's own comparison sends all that the target has changed. */
export async function readStaleness(
  { requests, files: source, request, headSha }: RequestReading,
  pending: Promise<PullDiff | null>,
): Promise<ContextPart<Staleness>> {
  if (request.state === "merged") return { status: "empty" };
  const path = `repository/branches/${encodeURIComponent(request.target_branch)}`;
  const [branch, own] = await Promise.all([orProblem(requests.get(path, branchSchema)), pending]);
  if (branch instanceof Problem) return unavailable(reasonOf(branch));
  if (!own) return unavailable("The merge request's own diff is too large to read.");
  const { base_sha: base } = request.diff_refs;
  const known = { behind: request.diverged_commits_count ?? 0, hasConflicts: request.has_conflicts };
  if (branch.commit.id === base) return found({ ...known, moved: [], isRedundant: base === headSha });

  const { files } = own.diff;
  const names = files.flatMap(namesOf);
  const [before, tip] = await Promise.all([source.treeAt(base, names), source.treeAt(branch.commit.id, names)]);
  if (!before.isWhole || !tip.isWhole) return unavailable("GitLab did not say which files the target has changed.");
  const moved = files.filter((file) => namesOf(file).some((name) => !isSameIn(before, tip, name)));
  const head = !own.isCut && files.length > 0 && moved.length === files.length && (await source.treeAt(headSha, names));
  const isRedundant = head ? head.isWhole && names.every((name) => isSameIn(head, tip, name)) : base === headSha;
  return found({ ...known, moved: moved.map((file) => file.path), isRedundant });
}
