import type { ChangedFile } from "../changed-file.ts";
import type { Side } from "../diff/types.ts";
import { findSecrets, type Secret } from "./find.ts";

/** A secret whose `index` and `lastIndex` count from `firstLine`. */
export interface PlacedSecret {
  firstLine: number;
  secret: Secret;
}

const onNewSide = new WeakMap<ChangedFile, PlacedSecret[]>();

function scan(file: ChangedFile, side: Side): PlacedSecret[] {
  return file
    .hunkExcerpts(side)
    .flatMap(({ firstLine, lines }) => findSecrets(lines, file.path).map((secret) => ({ firstLine, secret })));
}

/** Masking and the rule both need these, and the search is the slowest step for a file that is not parsed. */
export function secretsOnNewSide(file: ChangedFile): readonly PlacedSecret[] {
  const found = onNewSide.get(file) ?? scan(file, "new");
  onNewSide.set(file, found);
  return found;
}

/** On either side, or added and removed again within a series. */
export function secretValuesIn(file: ChangedFile): string[] {
  const shown = [...secretsOnNewSide(file), ...(file.diff.deletions > 0 ? scan(file, "old") : [])];
  const transient = findSecrets(
    file.diff.transient.map(({ text }) => text),
    file.path,
  );
  return [...shown.map(({ secret }) => secret), ...transient].flatMap(({ values }) => values);
}
