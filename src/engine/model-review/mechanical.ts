import { isDocumentation } from "../../languages/paths.ts";
import type { Assets } from "../../shared/assets.ts";
import { type Budget, BudgetSpent } from "../../shared/budget.ts";
import { folderOf } from "../../shared/paths.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { ParsedFile } from "../ingest/parsed-file.ts";
import type { Snapshot } from "../ingest/snapshot/snapshot.ts";
import { compareSources } from "./mechanical/compare.ts";
import { resemblanceOf } from "./mechanical/prefilter.ts";
import { type RenamedDeclaration, type Renaming, renamingOf, type Use } from "./mechanical/renaming.ts";
import { isRelaidText } from "./mechanical/text.ts";

// Matches the substituted names of all files with the declarations that the change renames.

/** A name that is declared more often than this is too common to follow. */
const MAX_NAMESAKES = 8;

async function faithfulRenames(renamings: readonly Renaming[], snapshot: Snapshot | null): Promise<ChangedFile[]> {
  const declarations = new Map<string, RenamedDeclaration[]>();
  for (const declaration of renamings.flatMap((renaming) => renaming.declarations)) {
    const namesakes = declarations.get(declaration.key) ?? [];
    if (namesakes.length < MAX_NAMESAKES) declarations.set(declaration.key, [...namesakes, declaration]);
  }
  const isExplained = (use: Use, renaming: Renaming): boolean =>
    declarations.get(use.key)?.some((declaration) => reaches(use, renaming, declaration)) ?? false;
  const explained = renamings.filter((renaming) => renaming.uses.every((use) => isExplained(use, renaming)));
  // What nothing uses by name is an override, or is found by reflection or from outside.
  const used = new Set(explained.flatMap(({ uses }) => uses.map(({ key }) => key)));
  const complete = explained.filter((renaming) => renaming.declarations.every(({ key }) => used.has(key)));

  const holders = await holdersOf(
    complete.flatMap(({ traces }) => traces.flat()),
    snapshot,
  );
  const isLeftBehind = ([first = "", ...others]: string[]): boolean => {
    for (const path of holders.get(first) ?? []) if (others.every((word) => holders.get(word)?.has(path))) return true;
    return false;
  };
  return complete.filter(({ traces }) => !traces.some(isLeftBehind)).map(({ file }) => file);
}

function reaches({ qualifier }: Use, { file, words }: Renaming, declaration: RenamedDeclaration): boolean {
  const { homes, isMethod, file: home } = declaration;
  if (file.dialect?.family !== home.dialect?.family) return false;
  if (qualifier) return homes.includes(qualifier);
  if (qualifier === "" && !isMethod) return false;
  const isNeighbour = file.traits.sharesFolder && folderOf(file.path) === folderOf(home.path);
  return file === home || isNeighbour || homes.some((name) => words.has(name));
}

/** The files that hold each word after the change. Documentation is left out, since a changelog keeps old names. */
async function holdersOf(words: string[], snapshot: Snapshot | null): Promise<Map<string, Set<string>>> {
  const holders = new Map<string, Set<string>>();
  if (!snapshot || words.length === 0) return holders;
  for (const [path, held] of await snapshot.search([...new Set(words)], (path) => !isDocumentation(path))) {
    for (const word of held) holders.set(word, (holders.get(word) ?? new Set<string>()).add(path));
  }
  return holders;
}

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
  const files = change.reviewed.filter(({ skipped, diff }) => skipped === null && !diff.uncomposed);
  for (const file of files.filter(isMove)) classed.set(file, { kind: "move", isChecked: true });
  try {
    const renamings: Renaming[] = [];
    for (const file of files.filter(isEditedInPlace)) {
      await budget.yieldIfDue();
      const edit = file.dialect && !file.dialect.host ? await readCode(file, assets, budget) : readText(file, budget);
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
