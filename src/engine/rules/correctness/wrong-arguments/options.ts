/** A key that a function's pattern passes over, given while the key that it does take is left out. */
import type { Call, Collection, Node } from "../../../../code/syntax/nodes.ts";
import { isSpread, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { code, listed } from "../../../../shared/wording.ts";
import { declarationsOf } from "../../futures.ts";
import type { GraphContext } from "../../rule.ts";
import { nearestName } from "../names/nearest.ts";
import type { Misfit } from "./order.ts";

/** Its keys, if it is an object that spells out all of them. */
function keysOf(node: Node | undefined, source: Source): string[] | null {
  if (node?.kind !== "collection" || source.text[node.start] !== "{" || node.items.some(isSpread)) return null;
  const keys = node.items.map((item) => {
    const entry = item.kind === "assign" ? item.target : item;
    return entry.kind === "pair" ? entry.key : entry.kind === "function" ? entry.id?.name : simpleName(entry);
  });
  return keys.every((key) => typeof key === "string") ? keys : null;
}

export function strayKeyIn(call: Call, source: Source, { neighbours }: GraphContext): Misfit | null {
  if (!call.args.some((one) => keysOf(one, source))) return null;
  const [own, another] = declarationsOf(source, call);
  const callee = own ? { source, node: own } : neighbours?.leaves(call) ? neighbours.calleeOf(call, source) : null;
  if (!callee || another || /\barguments\b/.test(callee.source.textOf(callee.node))) return null;
  for (const [at, parameter] of callee.node.parameters.entries()) {
    const [taken, given] = [keysOf(parameter.target, callee.source), keysOf(call.args[at], source)];
    if (!taken || !given) continue;
    const lacking = taken.filter((key) => !given.includes(key));
    for (const entry of (call.args[at] as Collection).items) {
      const key = entry.kind === "pair" ? entry.key : simpleName(entry);
      if (!key || taken.includes(key)) continue;
      const held = entry.kind === "pair" && entry.value.kind !== "call" ? simpleName(entry.value) : null;
      const meant = lacking.find((one) => one === held) ?? nearestName(key, lacking);
      if (!meant) continue;
      return {
        title: `${code(source.textOf(call.callee))} takes ${code(meant)}, not ${code(key)}`,
        detail: `It reads only ${listed(taken.map(code))} from this object, so the value is passed over and ${code(meant)} gets none.`,
        fix: `Pass it as ${code(meant)}.`,
        severity: "Medium",
        confidence: 85,
      };
    }
  }
  return null;
}
