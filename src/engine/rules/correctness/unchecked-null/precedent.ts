/** Finds a result that is used unchecked although the old side, or nearly every other caller, checks it. */
import type { Assign, Call, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, simpleName, unwrapped } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition, nullTestOf } from "../../../../code/syntax/truth.ts";
import { startingIn } from "../../../../code/syntax/usage.ts";
import type { Evidence } from "../../../../contract/report.ts";
import { identifiersIn, withoutSpacing } from "../../../../shared/wording.ts";
import type { Change } from "../../../ingest/change.ts";
import type { Side } from "../../../ingest/diff/types.ts";
import { namesakesIn, removedEvidence } from "../../both-sides.ts";
import { hasSharedName, type OtherCall, otherCallsOf } from "../../other-calls.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { showerOf } from "../../show.ts";
import { namesBoundBy, uncheckedUseOf, usesAfter } from "./uses.ts";

const LOOKS_UP = /^_?(get|find|fetch|load|lookup|first|query|select|resolve)(?![a-z])/i;
const MIN_CHECKED = 3;
const MIN_SHARE = 0.75;
const MAX_LOOK_UPS = 8;

interface Precedent {
  why: string;
  evidence: Evidence[];
}

const THROWS_IF_ABSENT = /^(delete|update|create)$|Or(Throw|Fail)$|_or_404$/;
const MAY_GIVE_NULL = /\)\s*(:|->).*(\| ?(null|None|undefined)\b|Optional\[)/;

/** A signature that no longer allows for nothing makes the test needless. */
function stopsGivingNull(callee: string, { files }: Change): boolean {
  const allowsNull = (line: string): boolean => line.includes(callee) && MAY_GIVE_NULL.test(line);
  const countOn = (side: Side): number =>
    files.flatMap((one) => [...one.changedLines(side)].filter(([, text]) => allowsNull(text))).length;
  return countOn("old") > countOn("new");
}

/** The old side made the same call, and a line that is now gone tested its result before the first use. */
function checkedBefore(
  source: Source,
  made: Assign,
  use: Node,
  { file, parsed, change }: ChangeContext,
): Precedent | null {
  const func = enclosing(made, "function");
  if (!func || file.diff.deletions === 0) return null;
  const callee = (made.value && simpleName(unwrapped(made.value))) ?? "";
  if (THROWS_IF_ABSENT.test(callee)) return null;
  const text = withoutSpacing(source.textOf(made));
  for (const old of parsed.sources("old")) {
    const [before, another] = namesakesIn(old, func);
    const same =
      before && !another && startingIn(old, "assign", before).find((one) => withoutSpacing(old.textOf(one)) === text);
    if (!same || uncheckedUseOf(old, same)) continue;
    // The other results of a call may be a flag or an error, which speak for it too.
    const [test] = namesBoundBy(same)
      .flatMap((name) => usesAfter(old, name, same.end, before).slice(0, 1))
      .filter((one) => isCondition(one) || (one.parent && nullTestOf(one.parent)))
      .filter((one) => file.isRemoved(old.lineAt(one.start)));
    const stays = old.text.includes(source.textOf(use.parent ?? use));
    if (test && stays && !stopsGivingNull(callee, change))
      return {
        why: "The change removes the test that came first",
        evidence: [removedEvidence(file, old.lineAt(test.start))],
      };
  }
  return null;
}

/** Whether a caller tests what it assigns straight away; null if it assigns nothing. */
function testsResult({ before, after }: OtherCall): boolean | null {
  const target = /^(.*?)\s*:?=\s*(await\s+)?$/.exec(before)?.[1];
  if (target === undefined) return null;
  const names = identifiersIn(target).filter((name) => !/^(const|let|var|)$/.test(name));
  const tests = after
    .split("\n")
    .slice(1, 5)
    .filter((line) => /\b(if|unless|assert)\b|\?[.-]/.test(line));
  const isAsked = (name: string, line: string): boolean =>
    new RegExp(`(?<![\\w.])${name.replaceAll("$", "\\$")}(?![\\w[]|\\.(?!nil|blank|present)|->)`).test(line);
  return tests.some((line) => names.some((name) => isAsked(name, line)));
}

async function checkedElsewhere(source: Source, call: Call, context: ChangeContext): Promise<Precedent | null> {
  const others = (await otherCallsOf(source, call, context)).filter((other) => testsResult(other) !== null);
  const checked = others.filter(testsResult);
  if (checked.length < MIN_CHECKED || checked.length < MIN_SHARE * others.length) return null;
  return {
    why: `${checked.length} of the ${others.length} other callers that were read test it first`,
    evidence: checked.slice(0, MIN_CHECKED).map(({ evidence }) => ({ ...evidence, note: "this caller checks" })),
  };
}

export async function againstPrecedent(context: ChangeContext): Promise<LineHit[]> {
  const { file, parsed, change, neighbours } = context;
  const hits: LineHit[] = [];
  let lookUps = 0;
  for (const source of parsed.sources("new")) {
    for (const made of source.all("assign")) {
      const call = made.value && unwrapped(made.value);
      const func = call?.kind === "call" && call.form === "call" ? enclosing(made, "function") : null;
      const lines = func && source.linesOf({ start: made.start, end: func.end });
      if (call?.kind !== "call" || !lines || file.firstTouched(lines.line, lines.endLine) === null) continue;
      const use = uncheckedUseOf(source, made);
      const line = use && source.lineAt(use.start);
      const touched = line && file.firstTouched(lines.line, line);
      // A call that is given nothing to look for seldom finds nothing.
      if (!use || !line || !touched || (call.args.length === 0 && !LOOKS_UP.test(simpleName(call) ?? ""))) continue;
      const mayAsk =
        neighbours && file.isAdded(lines.line) && LOOKS_UP.test(simpleName(call) ?? "") && hasSharedName(source, call);
      const precedent =
        checkedBefore(source, made, use, context) ??
        (mayAsk && lookUps++ < MAX_LOOK_UPS ? await checkedElsewhere(source, call, context) : null);
      if (!precedent) continue;
      const show = showerOf(source, change);
      hits.push({
        line: file.isInHunk(line) ? line : touched,
        symbol: enclosingSymbol(use),
        title: `${show(use)} is used without a check that ${show(call.callee)} found it`,
        detail: `${precedent.why}. When there is no result, ${show(use.parent ?? use)} fails.`,
        evidence: [...precedent.evidence, { file: file.path, line, quote: file.lineAt(line) ?? "" }],
      });
    }
  }
  return hits;
}
