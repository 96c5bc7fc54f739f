import { enclosingSymbol } from "../../../code/syntax/shapes.ts";
import { addTo, groupBy } from "../../../shared/collections.ts";
import { code, listed } from "../../../shared/wording.ts";
import type { Change } from "../../ingest/change.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { runsOf } from "./block-shapes.ts";

const MIN_COPIES = 3;
const MAX_QUOTED = 5;

interface Copy {
  key: number;
  file: ChangedFile;
  line: number;
  endLine: number;
  symbol: string;
}

/** Files are read one at a time and their trees let go, so the places seen so far are kept for the later files. */
const copiesByChange = new WeakMap<Change, Map<number, Copy[]>>();

function copiesIn({ file, parsed, budget }: ChangeContext): Copy[] {
  return parsed.sources("new").flatMap((source) => {
    budget.charge(source.size >> 3);
    return runsOf(source).map((run) => ({
      key: run.key,
      file,
      ...source.linesOf(run),
      symbol: enclosingSymbol(run.first),
    }));
  });
}

function isNew({ file, line, endLine }: Copy): boolean {
  let added = 0;
  for (let at = line; at <= endLine; at++) added += Number(file.isAdded(at));
  return added > 0.7 * (endLine - line + 1);
}

function hitFor(added: Copy, copies: readonly Copy[]): LineHit {
  const others = copies.filter((copy) => copy !== added);
  const places = others.map(({ file, line }) => (file === added.file ? `line ${line}` : code(`${file.path}:${line}`)));
  return {
    line: added.line,
    symbol: added.symbol,
    title: `This block repeats the ones at ${listed(places, 3)}`,
    detail: `${copies.length} blocks take the same steps and differ only in names and literals, so a fix to one is easily missed in the others.`,
    evidence: [added, ...others]
      .slice(0, MAX_QUOTED)
      .map(({ file, line }) => ({ file: file.path, line, quote: file.lineAt(line) ?? "" })),
  };
}

export const duplicateBlock: ChangeRule = {
  id: "duplicate-block",
  summary: "The change adds a block of which there are now three or more near-identical copies.",
  severity: "Low",
  confidence: 80,
  effort: "S",
  topics: [{ words: /\bduplicat(ed? code|ion)\b/i, rank: 15 }],
  source: "universal:duplication",
  cleanCode: "G5",
  lean: "shrink",
  lintedAs: ["dupl", "duplicate-code"],
  *checkChange(context) {
    const seen = copiesByChange.get(context.change) ?? new Map<number, Copy[]>();
    copiesByChange.set(context.change, seen);
    const own = copiesIn(context).filter((copy) => {
      const last = seen.get(copy.key)?.at(-1);
      const isApart = last?.file !== copy.file || last.endLine < copy.line;
      if (isApart) addTo(seen, copy.key, copy);
      return isApart;
    });
    // One long copy holds many runs, which follow or overlap each other.
    const reported = new Set<string>();
    let before: Map<number, unknown[]> | undefined;
    for (const [key, here] of groupBy(own, (copy) => copy.key)) {
      const copies = seen.get(key) ?? [];
      const added = copies.length >= MIN_COPIES ? here.findLast(isNew) : undefined;
      if (!added) continue;
      before ??= groupBy(context.parsed.sources("old").flatMap(runsOf), (run) => run.key);
      if (here.length <= (before.get(key)?.length ?? 0) || reported.has(added.symbol)) continue;
      for (const { symbol } of here) reported.add(symbol);
      yield hitFor(added, copies);
    }
  },
};
