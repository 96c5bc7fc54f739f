/** Follows values between a changed file and the files that it calls or is called from, one step each way. */

import { argumentFor, resultsOf } from "../../code/flow/local-calls.ts";
import type { Hazard } from "../../code/flow/table.ts";
import { type Outside, Tracer } from "../../code/flow/tracer.ts";
import { either, type FarPlace, fromOutside, HARMLESS, isFromOutside, type Value } from "../../code/flow/value.ts";
import type { Call, Func, Node } from "../../code/syntax/nodes.ts";
import { enclosingSymbol } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import type { Budget } from "../../shared/budget.ts";
import { code, withoutSpacing } from "../../shared/wording.ts";
import { basisOf } from "./basis.ts";
import type { Located, Neighbours } from "./neighbours.ts";
import type { ChangeContext, CodeHit, CodeRule, LineHit } from "./rule.ts";
import { showerOf } from "./show.ts";

function placeOf({ path, source, node }: Located<Node>): FarPlace {
  const { text } = source;
  const end = text.indexOf("\n", node.start);
  return {
    file: path,
    line: source.lineAt(node.start),
    quote: text.slice(text.lastIndexOf("\n", node.start) + 1, end === -1 ? undefined : end),
  };
}

/** A value of another file as seen from this one, where its path starts at `arrival`. */
function arriving(value: Value, from: Omit<Located<Node>, "node">, arrival: Node): Value {
  const taints = value.taints.map((taint) => {
    const [start] = taint.steps;
    const far = taint.far ?? (start && taint.origin !== "unknown" ? placeOf({ ...from, node: start }) : undefined);
    return { ...taint, steps: [arrival], far };
  });
  return { text: value.text, taints };
}

/** For tracing inside a function of another file, whose parameters are this call's arguments. */
function enteredBy(
  call: Located<Call>,
  callee: Located<Func>,
  trace: (argument: Node | null, hazard: Hazard) => Value,
): Outside {
  return {
    passedTo: (func, parameter, hazard) =>
      func === callee.node
        ? arriving(trace(argumentFor(callee.source, call.node, func, parameter), hazard), call, parameter)
        : null,
    resultOf: () => null,
  };
}

/** What the changed file's own tracing learns from its neighbours. */
export function outsideOf(neighbours: Neighbours, path: string, source: Source, budget: Budget): Outside {
  return {
    passedTo(func, parameter, hazard) {
      const symbol = enclosingSymbol(func);
      const passed = neighbours.callersOf(symbol).map((caller) => {
        const argument = argumentFor(source, caller.node, func, parameter);
        return { caller, value: new Tracer(caller.source, hazard, caller.node, budget).trace(argument), argument };
      });
      const input = passed
        .map(({ caller, value }) => arriving(fromOutside(value), caller, parameter))
        .filter(isFromOutside);
      if (input.length > 0) return either(input);
      const isConstant =
        !parameter.gathers && passed.every(({ value, argument }) => argument && value.taints.length === 0);
      return isConstant && neighbours.areAllCallers(symbol, passed.length) ? HARMLESS : null;
    },
    resultOf(call, tracing) {
      const callee = neighbours.calleeOf(call, source);
      if (!callee) return null;
      const inside = {
        ...enteredBy({ path, source, node: call }, callee, (argument) => tracing.trace(argument)),
        entered: callee.node,
      };
      const results = resultsOf(callee.source, callee.node).map((result) =>
        new Tracer(callee.source, tracing.hazard, result, budget, inside).trace(result),
      );
      return results.length > 0 ? arriving(either(results), callee, call) : null;
    },
  };
}

/** Added calls that hand input to a function in another file, which takes it to one of the rule's sinks. */
export function* hitsInCallees(rule: CodeRule, context: ChangeContext): Iterable<LineHit> {
  const { file, parsed, neighbours, budget, change } = context;
  if (!neighbours || !rule.hazard) return;
  let removed: Set<string> | undefined;
  for (const source of parsed.sources("new")) {
    for (const call of source.all("call").filter((one) => one.args.length > 0 && neighbours.leaves(one))) {
      const { line, endLine } = source.linesOf(call);
      const tracer = new Tracer(source, rule.hazard, call, budget);
      const touched = file.firstTouched(line, endLine);
      if (touched === null || !call.args.some((argument) => isFromOutside(tracer.trace(argument)))) continue;
      removed ??= new Set(Array.from(file.changedLines("old"), ([, text]) => withoutSpacing(text)));
      const callee = removed.has(withoutSpacing(file.lineAt(touched) ?? "")) ? null : neighbours.calleeOf(call, source);
      // If the change touches the function as well, the fault is reported there.
      const lines = callee?.source.linesOf(callee.node);
      if (!callee || !lines || change.file(callee.path)?.firstTouched(lines.line, lines.endLine)) continue;
      const outside = enteredBy({ path: file.path, source, node: call }, callee, (argument) =>
        fromOutside(tracer.trace(argument)),
      );
      const hits = [
        ...rule.check({ ...context, source: callee.source, show: showerOf(callee.source, change), outside }),
      ];
      const hit = hits.find(({ far }) => far?.file === file.path);
      if (!hit) continue;
      const basis = [call, ...basisOf(call, source, budget)].map((span) => source.textOf(span));
      yield {
        ...atCall(hit, { path: file.path, source, node: call }, touched, callee),
        basis: [...basis, ...(hit.basis ?? [])],
      };
    }
  }
}

function atCall(
  { at, focus, trail: _trail, edits: _edits, far, ...remark }: CodeHit,
  call: Located<Call>,
  line: number,
  callee: Located<Func>,
): LineHit {
  const sink = placeOf({ ...callee, node: { ...at, ...focus } });
  const passed = placeOf(call);
  const entry = far && far.line !== passed.line ? [{ ...far, note: "the value enters" }] : [];
  return {
    ...remark,
    line,
    symbol: enclosingSymbol(call.node),
    title: `${remark.title} in ${code(enclosingSymbol(callee.node))}`,
    detail: `This call hands input to ${code(enclosingSymbol(callee.node))}, at ${code(`${sink.file}:${sink.line}`)}. There, ${remark.detail}`,
    evidence: [...entry, { ...passed, note: "it is passed on" }, sink],
  };
}
