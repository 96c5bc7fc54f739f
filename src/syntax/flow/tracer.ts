import type { Budget } from "../../core/budget.ts";
import * as build from "../build.ts";
import type { Binary, Call, Func, Member, Name, Node, Parameter, Type } from "../nodes.ts";
import { positionalArguments, receiverOf, simpleName, unwrapped } from "../shapes.ts";
import type { Source } from "../source.ts";
import type { Binding, Variable } from "../variables.ts";
import { formatted } from "./formats.ts";
import { Guards, isConstantName } from "./guards.ts";
import { argumentFor, localCallee, localCallers, resultsOf } from "./local-calls.ts";
import { isSpelt } from "./spellings.ts";
import type { FlowTable, Hazard } from "./table.ts";
import { constant, either, fromOutside, HARMLESS, joined, NOTHING, tainted, through, type Value } from "./value.ts";
import { APPENDS, writesReaching } from "./writes.ts";

const MAX_DEPTH = 120;
const MAX_CALL_DEPTH = 3;
const MAX_CALLERS = 20;
const WORK_PER_STEP = 20;

/** Methods that mix their arguments into the text of their receiver. */
const MIXES = /^([cC]oncat|[jJ]oin|[rR]eplace(All|_all)?|g?sub|[pP]ad(Start|End|Left|Right)|unwrap_or|orElse|resolve)$/;
const MAPS = /^(map|flatMap|flat_map|collect|Select|mapToObj|and_then)$/;
const VISITS_ELEMENTS = /^(map|flatMap|flat_map|collect|Select|forEach|ForEach|for_each|each\w*|filter|then|and_then)$/;
/** The project's own escaping helpers, known only by their names. */
const NAMED_AS_CLEANER =
  /(^|[a-z_])(escape|Escape|saniti[sz]e|Saniti[sz]e)|^(quote|Quote|safe[A-Z_]|Safe[A-Z])|[pP]laceholders?$/;

/** The call through which a function was entered, so that its parameters mean that call's arguments. */
interface Frame {
  func: Func;
  call: Call;
  caller: Frame | null;
  depth: number;
}

/** Works out what may reach one place, by following assignments, builders, formatting and the file's own functions. */
export class Tracer {
  readonly #source: Source;
  readonly #table: FlowTable;
  readonly #hazard: Hazard;
  readonly #budget: Budget;
  readonly #place: Node;
  readonly #known = new Map<Frame | null, Map<Node, Value>>();
  #frame: Frame | null = null;
  #depth = 0;

  constructor(source: Source, hazard: Hazard, place: Node, budget: Budget) {
    this.#source = source;
    this.#table = source.language.flow;
    this.#hazard = hazard;
    this.#place = place;
    this.#budget = budget;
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
    const value = this.#unlessGuarded(node, this.#evaluate(node));
    this.#depth--;
    known.set(node, value);
    return value;
  };

