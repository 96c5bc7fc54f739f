import type { ChangedFile } from "../changed-file.ts";
import type { Side } from "../diff/types.ts";
import { isCredentialFile, valuesInCredentialFile } from "./credential-files.ts";
import { isDataFile, type Secret, scanSecrets } from "./find.ts";
import { type Hidden, hiddenOf } from "./mask.ts";

/** A secret whose `index` and `lastIndex` count from `firstLine`. */
export interface PlacedSecret {
  firstLine: number;
  secret: Secret;
}

interface SideScan {
  placed: PlacedSecret[];
  hidden: Hidden[];
}

/** Up to this length, a file is searched whole: what makes a value a credential may stand outside the hunk. */
const MAX_WHOLE_LINES = 2000;

const onNewSide = new WeakMap<ChangedFile, SideScan>();

/** A test's made-up password is no finding, also where tests stand in a module of the source file. */
function inlineTestLines(lines: readonly string[], heading: string, { traits }: ChangedFile): Set<number> {
  const opens = (line: string): boolean =>
    traits.inlineTestModule?.test(/^(?:pub )?mod (\w+) \{$/.exec(line)?.[1] ?? "") ?? false;
  const inside = new Set<number>();
  let isInside = opens(heading);
  for (const [at, line] of traits.inlineTestModule ? lines.entries() : []) {
    isInside = isInside ? !line.startsWith("}") : opens(line);
    if (isInside) inside.add(at);
  }
  return inside;
}

function scan(file: ChangedFile, side: Side): SideScan {
  const isData = isDataFile(file.path);
  const known = file.diff.hunks.length > 0 && (side === "new" || isData) ? file.excerpts(side) : [];
  const isEnough = known.length > 0 && (isData || known.every(({ lines }) => lines.length <= MAX_WHOLE_LINES));
  const scans = (isEnough ? known : file.hunkExcerpts(side)).map(({ firstLine, lines, section }) => {
    const secrets = scanSecrets(lines, (side === "old" && file.diff.oldPath) || file.path, section);
    let testLines: Set<number> | undefined;
    const isNews = ({ certainty, index }: Secret): boolean => {
      if (certainty !== "likely") return certainty === "recognised";
      testLines ??= inlineTestLines(lines, section, file);
      return !testLines.has(index);
    };
    const values = isCredentialFile(file.diff) ? valuesInCredentialFile(lines) : [];
    return {
      placed: secrets.filter(isNews).map((secret) => ({ firstLine, secret })),
      hidden: [...hiddenOf(secrets, lines), ...values],
    };
  });
  const found = { placed: scans.flatMap(({ placed }) => placed), hidden: scans.flatMap(({ hidden }) => hidden) };
  // A slice of a text keeps all of that text in memory, and a copy does not.
  return found.hidden.length > 0 ? structuredClone(found) : found;
}

/** Masking and the rule both need this, and the search is the slowest step for a file that is not parsed. */
function newSideOf(file: ChangedFile): SideScan {
  const found = onNewSide.get(file) ?? scan(file, "new");
  onNewSide.set(file, found);
  return found;
}

export function secretsOnNewSide(file: ChangedFile): readonly PlacedSecret[] {
  return newSideOf(file).placed;
}

/** What to mask: on either side, or added and removed again within a series. */
export function hiddenIn(file: ChangedFile): Hidden[] {
  const transient = file.diff.transient.map(({ text }) => text);
  return [
    ...newSideOf(file).hidden,
    ...(file.diff.deletions > 0 ? scan(file, "old").hidden : []),
    ...hiddenOf(scanSecrets(transient, file.path), transient),
  ];
}
