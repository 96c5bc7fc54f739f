import { code } from "../../core/wording.ts";
import type { Func } from "../../syntax/nodes.ts";
import { declaredName, enclosingSymbol } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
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
  describe(oversized: Oversized): { title: string; detail: string };
}

/** Functions that this change takes past the limit, or further past it by a tenth of the limit or more. */
export function* grownPastLimit(measure: Measure, { file, parsed, limit, budget }: ChangeContext): Iterable<LineHit> {
  for (const source of parsed.sources("new")) {
    for (const func of source.all("function")) {
      const { line, endLine } = source.linesOf({ start: (func.id ?? func).start, end: func.end });
      const touched = file.firstTouched(line, endLine);
      if (touched === null || !source.isReal(func) || !func.body) continue;
      budget.charge(endLine - line);
      const size = measure.of(func, source);
      if (size <= limit) continue;
      const before = sizeBefore(func, source, measure, parsed.sources("old"), file);
      if (before !== null && before > limit && size - before < limit / 10) continue;
      const name = declaredName(func);
      const remark = measure.describe({
        name: name ? code(name) : "This function",
        amount: `${measure.readsSignature || source.isComplete(func) ? "" : "at least "}${size}`,
        growth: before ? `, up from ${before}` : "",
      });
      const evidence = [{ file: file.path, line, quote: file.lineAt(line) ?? "" }];
      yield { ...remark, line: file.isInHunk(line) ? line : touched, symbol: enclosingSymbol(func), evidence };
    }
  }
}

/** Its old self has the same name, or else, as after a rename, most of the same lines. */
function sizeBefore(
  func: Func,
  source: Source,
  measure: Measure,
  olds: readonly Source[],
  file: ChangeContext["file"],
): number | null {
  const { line, endLine } = source.linesOf(func);
  const lines = new Set<string>();
  for (let at = line; at <= endLine; at++) lines.add(file.lineAt(at)?.trim() ?? "");
  const symbol = declaredName(func) && enclosingSymbol(func);
  let best: { size: number; likeness: number } | null = null;
  for (const old of olds) {
    for (const earlier of old.all("function")) {
      const hasSameName = symbol !== null && declaredName(earlier) !== null && enclosingSymbol(earlier) === symbol;
      if (!old.isReal(earlier) || (!hasSameName && (earlier.end - earlier.start) * 2 < func.end - func.start)) continue;
      const own = distinctLines(earlier, old);
      const shared = [...own].filter((text) => lines.has(text)).length / Math.max(own.size, lines.size);
      const likeness = shared + Number(hasSameName);
      if (likeness > (best?.likeness ?? 0.6)) best = { size: measure.of(earlier, old), likeness };
    }
  }
  return best?.size ?? null;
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
