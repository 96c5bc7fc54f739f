import type { Budget } from "../../shared/budget.ts";
import type { Assign, Binary, Call, Collection, Func, Index, Member, Name, Node, Parameter } from "../syntax/nodes.ts";
import { enclosing, stringValue, unwrapped } from "../syntax/shapes.ts";
import type { Source } from "../syntax/source.ts";
import { soleValue } from "../syntax/usage.ts";
import type { Variable } from "../syntax/variables.ts";
import { valueOfCall } from "./calls.ts";
import { isConstantName } from "./constants.ts";
import { valueOfFormat } from "./formats.ts";
import { Guards } from "./guards.ts";
import { argumentFor, localCallers, resultsOf } from "./local-calls.ts";
import { grouped, memoised } from "./memo.ts";
import { isConstrained, originOfParameter } from "./parameters.ts";
import { readsConstrainedField } from "./safe-types.ts";
import { valueByTable } from "./sources.ts";
import { CheckedValue } from "./subject.ts";
import type { Hazard } from "./table.ts";
import {
  atKey,
  constant,
  either,
  fromOutside,
  HARMLESS,
  isFromOutside,
  joined,
  NOTHING,
  partOf,
  type Tracing,
  tainted,
  through,
  underKey,
  type Value,
} from "./value.ts";
import { asTyped, elementsVisitedBy, entryOf, valueOfVariable } from "./variable-values.ts";
import { filledBuffer } from "./writes.ts";

// Go's methods stand apart from their type, so its fields are not variables of a class.

const MAX_WRITES = 16;

function isReceiver(node: Node | undefined): node is Parameter {
  return node?.parent?.kind === "function" && node.parent.receiver === node;
}

/** `Type.field` for a field of a method's receiver. */
function fieldOf(source: Source, node: Node): string | null {
  if (node.kind !== "member") return null;
  const declared = source.variables.of(node.object)?.bindings[0]?.node;
  return isReceiver(declared) && declared.type ? `${declared.type.name}.${node.name}` : null;
}

const writesByField = memoised((source: Source) =>
  grouped(source.all("assign"), ({ target }) => fieldOf(source, target)),
);

/** The assignments, in any method of the same type, to the field that an expression reads from its receiver. */
function receiverWrites(source: Source, read: Node): Assign[] {
  const field = fieldOf(source, read);
  return field ? (writesByField(source).get(field) ?? []).slice(0, MAX_WRITES) : [];
}

/** Where a field is spelt `@name`, a bare `name` that nothing declares is its reader. */
function fieldBehindReader(source: Source, node: Name | Member): Variable | null {
  const owner = source.language.scoping.implicitThis ? enclosing(node, "class") : null;
  return owner && source.variables.in(owner, `@${node.name}`);
}

const MAX_DEPTH = 120;
const MAX_CALL_DEPTH = 3;
const MAX_CALLERS = 20;
const WORK_PER_STEP = 20;

const CHECKABLE = new Set(["name", "member", "index", "call"]);
/** For these only input from outside is reported, so a value of unknown origin needs no look at its checks. */
const OUTSIDE_ONLY = new Set<Hazard>(["html", "path", "url"]);

/** What other files show about the functions and calls of this one. */
export interface Outside {
  /** The function that is traced for one call, whose arguments count whatever a framework might pass to it. */
  entered?: Func;
  /** Null where nothing is known. */
  passedTo(func: Func, parameter: Parameter, hazard: Hazard): Value | null;
  resultOf(call: Call, tracing: Tracing): Value | null;
}

/** The call through which a function was entered, so that its parameters mean that call's arguments. */
interface Frame {
  func: Func;
  call: Call;
  caller: Frame | null;
  depth: number;
}

/** Works out what may reach one place, by following assignments, builders, formatting and the file's own functions. */
export class Tracer implements Tracing {
  readonly source: Source;
  readonly hazard: Hazard;
  readonly #place: Node;
  readonly #budget: Budget;
  readonly #outside: Outside | undefined;
  readonly #known = new Map<Frame | null, Map<Node, Value>>();
  #frame: Frame | null = null;
  #depth = 0;

