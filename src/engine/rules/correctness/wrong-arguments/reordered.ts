/** Finds the calls that a change of a function's parameters leaves with their arguments in the old order. */
import type { SymbolChange } from "../../../../code/graph/changes.ts";
import { Flag } from "../../../../code/graph/facts/facts.ts";
import { isCall } from "../../../../code/graph/file.ts";
import type { Evidence } from "../../../../contract/report.ts";
import { groupBy } from "../../../../shared/collections.ts";
import { code, listed, plural } from "../../../../shared/wording.ts";
import { callSites } from "../../graph-calls.ts";
import { declarationOf, evidenceAt } from "../../graph-places.ts";
import type { GraphContext, LineHit } from "../../rule.ts";
import { misorderOf } from "./order.ts";

const MAX_CALLER_FILES = 12;

export async function callersInOldOrder(symbolChange: SymbolChange, context: GraphContext): Promise<LineHit[]> {
  const { graph, change, file } = context;
  const { before, after, kind } = symbolChange;
  const [old = [], now = []] = [before?.definition.parameters, after?.definition.parameters];
  const isMoved = old.some((name, at) => now.includes(name) && now.indexOf(name) !== at);
  if (kind !== "signature" || !before || !after || !isMoved || after.has(Flag.Extension)) return [];
  // A call that no longer fits at all is reported as broken.
  const calls = (graph.after.usesOf(after) ?? [])
    .filter(({ reference, precision, mismatch }) => isCall(reference) && precision !== "name" && !mismatch)
    .map(({ reference }) => reference)
    .filter((one) => !graph.isBroken(one) && !change.file(one.file.path)?.isAdded(one.line));
  const left: Array<{ evidence: Evidence; title: string }> = [];
  for (const [caller, own] of [...groupBy(calls, (one) => one.file)].slice(0, MAX_CALLER_FILES)) {
    const source = await graph.loader.source(caller.path, (await change.snapshot?.read(caller.path)) ?? "");
    for (const { call, reference } of source ? callSites(source, caller, () => true) : []) {
      const isOwn = source && own.some(({ offset }) => offset === reference.offset);
      const misfit = isOwn && !misorderOf(call, before, source) ? misorderOf(call, after, source) : null;
      if (misfit)
        left.push({
          title: misfit.title,
          evidence: await evidenceAt(change, caller.path, reference.line, "in the old order"),
        });
    }
  }
  if (!left[0]) return [];
  const { line, evidence } = declarationOf(symbolChange, file);
  const places = left.map((one) => code(`${one.evidence.file}:${one.evidence.line}`));
  return [
    {
      line,
      symbol: after.path,
      title: `The parameters of ${code(after.path)} change places, but ${plural(left.length, "call")} ${left.length === 1 ? "is" : "are"} not updated`,
      detail: `The old order is still used at ${listed(places)}. At the first, ${left[0].title}.`,
      fix: "Update those calls, or keep the old order.",
      check: `Open ${listed(places)}.`,
      evidence: [evidence, ...left.slice(0, MAX_CALLER_FILES).map((one) => one.evidence)],
    },
  ];
}