  #unlessGuarded(node: Node, value: Value): Value {
    const canBeChecked =
      node.kind === "name" || node.kind === "member" || node.kind === "index" || node.kind === "call";
    if (value.taints.length === 0 || !canBeChecked) return value;
    const guards = new Guards(this.#source, node);
    return guards.holdAt(node) || guards.holdAt(this.#place) ? HARMLESS : value;
  }

  #evaluate(node: Node): Value {
    switch (node.kind) {
      case "literal":
        return node.type === "string" ? constant(node.value) : HARMLESS;
      case "template":
        return joined(node.parts.map(this.trace));
      case "name":
        return this.#byTable(node) ?? this.#name(node);
      case "member":
        return this.#byTable(node) ?? this.#member(node);
      case "index":
        // The key only chooses: looking input up in a constant table gives a constant.
        return this.#byTable(node) ?? this.#partOf(node, node.object);
      case "call":
        return this.#byTable(node) ?? this.#call(node);
      case "binary":
        return this.#binary(node);
      case "unary":
        return node.operator === "..." || unwrapped(node) !== node ? this.trace(node.operand) : HARMLESS;
      case "cast":
        return this.#typed(this.trace(node.value), node.type);
      case "pair":
      case "assign":
        return this.trace(node.value);
      case "collection":
        return either(node.items.map(this.trace));
      case "other":
        return either(node.children.map(this.trace));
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

  #byTable(node: Node): Value | null {
    const table = this.#table;
    if (this.#is(node, table.safeCalls) && node.kind !== "index") return HARMLESS;
    if (node.kind === "call" && this.#is(node, table.sanitisers[this.#hazard])) return HARMLESS;
    // A variable is followed to its assignment instead, so that the path starts where the input does.
    if (node.kind === "name" && this.#source.variables.of(node)?.bindings.some(({ value }) => value)) return null;
    if (this.#is(node, table.sources)) return tainted("input", node);
    return this.#is(node, table.localSources) ? tainted("local", node) : null;
  }

  #is(node: Node, pattern: RegExp | RegExp[] | undefined): boolean {
    return isSpelt(this.#source, node, pattern);
  }

  #name(node: Name | Member): Value {
    const variable = this.#source.variables.of(node);
    if (variable) return this.#variable(variable, node);
    return /^[A-Z]/.test(node.name) || isConstantName(node.name) ? HARMLESS : tainted("unknown", node);
  }

  #member(node: Member): Value {
    if (this.#source.variables.isSelf(node.object)) return this.#name(node);
    const entry = this.#entryOf(node);
    if (entry) return this.trace(entry);
    const value = this.#partOf(node, node.object);
    return isConstantName(node.name) ? fromOutside(value) : value;
  }

  /** The entry that `a.b` reads, when `a` is only ever an object literal. */
  #entryOf({ object, name }: Member): Node | undefined {
    const [binding, another] = this.#source.variables.of(object)?.bindings ?? [];
    const literal = binding?.value && binding.path.length === 0 && !another ? unwrapped(binding.value) : null;
    const entries = literal?.kind === "collection" ? literal.items : literal?.kind === "call" ? literal.args : [];
    return entries.find((entry) => entry.kind === "pair" && entry.key === name);
  }

  /** What is read from a value is as trusted as that value, and the path starts at the whole expression. */
  #partOf(node: Node, whole: Node): Value {
    const value = this.trace(whole);
    const taints = value.taints.map((taint) => {
      const startsHere = taint.steps.length === 1 && taint.steps[0] === unwrapped(whole);
      return startsHere ? { ...taint, steps: [node] } : taint;
    });
    return { text: value.text, taints };
  }

  #variable(variable: Variable, use: Node): Value {
    const { bindings, additions } = writesReaching(this.#source, variable, use);
    this.#budget.charge(variable.bindings.length + additions.length);
    const initial = either(bindings.map((binding) => this.#binding(variable, binding, use)));
    const added = additions.map(({ node, values }) => through(this.#added(node, values), node));
    return joined([initial, ...added]);
  }

  #added(node: Node, values: Node[]): Value {
    const formats = node.kind === "call" && /printf$|Format$|^write(ln)?!$/.test(simpleName(node) ?? "");
    return formats ? this.#format(values[0], values.slice(1), node) : joined(values.map(this.trace));
  }

  #binding(variable: Variable, { node, value, path, type }: Binding, use: Node): Value {
    if (node.kind === "parameter") return this.#parameter(node, use);
    if (node.kind === "import" || node.kind === "class" || node.kind === "function") return HARMLESS;
    // A field with no value in view is set from outside; a local one is assigned further down.
    if (!value)
      return variable.scope.kind === "class" && variable.bindings.length === 1
        ? this.#typed(tainted("unknown", use), type)
        : NOTHING;
    const [step] = path;
    const part = value.kind === "collection" && typeof step === "number" ? value.items[step] : undefined;
    const isCounter =
      node.kind === "loop" &&
      path[1] === 0 &&
      (value.kind !== "call" ? /^[ij]$|^idx$|^index$/.test(variable.name) : simpleName(value) === "enumerate");
    return isCounter ? HARMLESS : this.#typed(through(this.trace(part ?? value), node), type);
  }

  #typed(value: Value, type: Type | null): Value {
    if (!type || !this.#isSafeType(type)) return value;
    return this.#table.erasesTypes ? fromOutside(value) : HARMLESS;
  }

  #isSafeType(type: Type): boolean {
    if (this.#table.safeTypes.test(type.name) || /^(None|null|undefined)$/.test(type.name)) return true;
    const declared = this.#source.all("class").find(({ id }) => id?.name === type.name);
    if (declared?.flavor === "enum" || declared?.bases.some(({ name }) => /Enum$/.test(name))) return true;
    if (declared?.flavor === "alias")
      return declared.bases.some(
        (base) => base.name === "|" && base.args.every(({ name }) => this.#table.safeTypes.test(name)),
      );
    // A container, a union or an extractor is as safe as what it holds.
    return (
      type.args.length > 0 &&
      (type.name === "Annotated" ? type.args.slice(0, 1) : type.args).every((inner) => this.#isSafeType(inner))
    );
  }

  #parameter(parameter: Parameter, use: Node): Value {
    const func = parameter.parent;
    if (func?.kind !== "function") return tainted("unknown", use);
    const frame = this.#frame;
    if (frame?.func === func) return this.#inFrame(frame.caller, () => this.#argument(frame.call, func, parameter));
    const hasSafeType = parameter.type !== null && this.#isSafeType(parameter.type);
    if (this.#isInput(parameter, func)) return hasSafeType ? HARMLESS : tainted("input", parameter);

    const visitor =
      func.parent?.kind === "call" && VISITS_ELEMENTS.test(simpleName(func.parent) ?? "") ? func.parent : null;
    const elements = visitor && receiverOf(visitor);
    if (elements)
      return func.parameters[0] === parameter || !/^(_?i|idx|index)$/.test(simpleName(parameter.target) ?? "")
        ? this.trace(elements)
        : HARMLESS;

    const callers = localCallers(this.#source, func).slice(0, MAX_CALLERS);
    this.#budget.charge(this.#source.all("call").length);
    const passed = callers.map((call) => this.#inFrame(null, () => this.#argument(call, func, parameter)));
    return this.#typed(passed.length > 0 ? either(passed) : tainted("unknown", parameter), parameter.type);
  }

  #argument(call: Call, func: Func, parameter: Parameter): Value {
    return through(this.trace(argumentFor(this.#source, call, func, parameter) ?? parameter.fallback), call);
  }

  #isInput(parameter: Parameter, func: Func): boolean {
    const { annotated, typed, ofHandlers } = this.#table.inputParameters;
    const { type, fallback, decorators, target } = parameter;
    if (decorators.some((decorator) => this.#is(decorator, annotated))) return true;
    if (type && (typed?.test(type.name) || (type.args.length > 0 && typed?.test(`${type.name}<>`)))) return true;
    if (!func.decorators.some((decorator) => this.#is(decorator, ofHandlers))) return false;
    // A handler's other parameters are services that the framework injects.
    const declaration = this.#source.textOf(parameter);
    if (/\b(Depends|Security|FromServices|AuthenticationPrincipal)\b/.test(declaration) && (fallback || type))
      return false;
    if (this.#source.variables.isSelf(target) || /^(request|req|ctx|db|session)$/.test(simpleName(target) ?? ""))
      return false;
    return (
      !/(Request|Response|Session|Context|Service|Principal|Token|Connection|State|Pool)$/.test(type?.name ?? "") ||
      (/\w(Request)$/.test(type?.name ?? "") && !/^(Http|Web|Server)/.test(type?.name ?? ""))
    );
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
        return left.kind === "literal" && left.type === "number"
          ? HARMLESS
          : joined([this.trace(left), this.trace(right)]);
      case "||":
      case "??":
      case "?:":
        return either([this.trace(left), this.trace(right)]);
      case "&&":
        return this.trace(right);
      case "%":
        return this.trace(left).text.includes("%")
          ? this.#format(left, right.kind === "collection" ? right.items : [right], right, "%")
          : HARMLESS;
      default:
        return HARMLESS;
    }
  }

  #format(format: Node | undefined, args: readonly Node[], place: Node, style: "%" | "{" | null = null): Value {
    return formatted(this.trace(format), style, {
      positional: args.filter(({ kind }) => kind !== "pair" && kind !== "assign"),
      trace: this.trace,
      named: (name) => {
        const given = args.find(
          (arg) => (arg.kind === "pair" ? arg.key : arg.kind === "assign" && simpleName(arg.target)) === name,
        );
        if (given) return this.trace(given);
        // Rust's `{name}` takes the variable of that name from the scope of the call.
        const captured = build.name(place, name);
        captured.parent = place;
        return this.#source.variables.of(captured) ? this.trace(captured) : null;
      },
    });
  }

  #call(call: Call): Value {
    const name = simpleName(call) ?? "";
    const receiver = receiverOf(call);
    const local = localCallee(this.#source, call);
    if (NAMED_AS_CLEANER.test(name) && !/^(un|Un)/.test(name)) return HARMLESS;
    if (local) return this.#resultOf(local, call);
    if (this.#is(call, this.#table.formatters)) {
      const isMethod = receiver !== null && /[%{]/.test(this.trace(receiver).text);
      const [format, ...args] = isMethod ? [receiver, ...call.args] : call.args;
      return this.#format(format, args, call, /printf$/i.test(name) ? "%" : null);
    }
    if (this.#is(call, this.#table.carriers)) return joined(call.args.map(this.trace));
    if (call.form === "tagged") return HARMLESS;
    if (receiver && !this.#isNamespace(receiver)) return this.#method(call, name, receiver);
    return this.#isLookUp(call, name) ? HARMLESS : tainted("unknown", call);
  }

  /** A module, a type or `this`: what is called on it says nothing about the text that comes back. */
  #isNamespace(receiver: Node): boolean {
    if (this.#source.variables.isSelf(receiver)) return true;
    if (receiver.kind !== "name") return false;
    const kind = this.#source.variables.of(receiver)?.bindings[0]?.node.kind;
    return kind === "import" || kind === "class" || (kind === undefined && /^[A-Z]/.test(receiver.name));
  }

  /** `COLUMNS.get(key)`, on a constant that is out of view. */
  #isLookUp(call: Call, name: string): boolean {
    const receiver = receiverOf(call);
    return receiver !== null && (isConstantName(simpleName(receiver)) || /^(valueOf|values|from)$/.test(name));
  }

  #method(call: Call, name: string, receiver: Node): Value {
    const last = call.args.at(-1);
    if (MAPS.test(name) && last?.kind === "function") return either(resultsOf(this.#source, last).map(this.trace));
    if (name === "fill") return this.trace(last);
    const own = this.#partOf(call, receiver);
    const args = positionalArguments(call);
    if (/^[rR]eplace|^g?sub/.test(name) && this.#stripsText(args)) return HARMLESS;
    if (MIXES.test(name) || APPENDS.test(name))
      return joined([own, ...args.slice(/^[rR]eplace|sub$/.test(name) ? 1 : 0).map(this.trace)]);
    // `table.get(key, fallback)` may give the fallback.
    return /^(get|fetch|getOrDefault|GetValueOrDefault)$/.test(name) ? either([own, this.trace(args[1])]) : own;
  }

  /** A replacement that removes all but an allowed set of characters, or that doubles quotes. */
  #stripsText([pattern, replacement]: Node[]): boolean {
    if (pattern?.kind !== "literal" || replacement?.kind !== "literal") return false;
    return /^(\[\^|\\+[WD])/.test(pattern.value) || (/^['"]$/.test(pattern.value) && replacement.value.length > 1);
  }

  #resultOf(func: Func, call: Call): Value {
    const depth = (this.#frame?.depth ?? 0) + 1;
    if (depth > MAX_CALL_DEPTH) return tainted("unknown", call);
    const results = resultsOf(this.#source, func);
    const frame = { func, call, caller: this.#frame, depth };
    const value = this.#inFrame(frame, () => either(results.map((result) => through(this.trace(result), result))));
    return this.#typed(value, func.returns);
  }
}
