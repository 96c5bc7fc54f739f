import * as build from "../syntax/build.ts";
import type { Call, Node } from "../syntax/nodes.ts";
import { positionalArguments, receiverOf } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { optionIn } from "./constants.ts";
import { setUpOf } from "./ingredients.ts";
import { localCallee, resultsOf } from "./local-calls.ts";
import { memoised } from "./memo.ts";
import { anyOf, isSpelt } from "./spellings.ts";
import type { FlowTable, Hazard, Sink } from "./table.ts";

/** A place where a value is used in a way that hostile text could subvert. */
export interface SinkUse {
  /** The call, the assignment or the returned expression. */
  node: Node;
  /** What it is called in the code: `db.query`. */
  callee: Node;
  /** Their text, joined or formatted, is what is used. */
  values: Node[];
  sink: Omit<Sink, "pattern">;
}

const anyNotable = memoised(({ sinks, launchers, loggers, printers }: FlowTable) => {
  const called = Object.values(sinks).flatMap((some) => some.filter(({ argument }) => argument));
  return anyOf([...called.map(({ pattern }) => pattern), launchers, loggers, ...(printers ? [printers] : [])]);
});

/** The few calls that any rule has a pattern for, other than those of the file's own functions. */
export const notableCalls = memoised((source: Source): Call[] => {
  const pattern = anyNotable(source.language.flow);
  const isBound = ({ form, args }: Call): boolean => form === "tagged" && args[0]?.kind === "template";
  return source
    .all("call")
    .filter((call) => isSpelt(source, call, pattern) && !isBound(call) && !localCallee(source, call));
});

export function* sinkUses(source: Source, hazard: Hazard): Iterable<SinkUse> {
  const sinks = source.language.flow.sinks[hazard] ?? [];
  for (const node of notableCalls(source)) {
    const sink = sinks.find((one) => one.argument && isSpelt(source, node, one.pattern) && applies(source, one, node));
    if (sink?.argument?.[0] === "return") yield* returnedBy(source, node, sink);
    else if (sink) {
      const values = argumentsAt(source, node, sink);
      if (values.length > 0) yield { node, callee: node.callee, values, sink };
    }
  }
  const assigned = sinks.filter((sink) => !sink.argument);
  if (assigned.length > 0) yield* assignments(source, assigned);
}

function applies(source: Source, { when, needs, unless }: Sink, call: Call): boolean {
  if (when?.(call, source) === false) return false;
  if (!needs && !unless) return true;
  const setUp = setUpOf(source, call);
  if (needs && !needs.test(setUp)) return false;
  // An option that makes the call safe may lie beyond the end of the hunk.
  return !unless || (!unless.test(setUp) && source.isReal({ start: call.end - 1, end: call.end }));
}

function argumentsAt(source: Source, call: Call, { argument = [] }: Sink): Node[] {
  const positional = positionalArguments(call);
  for (const which of argument) {
    if (which === "*") return positional;
    if (which === "but-last") return positional.slice(0, -1);
    if (which === "callee") return [call.callee];
    if (which === "**") return call.args;
    if (which === "...") return call.args.slice(1);
    const found =
      which === "this"
        ? receiverOf(call)
        : typeof which === "number"
          ? positional.at(which)
          : optionIn(source, call, which);
    if (found) return [found];
  }
  return [];
}

/** The route is either a decorator of its handler, or a call that is given it. */
function* returnedBy(source: Source, route: Call, sink: Sink): Iterable<SinkUse> {
  const handler = [route.args.at(-1), route.parent].find((node) => node?.kind === "function");
  if (handler?.kind !== "function" || (handler === route.parent && !handler.decorators.includes(route))) return;
  for (const result of resultsOf(source, handler)) {
    // Python's `return body, status`.
    const isTuple = result.kind === "collection" && !/^[[{]/.test(source.textOf(result));
    yield { node: result, callee: route.callee, values: isTuple ? result.items.slice(0, 1) : [result], sink };
  }
}

function* assignments(source: Source, sinks: readonly Sink[]): Iterable<SinkUse> {
  for (const node of source.all("assign")) {
    const sink = node.target.kind === "member" && sinks.find(({ pattern }) => isSpelt(source, node.target, pattern));
    if (sink && node.value) yield { node, callee: node.target, values: [node.value], sink };
  }
  for (const node of source.all("index")) {
    const sink = node.index?.kind !== "literal" && sinks.find(({ pattern }) => isSpelt(source, node, pattern));
    if (sink && node.index) yield { node, callee: node.object, values: [node.index], sink };
  }
  // The same member, set in an initialiser: `new SqlCommand { CommandText = text }`, `[CURLOPT_URL => $url]`.
  for (const node of source.all("pair")) {
    const [computed, value = node.value] = node.key === null && node.value.kind === "other" ? node.value.children : [];
    const key = node.key ?? (computed?.kind === "name" ? computed.name : "");
    const sink = sinks.find(({ pattern }) => pattern.test(`?.${key}`));
    if (sink)
      yield {
        node,
        callee: build.name({ start: node.start, end: node.start + key.length }, key),
        values: [value],
        sink,
      };
  }
}
