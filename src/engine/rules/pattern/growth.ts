import type { Func } from "../../../code/syntax/nodes.ts";
import { declaredName, enclosingSymbol } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code } from "../../../shared/wording.ts";
import { ownerOf } from "../declarations.ts";
import type { ChangeContext, LineHit } from "../rule.ts";

export interface Oversized {
  /** For a sentence: the name in backticks, or "This function". */
  name: string;
  /** For a sentence: "at least 12" when the hunk cuts the function off. */
  amount: string;
  /** For a sentence: ", up from 9", or nothing for a new function. */
  growth: string;
}

export interface Measure {
  of(func: Func, source: Source): number;
  /** The signature alone decides, so a hunk that cuts off the body still shows the whole amount. */
  readsSignature?: boolean;
  /** It cannot exceed the number of lines, so a short function need not be measured. */
  countsLines?: boolean;
  describe(oversized: Oversized): { title: string; detail: string };
}

interface EarlierFunction {
  func: Func;
  source: Source;
  symbol: string | null;
  /** The change removes or edits its first line, so it may have been renamed. */
  isEdited: boolean;
}

/** The old side's functions, by name, and those whose name, or whose class's name, may have changed. */
interface Earliers {
  named: Map<string | null, EarlierFunction[]>;
  renamed: EarlierFunction[];
}

const MIN_LIKENESS = 0.6;
const GROWTH = 1.25;

/** Functions that this change takes past the limit, or that were past it and grow by a quarter. */
export function* grownPastLimit(measure: Measure, context: ChangeContext): Iterable<LineHit> {
  const { file, parsed, limit, budget } = context;
  const isExact = (func: Func, source: Source): boolean => measure.readsSignature || source.isComplete(func);
  let earliers: Earliers | undefined;
  for (const source of parsed.sources("new")) {
    for (const func of source.all("function")) {
      const { line, endLine } = source.linesOf({ start: (func.id ?? func).start, end: func.end });
      const touched = file.firstTouched(line, endLine);
      if (touched === null || !source.isReal(func) || !func.body) continue;
      budget.charge(endLine - line);
      if (measure.countsLines && endLine - source.lineAt(func.start) < limit) continue;
      const size = measure.of(func, source);
      if (size <= limit) continue;
      earliers ??= earliersOf(context);
      const old = oldSelf(func, source, earliers, context);
      const before = old ? measure.of(old.func, old.source) : 0;
      if (before > limit && size < before * GROWTH) continue;
      const name = declaredName(func);
      const remark = measure.describe({
        name: name ? code(name) : "This function",
        amount: `${isExact(func, source) ? "" : "at least "}${size}`,
        growth: old && before > 0 && isExact(old.func, old.source) ? `, up from ${before}` : "",
      });
      const evidence = [{ file: file.path, line, quote: file.lineAt(line) ?? "" }];
      yield { ...remark, line: file.isInHunk(line) ? line : touched, symbol: enclosingSymbol(func), evidence };
    }
  }
}

const symbolOf = (func: Func): string | null => declaredName(func) && enclosingSymbol(func);
const firstLineOf = (func: Func, source: Source): number => source.lineAt((func.id ?? func).start);

function earliersOf({ parsed, file }: ChangeContext): Earliers {
  const all = parsed.sources("old").flatMap((source) =>
    source
      .all("function")
      .filter((func) => source.isReal(func))
      .map((func) => ({ func, source, symbol: symbolOf(func), isEdited: file.isRemoved(firstLineOf(func, source)) })),
  );
  return {
    named: groupBy(all, ({ symbol }) => symbol),
    renamed: all.filter(({ isEdited, func }) => isEdited || ownerOf(func)),
  };
}

/** Its old self has the same name, or else, as after a rename, most of the same lines. */
function oldSelf(
  func: Func,
  source: Source,
  { named, renamed }: Earliers,
  { file, budget }: ChangeContext,
): EarlierFunction | null {
  const symbol = symbolOf(func);
  // An overload whose first line is untouched is still there, and is not what an added function was.
  const isAdded = file.isAdded(firstLineOf(func, source));
  const namesakes = (named.get(symbol) ?? []).filter(({ isEdited }) => isEdited || !isAdded);
  const lines = distinctLines(func, source);
  let best: { earlier: EarlierFunction; likeness: number } | null = null;
  for (const earlier of namesakes.length > 0 ? namesakes : renamed) {
    const own = distinctLines(earlier.func, earlier.source);
    budget.charge(own.size);
    const shared = [...own].filter((text) => lines.has(text)).length / Math.max(own.size, lines.size);
    const likeness = shared + Number(symbol !== null && namesakes.length > 0);
    if (likeness > (best?.likeness ?? MIN_LIKENESS)) best = { earlier, likeness };
  }
  return best?.earlier ?? null;
}

const linesByFunction = new WeakMap<Func, ReadonlySet<string>>();

function distinctLines(func: Func, source: Source): ReadonlySet<string> {
  const lines =
    linesByFunction.get(func) ??
    new Set(
      source
        .textOf(func)
        .split("\n")
        .map((text) => text.trim()),
    );
  linesByFunction.set(func, lines);
  return lines;
}