  constructor(source: Source, hazard: Hazard, place: Node, budget: Budget, outside?: Outside) {
    this.source = source;
    this.hazard = hazard;
    this.#place = place;
    this.#budget = budget;
    this.#outside = outside;
  }

  readonly trace = (node: Node | null | undefined): Value => {
    if (!node || this.#depth > MAX_DEPTH) return NOTHING;
    const known = this.#known.get(this.#frame) ?? new Map<Node, Value>();
    this.#known.set(this.#frame, known);
    const earlier = known.get(node);
    if (earlier) return earlier;
    // Set first, so that a value defined in terms of itself adds nothing.
    known.set(node, NOTHING);
    this.#budget.charge(WORK_PER_STEP);
    this.#depth++;
    const found = this.#evaluate(node);
    const value = this.#isChecked(node, found) ? HARMLESS : found;
    this.#depth--;
    known.set(node, value);
    return value;
  };

  resultOf(call: Call, func: Func | null): Value {
    const depth = (this.#frame?.depth ?? 0) + 1;
    if (!func || depth > MAX_CALL_DEPTH) return this.#outside?.resultOf(call, this) ?? tainted("unknown", call);
    const results = resultsOf(this.source, func);
    const frame = { func, call, caller: this.#frame, depth };
    const value = this.#inFrame(frame, () => either(results.map((result) => through(this.trace(result), result))));
    return asTyped(this.source, value, func.returns);
  }

  #isChecked(node: Node, value: Value): boolean {
    if (value.taints.length === 0 || !CHECKABLE.has(node.kind)) return false;
    if (OUTSIDE_ONLY.has(this.hazard) && !isFromOutside(value)) return false;
    if (readsConstrainedField(this.source, node)) return true;
    const guards = new Guards(new CheckedValue(this.source, this.hazard, node), this.#budget);
    return guards.holdAt(node) || guards.holdAt(this.#place);
  }

  #evaluate(node: Node): Value {
    switch (node.kind) {
      case "literal":
        return node.type === "string" ? constant(node.value) : HARMLESS;
      case "template":
        return joined(node.parts.map(this.trace));
      case "name":
        return valueByTable(this, node) ?? this.#name(node);
      case "member":
      case "index":
        return valueByTable(this, node) ?? this.#part(node);
      case "call":
        return valueByTable(this, node) ?? valueOfCall(this, node);
      case "binary":
        return this.#binary(node);
      case "unary":
        return node.operator === "..." || unwrapped(node) !== node ? this.trace(node.operand) : HARMLESS;
      case "cast":
        return asTyped(this.source, this.trace(node.value), node.type);
      case "pair":
      case "assign":
        return this.trace(node.value);
      case "collection":
        return this.#collection(node);
      case "other":
        // JSX escapes what it shows.
        return node.type.startsWith("jsx") ? HARMLESS : either(node.children.map(this.trace));
      case "if":
        return either([this.trace(node.consequence), this.trace(node.alternative)]);
      case "switch":
        return either(node.cases.map(({ body }) => this.trace(body.at(-1))));
      case "block":
        return this.trace(node.statements.at(-1));
      case "loop":
      case "try":
        return this.trace(node.body);
      default:
        return NOTHING;
    }
  }

  /** Of the options of a request, only some say where it goes. */
  #collection({ items }: Collection): Value {
    const isAddress = (item: Node): boolean => item.kind !== "pair" || /ur[il]$|^host(name)?$/i.test(item.key ?? "");
    const valueOfItem = (item: Node): Value => underKey(this.trace(item), item.kind === "pair" ? item.key : null);
    return either((this.hazard === "url" ? items.filter(isAddress) : items).map(valueOfItem));
  }

  #name(node: Name | Member): Value {
    const variable =
      this.source.variables.of(node) ?? fieldBehindReader(this.source, node) ?? filledBuffer(this.source, node);
    if (!variable) return /^[A-Z]/.test(node.name) || isConstantName(node.name) ? HARMLESS : tainted("unknown", node);

    return valueOfVariable(this, variable, node, (parameter) => this.#parameter(parameter, variable.name));
  }

  /** The key only chooses: looking input up in a constant table gives a constant. */
  #part(node: Member | Index): Value {
    if (node.kind === "member" && (this.source.variables.isSelf(node.object) || filledBuffer(this.source, node)))
      return this.#name(node);
    const key = node.kind === "member" ? node.name : stringValue(node.index);
    const entry = key === null ? null : entryOf(this.source, node.object, key);
    if (entry) return this.trace(entry);
    const whole = this.trace(node.object);
    const value = partOf(
      key !== null && this.#keepsKeys(node) ? atKey(whole, key) : whole,
      unwrapped(node.object),
      node,
    );
    if (node.kind === "member" && isConstantName(node.name)) return fromOutside(value);
    return either([...this.#stored(node), value]);
  }

  /** A call's result or a parameter has the entries that it was made with. In Ruby, `options.values` is no entry. */
  #keepsKeys({ kind, object }: Member | Index): boolean {
    const { source } = this;
    if (unwrapped(soleValue(source, object)).kind === "call") return true;
    const isParameter = source.variables.of(object)?.bindings.every(({ node }) => node.kind === "parameter") ?? false;
    return isParameter && (kind === "index" || !source.language.declarations.bareNamesAreCalls);
  }

  /** What other methods keep in a field. A value that a setter merely hands over is the program's own choice. */
  #stored(field: Node): Value[] {
    return receiverWrites(this.source, field).flatMap((write) => {
      const { text, taints } = this.#inFrame(null, () => through(this.trace(write.value), write));
      const telling = taints.filter(
        ({ origin, spliced, steps }) => origin !== "unknown" || (spliced && !isReceiver(steps[0])),
      );
      return telling.length > 0 ? [{ text, taints: telling }] : [];
    });
  }

  #parameter(parameter: Parameter, name: string): Value {
    const { source } = this;
    const func = parameter.parent;
    if (func?.kind !== "function") return tainted("unknown", parameter);
    const frame = this.#frame;
    if (frame?.func === func) return this.#inFrame(frame.caller, () => this.#argument(frame.call, func, parameter));
    const origin = this.#outside?.entered === func ? null : originOfParameter(source, func, parameter, name);
    if (origin) {
      // A helper may have the signature of a view, but then every use of it is a call.
      const isHelper =
        func.decorators.length === 0 && this.#outside?.passedTo(func, parameter, this.hazard) === HARMLESS;
      return isHelper || isConstrained(source, func, parameter, name) ? HARMLESS : tainted(origin, parameter);
    }
    const elements = elementsVisitedBy(func);
    if (elements) {
      const isPosition = func.parameters[0] !== parameter && /^(_?i|idx|index)$/.test(name);
      return isPosition ? HARMLESS : this.trace(elements);
    }
    const callers = localCallers(source, func).slice(0, MAX_CALLERS);
    const passed = callers.map((call) => this.#inFrame(null, () => this.#argument(call, func, parameter)));
    const fromAfar = this.#outside?.passedTo(func, parameter, this.hazard);
    if (fromAfar) passed.push(fromAfar);
    return asTyped(source, passed.length > 0 ? either(passed) : tainted("unknown", parameter), parameter.type);
  }

  #argument(call: Call, func: Func, parameter: Parameter): Value {
    return through(this.trace(argumentFor(this.source, call, func, parameter) ?? parameter.fallback), call);
  }

  #inFrame(frame: Frame | null, work: () => Value): Value {
    const current = this.#frame;
    this.#frame = frame;
    const value = work();
    this.#frame = current;
    return value;
  }

  #binary({ operator, left, right }: Binary): Value {
    switch (operator) {
      case "+":
      case "<<":
        return isNumber(left) ? HARMLESS : joined([this.trace(left), this.trace(right)]);
      case "/":
        // Path objects are joined with it.
        return isNumber(right) ? HARMLESS : fromOutside(joined([this.trace(left), constant("/"), this.trace(right)]));
      case "||":
      case "??":
      case "?:":
        return either([this.trace(left), this.trace(right)]);
      case "&&":
        return this.trace(right);
      case "%":
        if (!this.trace(left).text.includes("%")) return HARMLESS;
        return valueOfFormat(this, [left, ...(right.kind === "collection" ? right.items : [right])], right, "%");
      default:
        return HARMLESS;
    }
  }
}

function isNumber(node: Node): boolean {
  return node.kind === "literal" && node.type === "number";
}
