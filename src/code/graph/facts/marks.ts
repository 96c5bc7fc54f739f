/** The flags that a declaration gets from its modifiers, its decorators and its place. */

import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Assign, Class, Func, Node } from "../../syntax/nodes.ts";
import { positionalArguments, simpleName, stringValue } from "../../syntax/shapes.ts";
import { Flag } from "./facts.ts";
import type { ValueHolder } from "./places.ts";

const TEST_MARK = /^(test|tokio_test|rstest|Test|Fact|Theory|TestMethod|TestCase|ParameterizedTest)$/;
/** Decorators that neither call what they mark nor change how it is called. */
const INERT =
  /^(Override|override|staticmethod|classmethod|abstractmethod|overload|final|Deprecated|deprecated|Obsolete|Suppress\w*|Throws|JvmStatic|OptIn|CanIgnoreReturnValue|Nullable|NonNull|SafeVarargs|inline|must_use|allow|cfg|doc|derive|throws|MethodImpl|wraps|cache|lru_cache|contextmanager)$/;
const VALUE_HOLDER = /^(call|jump|binary|collection|cast)$/;
const ACCESSOR = /^(property|cached_property|setter|deleter)$/;
const GENERATES_MEMBERS =
  /^(Data|Getter|Setter|Value|Builder|Delegate|With|\w+ArgsConstructor|ObservableProperty|RelayCommand)$/;
const CATCH_ALL = /^(__getattr__|method_missing|__call|__callStatic)$/;

const BY_MODIFIER = new Map<string, number>([
  ["static", Flag.Static],
  ["override", Flag.Overrides | Flag.MarkedOverride],
  ["?", Flag.Optional],
  ["partial", Flag.Partial],
  ["async", Flag.Async],
  ["suspend", Flag.Async],
  ["abstract", Flag.Abstract],
  ["get", Flag.Accessor],
  ["set", Flag.Accessor],
]);
const BY_DECORATOR: ReadonlyArray<[RegExp, number]> = [
  [TEST_MARK, Flag.Test],
  [ACCESSOR, Flag.Accessor],
  [/^(override|explicit_interface)$/i, Flag.Overrides],
  [/^Override$/, Flag.MarkedOverride],
  [/^(deprecated|Obsolete)$/i, Flag.Deprecated],
  [/^(static|class)method$/, Flag.Static],
  [/^abstractmethod$/, Flag.Abstract],
];
const RECORD_MARK = /^(dataclass|total_ordering|unique|final)$/;

function markOf(decorator: Node): string {
  return decorator.kind === "other" ? decorator.type : (simpleName(decorator) ?? "");
}

export function flagsOfMarks(node: Func | Class | Assign, traits: DeclarationTraits): number {
  let flags = traits.assignsMembers && node.modifiers.includes("default") ? Flag.Default : 0;
  for (const modifier of node.modifiers) flags |= BY_MODIFIER.get(modifier) ?? 0;
  const marks = node.decorators.map(markOf);
  if (node.kind === "class" && marks.length > 0 && marks.every((mark) => RECORD_MARK.test(mark))) flags |= Flag.Record;
  for (const mark of marks) {
    for (const [pattern, flag] of BY_DECORATOR) if (pattern.test(mark)) flags |= flag;
    if (!TEST_MARK.test(mark) && !ACCESSOR.test(mark) && !INERT.test(mark)) flags |= Flag.Decorated;
  }
  return flags;
}

/** It gets members from a generator or from a catch-all method. */
export function isOpenClass(node: Class): boolean {
  const generates = (one: Node): boolean =>
    "decorators" in one && one.decorators.some((decorator) => GENERATES_MEMBERS.test(markOf(decorator)));
  const catchesAll = (one: Node): boolean => one.kind === "function" && CATCH_ALL.test(one.id?.name ?? "");
  return generates(node) || node.members.some((one) => generates(one) || catchesAll(one));
}

/** It stands in for one that exists elsewhere: a method of a Rust trait, or PHP's `if (!function_exists(…))`. */
function isStandIn({ parent }: Func): boolean {
  if (parent?.kind === "class") return parent.flavor === "impl" && parent.bases.length > 0;
  const guard = parent?.parent?.kind === "if" ? parent.parent.condition : null;
  return guard?.kind === "unary" && simpleName(guard.operand) === "function_exists";
}

export function flagsOfFunction(node: Func, holder: ValueHolder | null): number {
  // Callers go by the type of the variable that holds it, which may let them pass more or less.
  const isRetyped =
    node.parent?.kind === "cast" || (holder?.declaration.kind === "assign" && holder.declaration.type !== null);
  const isOfStruct = node.parent?.kind === "class" && node.parent.flavor === "struct";
  const { parent } = node;
  const isValue =
    !holder && (VALUE_HOLDER.test(parent?.kind ?? "") || (parent?.kind === "function" && parent.body === node));
  return (
    (node.body ? 0 : Flag.Bodiless) |
    (node.modifiers.includes("async") ? Flag.Async : 0) |
    (isValue && node.id ? Flag.Value : 0) |
    (holder?.name === "default" ? Flag.Default : 0) |
    ((node.receiver ?? node.parameters[0])?.modifiers.includes("this") ? Flag.Extension : 0) |
    (isStandIn(node) ? Flag.Overrides : 0) |
    (isOfStruct && node.modifiers.includes("constructor") ? Flag.Optional : 0) |
    (isRetyped ? Flag.Open : 0)
  );
}

/** Ruby calls that define a method for each symbol that they are given, or for the first alone. */
const DEFINES_EACH = /^(attr_(reader|accessor)|[cm]attr_(reader|accessor)|class_attribute|delegate|def_delegators?)$/;
const DEFINES_FIRST = /^(attribute|alias_method|define_(singleton_)?method|scope|has_(many|one)|belongs_to|let!?)$/;
const EVALUATES = /^(class|module)_eval$/;

interface Generated {
  /** Null if it is known only at run time. */
  name: string | null;
  at: Node;
}

/** The methods that a statement of a Ruby class makes without `def`. */
export function generatedBy(node: Node): Generated[] {
  if (node.kind === "other" && node.type === "alias")
    return node.children.slice(0, 1).map((at) => ({ name: stringValue(at) ?? simpleName(at), at }));
  if (node.kind !== "call" || node.callee.kind !== "name") return [];
  const { name } = node.callee;
  if (EVALUATES.test(name)) return [{ name: null, at: node }];
  const count = DEFINES_EACH.test(name) ? node.args.length : Number(DEFINES_FIRST.test(name));
  const given = count === 0 ? [] : positionalArguments(node).slice(0, count);
  return given.filter(({ kind }) => kind !== "function").map((at) => ({ name: stringValue(at), at }));
}
