import type { Call } from "../../../../code/syntax/nodes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import type { Evidence } from "../../../../contract/report.ts";
import { otherCallsOf } from "../../other-calls.ts";
import type { ChangeContext } from "../../rule.ts";

const MIN_AWAITED = 2;
const MIN_SHARE = 0.8;

/** What the other calls of the same function do with its result. */
export interface Custom {
  /** Places that await it, if nearly all do. */
  proof: Evidence[] | null;
  /** The project often leaves it to run on its own. */
  isOftenDropped: boolean;
}

export async function customOf(source: Source, call: Call, context: ChangeContext): Promise<Custom> {
  const callee = source.textOf(call.callee);
  const before = [...context.file.changedLines("old")].filter(([, text]) => text.includes(`await ${callee}(`));
  const all = await otherCallsOf(source, call, context);
  const awaited = all.filter((other) => /\bawait\s+$/.test(other.before));
  // A call that is returned or listed may be awaited further on, so it says nothing.
  const drops = all.filter((other) => other.before.trim() === "" && !/^[^\n]*\),\r?\n/.test(other.after));
  const used = all.filter((other) => !/(^|await|return|=>|[[(,?:])\s*$/.test(other.before));
  const count = awaited.length + before.length;
  const isAwaited =
    awaited.length > 0 && count >= MIN_AWAITED && count >= MIN_SHARE * (count + drops.length + used.length);
  return {
    proof: isAwaited
      ? awaited.slice(0, MIN_AWAITED).map(({ evidence }) => ({ ...evidence, note: "awaited here" }))
      : null,
    isOftenDropped: before.length === 0 && drops.length >= MIN_AWAITED && count < MIN_SHARE * (count + drops.length),
  };
}
