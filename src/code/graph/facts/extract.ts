import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Assign, Call, Class, Func, Import, Member, Name, Node } from "../../syntax/nodes.ts";
import { enclosing, isSpread, simpleName, stringValue, unwrapped } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { Definitions } from "./definitions.ts";
import { documentedBy } from "./documented.ts";
import { entryRegisteredBy, eventOf } from "./entries.ts";
import { type Definition, type FileFacts, type ImportFact, NONE, noFacts, Op, TRAILING_LAMBDA, Use } from "./facts.ts";
import { passedParameters } from "./functions.ts";
import { isExportsObject } from "./places.ts";
import { resultShapeOf } from "./results.ts";
import { TermTable } from "./term-table.ts";
import { Terms } from "./terms.ts";
import { mayBeFunction, type TermContext } from "./type-terms.ts";

type Typed = Partial<Pick<Definition, "type" | "takes" | "attachedTo" | "bases" | "generics" | "gives">>;

function ofFunction(node: Func, { source, traits }: TermContext, terms: Terms): Typed {
  const typed: Typed = { type: terms.resultOf(node) };
  const gives = resultShapeOf(node, source);
  if (gives !== undefined) typed.gives = gives;
  const extended =
    node.parent?.kind === "class"
      ? [node.receiver, ...node.parameters].find((one) => one?.modifiers.includes("this"))
      : node.receiver;
  if (extended?.type) typed.attachedTo = terms.types.typeName(extended.type);
  const takes = (traits.typesCallbacks ? passedParameters(node, source) : []).map(({ type }) =>
    // A signature alone may be that of a callback, all of whose parameters' types count.
    type && (mayBeFunction(type) || !node.body) ? terms.types.instance(type) : NONE,
  );
  const count = takes.findLastIndex((term) => term !== NONE) + 1;
  if (count > 0) typed.takes = takes.slice(0, count);
  return typed;
}

function ofClass({ bases, generics, flavor, id, parent }: Class, { types }: Terms): Typed {
  const typed: Typed = {};
  if (bases.length > 0) typed.bases = bases.map((base) => types.instance(base));
  if (generics.length > 0) typed.generics = generics.map(({ name }) => name);
  if (flavor === "impl" && id) typed.attachedTo = types.typeName({ ...id, kind: "type", args: [], parent });
  return typed;
}

/** An object that is built up by assignments stands for itself, as a literal does. */
function itself(number: number, { table, definitions }: TermContext): number {
  return table.make(Op.Local, number, table.name(definitions.list[number]?.name ?? ""));
}

function ofAssignment(node: Assign, context: TermContext, terms: Terms): number {
  const { source, definitions } = context;
  if (node.declares && isExportsObject(node.value, source)) return itself(definitions.of(node), context);
  const type = node.type ?? (node.parent?.kind === "class" ? documentedBy(node, source)[0]?.type : undefined);
  if (type) return terms.types.instance(type);
  const variable = source.variables.of(node.target);
  return variable && variable.bindings.length > 1 ? terms.variables.of(variable, null) : terms.of(node.value);
}

/** An object has the entries of whatever is spread into it. */
function spreadInto({ value }: Assign, { traits, definitions }: TermContext, terms: Terms): Typed {
  const literal = value && unwrapped(value);
  if (!traits.assignsMembers || literal?.kind !== "collection" || definitions.of(literal) === NONE) return {};
  const bases = literal.items.flatMap((item) => (item.kind === "unary" ? [terms.of(item.operand)] : []));
  return bases.length > 0 ? { bases } : {};
}

/** The terms of the definition that this node makes under this name. */
function typesOf(node: Node, name: string, context: TermContext, terms: Terms): Typed {
  const { source, table, definitions } = context;
  switch (node.kind) {
    case "function":
      return ofFunction(node, context, terms);
    case "class":
      return definitions.list[definitions.of(node)]?.name === name ? ofClass(node, terms) : {};
    case "type":
      return { type: terms.types.instance(node) };
    case "assign":
      return { type: ofAssignment(node, context, terms), ...spreadInto(node, context, terms) };
    case "name": {
      const variable = source.variables.of(node);
      return variable ? { type: terms.variables.of(variable, null) } : {};
    }
    case "parameter":
      if (definitions.of(node) !== NONE) return { type: itself(definitions.of(node), context) };
      return node.type ? { type: terms.types.instance(node.type) } : {};
    case "pair":
      return { type: terms.of(node.value) };
    case "call":
      // Ruby's `attr_reader :a` gives `@a`.
      return simpleName(node)?.startsWith("attr_")
        ? { type: table.member(table.make(Op.This, definitions.around(node)), `@${name}`) }
        : {};
    default:
      return {};
  }
}

