import { isMigration } from "../../languages/index.ts";
import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent } from "../../shared/budget.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import { plural } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { CONFIG_PATH } from "../ingest/conventions/config.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import { isProse } from "./prose.ts";
import { makesClaim, proseNamesCode } from "./trivial/claims.ts";
import { changesOnlyConstants } from "./trivial/code.ts";
import { changesOnlyValues } from "./trivial/data.ts";

const MAX_CHANGED_LINES = 20;
/** What runs, deploys or instructs a tool, however much it looks like data. */
const OPERATIONAL =
  /(^|\/)(\.(github\/(workflows|actions)|circleci|buildkite|gitlab|devcontainer|husky|claude)|ci|k8s|kube\w*|helm|charts?|kustomize|terraform|iam|polic(y|ies)|deploy\w*|infra\w*|ansible|manifests)\/|(^|[/._-])(ci|travis|pipelines?|appveyor|cloudbuild|buildspec|drone|compose|action|serverless|cloudformation|tf|tfvars|iam|rbac|policy|values|deployment|pre-commit)[._-][^/]*$|(^|\/)(CLAUDE|AGENTS)\.md$/i;

/** Why no model needs to read these files, as one sentence that states the three conditions; null if it does. */
export async function reasonToSkip(
  files: readonly ChangedFile[],
  change: Change,
  assets: Assets,
  budget: Budget,
): Promise<string | null> {
  const lines = files
    .flatMap(({ diff }) => diff.hunks)
    .reduce((sum, hunk) => sum + hunk.lines.filter(({ kind }) => kind !== "context").length, 0);
  if (lines > MAX_CHANGED_LINES || makesClaim(change.intent) || files.some(isAlwaysRead)) return null;
  try {
    for (const file of files) if (!(await isInert(file, assets, budget))) return null;
  } catch (error) {
    if (error instanceof BudgetSpent) return null;
    throw error;
  }
  const size = `${plural(lines, "changed line")} in ${plural(files.length, "file")}`;
  return `The change is small (${size}, against a limit of ${MAX_CHANGED_LINES} lines), it adds, alters or removes no call, branch or operator, and it makes no claim to check.`;
}

function isAlwaysRead({ diff: { path, oldPath, uncomposed } }: ChangedFile): boolean {
  const isSensitive = (name: string): boolean =>
    name === CONFIG_PATH || OPERATIONAL.test(name) || isMigration(name) || namesCriticalFlow(name);
  return uncomposed === true || isSensitive(path) || (oldPath !== null && isSensitive(oldPath));
}

async function isInert(file: ChangedFile, assets: Assets, budget: Budget): Promise<boolean> {
  if (isProse(file)) return !proseNamesCode(file);
  // Code or settings that move or go can break what loads them.
  if (file.diff.status !== "modified" && file.diff.status !== "added") return false;
  // Its tree leaves out the markup.
  if (file.dialect?.host) return false;
  if (!file.dialect) return changesOnlyValues(file);
  return changesOnlyConstants(file, await ParsedFile.open(file, assets, budget));
}
