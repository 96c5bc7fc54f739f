/** Matches the substituted names of all files with the declarations that the change renames. */

import { roleOf } from "../../../languages/index.ts";
import { folderOf } from "../../../shared/paths.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { Snapshot } from "../../ingest/snapshot/snapshot.ts";
import type { RenamedDeclaration, Renaming, Use } from "./renaming.ts";

/** A name that is declared more often than this is too common to follow. */
const MAX_NAMESAKES = 8;

export async function faithfulRenames(
  renamings: readonly Renaming[],
  snapshot: Snapshot | null,
): Promise<ChangedFile[]> {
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
  for (const [path, held] of await snapshot.search([...new Set(words)], (path) => roleOf(path) !== "documentation")) {
    for (const word of held) holders.set(word, (holders.get(word) ?? new Set<string>()).add(path));
  }
  return holders;
}