function isRead(node: Node): boolean {
  const { parent } = node;
  switch (parent?.kind) {
    case "call":
      return parent.callee !== node;
    case "function":
    case "class":
      return parent.id !== node;
    case "assign":
    case "parameter":
      return parent.target !== node;
    default:
      return parent !== null;
  }
}

function isTrailing(argument: Node): boolean {
  return argument.kind === "function" && argument.modifiers.includes("trailing");
}

/** The body of `new T() { … }` stands among its arguments, but is none. */
function isBodyOf(argument: Node, { text }: Source): boolean {
  return argument.kind === "class" && !text.startsWith("object", argument.start);
}

export function extractFacts(source: Source): FileFacts {
  return new Extraction(source, source.language.declarations).facts;
}

class Extraction {
  readonly facts: FileFacts = noFacts();
  readonly #source: Source;
  readonly #traits: DeclarationTraits;
  readonly #definitions: Definitions;
  readonly #table = new TermTable();
  readonly #terms: Terms;
  readonly #firstImport = new Map<Import, number>();
  /** Uses other than calls are kept once for each definition that holds them. */
  readonly #mentioned = new Set<number>();

  constructor(source: Source, traits: DeclarationTraits) {
    this.#source = source;
    this.#traits = traits;
    this.#definitions = new Definitions(source, traits);
    const context: TermContext = {
      source,
      traits,
      table: this.#table,
      definitions: this.#definitions,
      importNumber: (node, alias) =>
        (this.#firstImport.get(node) ?? 0) + node.names.findIndex((one) => one.alias === alias),
    };
    this.#terms = new Terms(context);
    for (const node of source.all("import")) this.#import(node);
    if (traits.assignsMembers) for (const node of source.all("call")) this.#require(node);
    for (const node of source.all("call")) if (!this.#isInertAttribute(node)) this.#call(node);
    for (const node of source.all("name")) this.#value(node);
    for (const node of source.all("member")) this.#value(node);
    if (traits.assignsMembers) for (const node of source.all("assign")) this.#destructuring(node);
    for (const node of source.all("type"))
      if (/^\.?[A-Z]/.test(node.name) || node.name.includes("."))
        this.#mention(this.#terms.types.typeName(node), node, Use.Type);
    if (traits.typesDifferByArity) {
      // These terms are all that shows which names are given type arguments.
      for (const node of source.all("type")) if (node.args.length > 0) this.#terms.types.instance(node);
      for (const node of source.all("call")) if (node.form === "new") this.#terms.of(node);
    }
    // Typing a definition may find further nameless ones, so the list can grow meanwhile.
    for (const [number, node] of this.#definitions.nodes.entries())
      Object.assign(
        this.#definitions.list[number] ?? {},
        typesOf(node, this.#definitions.list[number]?.name ?? "", context, this.#terms),
      );

    const own = traits.declaresModules ? undefined : source.all("namespace").find(({ body }) => body === null);
    Object.assign(this.facts, {
      package: own?.name ?? "",
      names: this.#table.names,
      terms: this.#table.terms,
      definitions: this.#definitions.list,
      damaged: source.errors.length > 0 || source.unread !== undefined,
    });
  }

  #import(node: Import): void {
    const { imports } = this.facts;
    const { module, wildcard } = node;
    const isDeferred = enclosing(node, "function") !== null || enclosing(node, "if") !== null;
    const common = {
      module,
      modifiers: isDeferred ? [...node.modifiers, "deferred"] : node.modifiers,
      scope: this.#definitions.around(node),
    };
    this.#firstImport.set(node, imports.length);
    let from = node.start;
    for (const { name, alias } of node.names) {
      const at = this.#source.text.slice(from, node.end).indexOf(name === "*" || name === "default" ? alias : name);
      from += Math.max(0, at);
      const fact: ImportFact = { ...common, name, alias, wildcard: false, line: this.#source.lineAt(from) };
      const term = this.#table.make(
        Op.Import,
        imports.push(fact) - 1,
        this.#table.name(name === "*" || name === "default" ? alias : name),
      );
      this.facts.references.push(term, fact.line, common.scope, Use.Import, NONE);
    }
    if (wildcard || node.names.length === 0)
      imports.push({ ...common, name: null, alias: null, wildcard, line: this.#source.lineAt(node.start) });
  }

  #isNamed(term: number): boolean {
    const op = this.#table.opOf(term);
    return op === Op.Name || op === Op.Local || op === Op.Import || op === Op.Member;
  }

  #call(node: Call): void {
    const owner = this.#definitions.around(node);
    const line = this.#source.lineAt(node.callee.end - 1);
    const event = node.args.length > 0 ? eventOf(node) : null;
    if (event) this.facts.events.push({ ...event, line, owner });
    const term = this.#table.likeliest(this.#terms.callee(node));
    if (this.#isNamed(term)) {
      const keywords = this.#argumentsOf(node).flatMap((one) =>
        one.kind === "pair" ? [one.key ?? "*"] : isTrailing(one) ? [TRAILING_LAMBDA] : [],
      );
      this.facts.references.push(
        term,
        line,
        owner,
        this.#countOf(node),
        keywords.length > 0 ? this.#table.name(keywords.join(" ")) : NONE,
      );
    }
    if (this.#traits.assignsMembers && this.#table.opOf(term) === Op.Import) this.#lending(node, term);
    const entry = entryRegisteredBy(node);
    for (const handler of entry ? node.args.slice(1) : []) {
      const named = handler.kind === "call" && handler.args.length === 1 ? handler.args[0] : handler;
      const target = named?.kind === "name" || named?.kind === "member" ? this.#terms.of(named) : NONE;
      if (!entry || !this.#isNamed(target)) continue;
      this.facts.routes.push({ entry, reference: this.facts.references.length });
      this.facts.references.push(target, line, owner, Use.Value, NONE);
    }
  }

  #lending({ args: [given] }: Call, callee: number): void {
    const variable = given?.kind === "name" ? this.#source.variables.of(given) : null;
    const first = variable?.bindings[0]?.node;
    const object = variable && first && this.#definitions.list[this.#definitions.numberOfBinding(first, variable.name)];
    if (object?.kind === "variable") object.lentTo = [...(object.lentTo ?? []), this.#table.operandOf(callee)];
  }

  /** `const { price } = money` reads `money.price`. With a default, it does not need it. */
  #destructuring({ target, value }: Assign): void {
    if (target.kind !== "collection" || (value?.kind !== "name" && value?.kind !== "member")) return;
    const object = this.#terms.of(value);
    for (const item of this.#table.isUnknown(object) ? [] : target.items)
      if (item.kind === "pair" && item.key !== null && item.value.kind !== "assign")
        this.#mention(this.#table.member(object, item.key), item, Use.Value);
  }

  /** A `require` or `import()` that no declaration binds, such as `require("./routes").mount(app)`. */
  #require(node: Call): void {
    const loader = node.callee.kind === "name" ? node.callee.name : "";
    const module = loader === "require" || loader === "import" ? stringValue(node.args[0]) : null;
    if (module === null) return;
    const isDeferred = loader === "import" || enclosing(node, "function") !== null;
    const number = this.facts.imports.length;
    this.facts.imports.push({
      module,
      name: "*",
      alias: null,
      wildcard: false,
      modifiers: isDeferred ? [loader, "deferred"] : [loader],
      line: this.#source.lineAt(node.start),
      scope: this.#definitions.around(node),
    });
    this.#terms.fix(node, this.#table.make(Op.Import, number));
  }

  #isInertAttribute(node: Node): boolean {
    if (!this.#traits.inertAttributes) return false;
    let outermost = node;
    while (outermost.parent?.kind === "call") outermost = outermost.parent;
    const { parent } = outermost;
    return parent !== null && "decorators" in parent && parent.decorators.includes(outermost);
  }

  /** A named argument before a positional one must stand in its own position, so it counts as positional. */
  #argumentsOf({ args }: Call): Node[] {
    if (!this.#source.language.traits.namedArguments) return args;
    const last = args.findLastIndex(
      (one) => one.kind !== "pair" && !isTrailing(one) && !isSpread(one) && !this.#isInitialiser(one),
    );
    return args.map((one, at) => (one.kind === "pair" && at < last ? one.value : one));
  }

  #countOf(call: Call): number {
    const { form } = call;
    const args = this.#argumentsOf(call);
    const positional = args.filter(
      (one) =>
        one.kind !== "pair" &&
        !isBodyOf(one, this.#source) &&
        !isTrailing(one) &&
        !(one.kind === "function" && one.modifiers.includes("block")),
    );
    const mayBeSeveral = (one: Node): boolean =>
      (one.kind === "unary" &&
        (one.operator === "..." || (one.operator === "&" && this.#traits.bareNamesAreCalls === true))) ||
      (one.kind === "other" && /forward|placeholder/.test(one.type)) ||
      (one.kind === "call" && args.length === 1 && this.#traits.spreadsResults === true);
    const hasInitialiser = form === "new" && this.#isInitialiser(args.at(-1));
    return form === "tagged" || hasInitialiser || positional.some(mayBeSeveral)
      ? Use.CallWithSpread
      : positional.length;
  }

  /** The `{ … }` of `new T(a) { B = 1 }`. */
  #isInitialiser(argument: Node | undefined): boolean {
    const { text, scoping } = this.#source;
    return argument?.kind === "collection" && scoping.implicitThis && text[argument.end - 1] === "}";
  }

  /** A name or a member that is used without being called: passed on, stored or read. */
  #value(node: Name | Member): void {
    if (!isRead(node) || (this.#isLocalMatter(node) && !this.#isOfKnownObject(node)) || this.#isInertAttribute(node))
      return;
    const term = this.#table.likeliest(this.#terms.of(node));
    const isAliased = node.parent?.kind === "other" && node.parent.type === "alias";
    const isCall = node.kind === "name" && this.#traits.bareNamesAreCalls && /^[a-z_]/.test(node.name) && !isAliased;
    if (isCall && this.#isNamed(term))
      this.facts.references.push(term, this.#source.lineAt(node.start), this.#definitions.around(node), 0, NONE);
    else this.#mention(term, node, Use.Value);
  }

  /** A local variable, or what is nearly always a mere field: `order.total`, unless it is handed to something. */
  #isLocalMatter(node: Node): boolean {
    const { variables } = this.#source;
    if (node.kind === "member") {
      const { object, parent } = node;
      return (
        object.kind !== "name" || (parent?.kind !== "call" && !variables.isSelf(object) && this.#isLocalMatter(object))
      );
    }
    const variable = variables.of(node);
    const first = variable?.bindings[0]?.node;
    if (!variable || !first) return false;
    return first.kind !== "import" && this.#definitions.numberOfBinding(first, variable.name) === NONE;
  }

  /** A field of something whose type is written or constructed, or that is reached from a name of the file's. */
  #isOfKnownObject(node: Name | Member): boolean {
    if (node.kind === "name") return false;
    const { object } = node;
    if (object.kind === "member") return object.object.kind === "name" && !this.#isLocalMatter(object);
    const term = object.kind === "name" ? this.#terms.of(object) : NONE;
    const op = this.#table.opOf(term);
    const maker = op === Op.Result ? this.#table.nameOf(this.#table.operandOf(term)) : "";
    return op === Op.Instance || op === Op.Apply || /^[A-Z]/.test(maker);
  }

  #mention(term: number, node: Node, use: number): void {
    if (!this.#isNamed(term)) return;
    const owner = this.#definitions.around(node);
    const key = term * 2 ** 20 + owner + 1;
    if (this.#mentioned.has(key)) return;
    this.#mentioned.add(key);
    this.facts.references.push(
      term,
      this.#source.lineAt(node.kind === "type" ? node.start : node.end - 1),
      owner,
      use,
      NONE,
    );
  }
}
