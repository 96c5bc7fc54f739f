import type { Call } from "../../../../code/syntax/nodes.ts";
import { simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import type { Evidence } from "../../../../contract/report.ts";
import { withoutSpacing, wordsOf } from "../../../../shared/wording.ts";
import { otherCallsOf } from "../../other-calls.ts";
import type { ChangeContext } from "../../rule.ts";

const CHAINED = /^\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\s*\.(?!catch|then|finally)/;
const MIN_AWAITED = 2;
const MAX_FILES = 20;
const MIN_SHARE = 0.8;
const MAX_LOST_AT_ONCE = 2;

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
  // In `await a.b(c).d()` it is not `a.b` that is awaited.
  const all = (await otherCallsOf(source, call, context)).filter(({ after }) => !CHAINED.test(after));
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

/** The removed line that awaited this very call, unless the change also makes a function of its name synchronous. */
export function lostAwait(call: Call, source: Source, { file, change }: ChangeContext): Evidence[] | null {
  const [opening = ""] = source.textOf(call).split("\n", 1);
  const text = withoutSpacing(`await ${opening}`);
  const now = withoutSpacing(file.lineAt(source.lineAt(call.start)) ?? "");
  const removed = [...file.changedLines("old")];
  const [line, quote] =
    removed.find(([, old]) => withoutSpacing(old).includes(text) && withoutSpacing(old).replace("await", "") === now) ??
    [];
  const name = simpleName(call) ?? "";
  const losesAsync = ([, old]: [number, string]): boolean => /\b(async|Promise)\b/.test(old) && old.includes(name);
  if (!line || !quote || change.files.some((one) => [...one.changedLines("old")].some(losesAsync))) return null;
  // Several at once are a clean-up of needless ones, as a linter asks for.
  const added = Array.from(file.changedLines("new"), ([, one]) => one);
  const count = (lines: string[]): number => lines.filter((one) => /\bawait\b/.test(one)).length;
  const isSweep = count(removed.map(([, old]) => old)) - count(added) > MAX_LOST_AT_ONCE;
  return isSweep ? null : [{ file: file.path, line, quote, note: "awaited before" }];
}

/** Where a method is declared, if the repository declares it only as async and has awaited it. Its object's type is unknown. */
export async function declaredAsync(call: Call, source: Source, context: ChangeContext): Promise<Evidence[] | null> {
  const { neighbours, change, file, budget } = context;
  const name = simpleName(call) ?? "";
  // A library is likely to have a method of the same one word.
  if (call.callee.kind !== "member" || !/^\w+$/.test(name) || wordsOf(name).length < 2) return null;
  const paths = (await neighbours?.pathsNaming(name, name)) ?? [];
  if (paths.length > MAX_FILES) return null;
  const declares = new RegExp(
    `^.*\\b(def|function\\*?) ${name}\\b|^[\\w \\t]*\\b${name} *(<.*>)?\\(.*\\)(:.*| *\\{\\s*)$|^.*\\b${name} *[:=][^=]`,
  );
  const declarations: Evidence[] = [];
  const uses: string[] = [];
  for (const path of [file.path, ...paths]) {
    const text = (path === file.path ? source.text : await change.snapshot?.read(path)) ?? "";
    budget.charge(text.length >> 8);
    for (const [at, quote] of text.split("\n").entries()) {
      if (!quote.includes(name) || change.file(path)?.isAdded(at + 1)) continue;
      if (declares.test(quote)) declarations.push({ file: path, line: at + 1, quote, note: "declared async" });
      else if (quote.includes(`.${name}(`)) uses.push(quote);
    }
  }
  const awaited = uses.filter((use) => /\bawait\b/.test(use)).length;
  const others = uses.filter((use) => !/\b(await|return)\b|=>/.test(use)).length;
  const isAlwaysAsync = declarations.length > 0 && declarations.every(({ quote }) => /\basync\b/.test(quote));
  return isAlwaysAsync && awaited > 0 && others === 0 ? declarations.slice(0, 1) : null;
}
