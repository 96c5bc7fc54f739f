import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent } from "../../shared/budget.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import { compareSources } from "./mechanical/compare.ts";
import { resemblanceOf } from "./mechanical/prefilter.ts";
import { faithfulRenames } from "./mechanical/renames.ts";
import { type Renaming, renamingOf } from "./mechanical/renaming.ts";
import { isRelaidText } from "./mechanical/text.ts";

export interface Mechanical {
  kind: "move" | "formatting" | "rename";
  /** Shown to be faithful from the whole file or, for a move, by having no hunks. */
  isChecked: boolean;
}

/** The files whose change alters no behaviour. A wrong entry hides a bug from the model, so doubt leaves a file out. */
export async function classifyMechanical(
  change: Change,
  assets: Assets,
  budget: Budget,
): Promise<Map<ChangedFile, Mechanical>> {
  const classed = new Map<ChangedFile, Mechanical>();
  const files = change.files.filter(({ skipped, diff }) => skipped === null && !diff.uncomposed);
  for (const file of files.filter(isMove)) classed.set(file, { kind: "move", isChecked: true });
  try {
    const renamings: Renaming[] = [];
    for (const file of files.filter(isEditedInPlace)) {
      await budget.yieldIfDue();
      const edit = file.dialect ? await readCode(file, assets, budget) : readText(file, budget);
      if (edit && "kind" in edit) classed.set(file, edit);
      else if (edit) renamings.push(edit);
    }
    for (const file of await faithfulRenames(renamings, change.snapshot)) {
      classed.set(file, { kind: "rename", isChecked: true });
    }
  } catch (error) {
    if (!(error instanceof BudgetSpent)) throw error;
  }
  return classed;
}

function isMove({ diff: { hunks, status, oldMode, newMode } }: ChangedFile): boolean {
  const changesMode = status === "modified" && oldMode !== newMode;
  return hunks.length === 0 && (status === "renamed" || status === "copied" || changesMode);
}

/** Under another extension the same text may mean something else. */
function isEditedInPlace({ diff: { hunks, status, path, oldPath } }: ChangedFile): boolean {
  const keepsExtension = oldPath === null || oldPath.split(".").at(-1) === path.split(".").at(-1);
  return hunks.length > 0 && status !== "added" && status !== "deleted" && keepsExtension;
}

function readText(file: ChangedFile, budget: Budget): Mechanical | null {
  return isRelaidText(file, budget) ? { kind: "formatting", isChecked: file.whole } : null;
}

async function readCode(file: ChangedFile, assets: Assets, budget: Budget): Promise<Mechanical | Renaming | null> {
  const resemblance = resemblanceOf(file, budget);
  if (resemblance === null || (resemblance === "other words" && !file.whole)) return null;
  const parsed = await ParsedFile.open(file, assets, budget);
  const [before, after] = [parsed.sources("old"), parsed.sources("new")];
  const isChecked = before[0]?.whole === true && after[0]?.whole === true;
  const expected = isChecked ? 1 : file.diff.hunks.length;
  if (before.length !== expected || after.length !== expected) return null;
  for (const [at, old] of before.entries()) {
    const current = after[at];
    const comparison = current && old.whole === current.whole ? compareSources(old, current, budget) : null;
    if (!comparison) return null;
    if (comparison.substitutions.size > 0) return isChecked ? renamingOf(file, old, comparison) : null;
  }
  return { kind: "formatting", isChecked };
}
