/** What a variable holds where it is used. */
import type { Func, Node, Parameter, Type } from "../syntax/nodes.ts";
import { receiverOf, simpleName, stringValue, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import type { Binding, Variable } from "../syntax/variables.ts";
import { onlyValue } from "./constants.ts";
import { valueOfFormat } from "./formats.ts";
import { usesOf } from "./ingredients.ts";
import { resultsOf } from "./local-calls.ts";
import { isConstrainedField, isSafeType } from "./safe-types.ts";
import { valueByTable } from "./sources.ts";
import {
  atKey,
  either,
  fromOutside,
  HARMLESS,
  joined,
  NOTHING,
  type Tracing,
  tainted,
  through,
  underKey,
  type Value,
} from "./value.ts";
import { type Addition, writesReaching } from "./writes.ts";

const VISITS_ELEMENTS =
  /^(map|array_map|flatMap|flat_map|collect|Select|forEach|joinToString|mapNotNull|ForEach|for_each|each\w*|filter|then|and_then|ifPresent)$/;

export function valueOfVariable(
  tracing: Tracing,
  variable: Variable,
  use: Node,
  valueOfParameter: (parameter: Parameter) => Value,
): Value {
  const { bindings, additions } = writesReaching(tracing.source, variable, use);
  const set = bindings.map((binding) => {
    if (isConstrainedPart(tracing.source, binding)) return HARMLESS;
    if (binding.node.kind !== "parameter") return bound(tracing, variable, binding, use);
    const [key] = binding.path;
    const given = valueOfParameter(binding.node);
    return typeof key === "string" && key !== "*" ? through(underKey(atKey(given, key), null), use) : given;
  });
  const valuesOf = (fills: boolean): Value[] =>
    additions
      .filter((one) => (one.fills ?? false) === fills)
      .map((one) => through(underKey(added(tracing, one), keyWrittenBy(one)), one.node));
  return joined([either([...set, ...valuesOf(true)]), ...valuesOf(false)]);
}

/** A pattern takes a number out of a tuple, or a constrained field out of a record. */
function isConstrainedPart(source: Source, { path, type }: Binding): boolean {
  const step = path.at(-1);
  if (typeof step === "string") return isConstrainedField(source, step);
  const tuple = type?.name === "()" ? type : type?.args[0];
  const part = step !== undefined && tuple?.name === "()" ? tuple.args[step] : undefined;
  return part !== undefined && isSafeType(source, part);
}

/** The `a` of `object.a = …` or `object["a"] = …`. */
function keyWrittenBy({ node }: Addition): string | null {
  const target = node.kind === "assign" ? node.target : null;
  if ((target?.kind !== "member" && target?.kind !== "index") || target.object.kind !== "name") return null;
  return target.kind === "member" ? target.name : stringValue(target.index);
}

function added(tracing: Tracing, { node, values, fills }: Addition): Value {
  const formats = node.kind === "call" && /printf$|Format$|^write(ln)?!$/.test(simpleName(node) ?? "");
  if (fills && !formats) return valueByTable(tracing, node) ?? either(values.map(tracing.trace));
  return formats ? valueOfFormat(tracing, values, node, null) : joined(values.map(tracing.trace));
}

function bound({ source, trace }: Tracing, variable: Variable, binding: Binding, use: Node): Value {
  const { node, value, path, type } = binding;
  // In Ruby, to name a method is to call it.
  const { implicitReturn, implicitThis } = source.language.scoping;
  if (node.kind === "function" && implicitReturn && implicitThis) {
    return either(resultsOf(source, node).map((result) => through(trace(result), result)));
  }
  if (node.kind === "import" || node.kind === "class" || node.kind === "function") return HARMLESS;
  if (!value) {
    // A field with no value in view is set from outside; a local one is assigned further down.
    const isSetElsewhere = variable.scope.kind === "class" && variable.bindings.length === 1;
    return isSetElsewhere ? asTyped(source, tainted("unknown", use), type) : NOTHING;
  }
  if (isCounter(variable, binding) || isError(variable, binding)) return HARMLESS;
  const [step] = path;
  const item = value.kind === "collection" && typeof step === "number" ? value.items[step] : undefined;
  const entry = typeof step === "string" ? entryOf(source, value, step) : null;
  const whole = trace(item ?? entry ?? value);
  const isPart = path.length > 0 || node.kind === "loop";
  return asTyped(source, through(isPart ? underKey(whole, null) : whole, node), type);
}

function isCounter({ name }: Variable, { node, value, path }: Binding): boolean {
  if (node.kind !== "loop" || path[1] !== 0 || !value) return false;
  return value.kind === "call" && simpleName(value) === "enumerate" ? true : /^([ij]|idx|index)$/.test(name);
}

/** Go's second result. */
function isError({ name }: Variable, { path }: Binding): boolean {
  return typeof path[0] === "number" && path[0] > 0 && /^(err|ok)$/.test(name);
}

export function asTyped(source: Source, value: Value, type: Type | null): Value {
  if (!type || !isSafeType(source, type)) return value;
  return source.language.flow.erasesTypes ? fromOutside(value) : HARMLESS;
}

/** What `object.key` was last set to, when that is in view: by an assignment, or in the literal that made it. */
export function entryOf(source: Source, object: Node, key: string): Node | null {
  const made = onlyValue(source, object);
  if (!made) return null;
  const write = usesOf(source, source.variables.of(object)).findLast(({ parent }) => {
    const assignment = parent?.kind === "member" && parent.name === key ? parent.parent : null;
    const isSet = assignment?.kind === "assign" && assignment.target === parent && assignment.operator === "=";
    return isSet && assignment.end <= object.start;
  });
  if (write?.parent?.parent) return write.parent.parent;
  const literal = unwrapped(made);
  const entries = literal.kind === "collection" ? literal.items : literal.kind === "call" ? literal.args : [];
  return entries.find((entry) => entry.kind === "pair" && entry.key === key) ?? null;
}

/** The list, promise or option whose contents a callback is given. */
export function elementsVisitedBy({ parent, modifiers }: Func): Node | null {
  if (parent?.kind === "call" && modifiers.includes("given-receiver")) return receiverOf(parent);
  if (parent?.kind !== "call" || !VISITS_ELEMENTS.test(simpleName(parent) ?? "")) return null;
  return receiverOf(parent) ?? parent.args[1] ?? null;
}
