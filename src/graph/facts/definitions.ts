import type {
  Assign,
  Call,
  Class,
  Collection,
  Func,
  Namespace,
  Node,
  Pair,
  Parameter,
  Span,
} from "../../syntax/nodes.ts";
import { declaredName, simpleName, stringValue, unwrapped } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { enclosing } from "../../syntax/walk.ts";
import { entryOf, entryRegisteredBy } from "./entries.ts";
import { type Definition, type DefinitionKind, Flag, NONE } from "./facts.ts";
import { parametersOf, signatureOf, surveyBody } from "./functions.ts";
import type { Traits } from "./traits.ts";

const TEST_MARK = /^(test|tokio_test|rstest|Test|Fact|Theory|TestMethod|TestCase|ParameterizedTest)$/;
/** Decorators that neither call what they mark nor change how it is called. */
const INERT =
  /^(Override|override|staticmethod|classmethod|abstractmethod|overload|final|Deprecated|deprecated|Obsolete|Suppress\w+|CanIgnoreReturnValue|Nullable|NonNull|SafeVarargs|inline|must_use|allow|cfg|doc|derive|throws|MethodImpl|wraps|cache|lru_cache|contextmanager)$/;
const ACCESSOR = /^(property|cached_property|setter|deleter)$/;
const GENERATES_MEMBERS = /^(Data|Getter|Setter|Value|Builder|Delegate)$/;
const CATCH_ALL = /^(__getattr__|method_missing|__call|__callStatic)$/;
/** Ruby calls that define a method for each symbol that they are given. */
const DEFINES_METHODS =
  /^(attr_(reader|accessor)|attribute|alias_method|define_method|delegate|def_delegators?|scope|has_(many|one)|belongs_to|let!?)$/;
const KINDS: Record<Class["flavor"], DefinitionKind> = {
  class: "class",
  struct: "class",
  enum: "class",
  module: "class",
  interface: "interface",
  trait: "interface",
  impl: "impl",
  alias: "alias",
};

/** Finds what a file defines. Their types are terms, which are filled in once all definitions have their numbers. */
export class Definitions {
  readonly list: Definition[] = [];
  /** The node behind each definition, whose value or result gives its type. */
  readonly nodes: Node[] = [];
  readonly #source: Source;
  readonly #traits: Traits;
  readonly #numbers = new Map<Node, number>();
  readonly #fields = new Set<string>();

  constructor(source: Source, traits: Traits) {
    this.#source = source;
    this.#traits = traits;
    for (const kind of ["namespace", "class", "function", "assign"] as const)
      for (const node of source.all(kind)) this.of(node);
    for (const node of source.all("parameter")) if (node.modifiers.includes("field")) this.#promoted(node);
    if (traits.bareNamesAreCalls)
      for (const node of [...source.all("call"), ...source.all("other")]) this.#generated(node);
  }

  /** The number of the definition that this node makes. */
  of(node: Node): number {
    let number = this.#numbers.get(node);
    if (number === undefined) {
      this.#numbers.set(node, NONE);
      number = this.#define(node);
      this.#numbers.set(node, number);
    }
    return number;
  }

  /** The innermost definition that holds this node. */
  around(node: Node): number {
    for (let above = node.parent; above; above = above.parent) {
      const { kind } = above;
      const mayDefine =
        kind === "function" || kind === "class" || kind === "namespace" || kind === "assign" || kind === "collection";
      // `this.x = f()` defines a field, but `f` is called by the method that it stands in.
      const number =
        mayDefine && !(kind === "assign" && above.target.kind === "member" && enclosing(above, "function"))
          ? this.of(above)
          : NONE;
      if (number !== NONE) return number;
    }
    return NONE;
  }

  #define(node: Node): number {
    switch (node.kind) {
      case "namespace":
        return this.#namespace(node);
      case "class":
        return this.#class(node);
      case "function":
        return this.#function(node);
      case "assign":
        return this.#assigned(node);
      case "collection":
        return this.#object(node);
      default:
        return NONE;
    }
  }

  #add(
    node: Node,
    at: Span,
    parts: Pick<Definition, "name" | "kind" | "parent" | "flags">,
    whole: Span = node,
  ): number {
    const { line: first, endLine: last } = this.#source.linesOf(whole);
    const flags = parts.flags | ((this.list[parts.parent]?.flags ?? 0) & Flag.Test);
    const line = this.#source.lineAt(Math.max(at.start, at.end - 1));
    this.nodes.push(node);
    return (
      this.list.push({
        name: parts.name,
        kind: parts.kind,
        parent: parts.parent,
        line,
        first,
        last,
        flags,
        type: NONE,
      }) - 1
    );
  }

  #namespace(node: Namespace): number {
    if (node.body === null && !this.#traits.declaresModules) return NONE;
    const has = (modifier: string): boolean => node.modifiers.includes(modifier);
    const flags =
      (node.body ? 0 : Flag.Bodiless) | (has("test") ? Flag.Test : 0) | (has("pub") || has("export") ? Flag.Public : 0);
    return this.#add(
      node,
      { start: node.start, end: node.start },
      { name: node.name, kind: "namespace", parent: this.around(node), flags },
    );
  }

  #flagsOf(node: Func | Class | Assign, name: string, parent: number): number {
    const owner = this.nodes[parent];
    const isAttached =
      node.kind === "assign" && node.target.kind === "member" && this.#traits.assignsMembers && owner?.kind !== "class";
    const isInObject = owner !== undefined && this.list[parent]?.kind === "variable";
    let flags =
      isAttached || isInObject
        ? Flag.Public
        : this.#traits.visibility(node, name, owner?.kind === "class" ? owner : null);
    for (const modifier of node.modifiers) {
      if (modifier === "static") flags |= Flag.Static;
      else if (modifier === "override") flags |= Flag.Overrides;
      else if (modifier === "get" || modifier === "set") flags |= Flag.Accessor;
      else if (modifier === "default" && this.#traits.assignsMembers) flags |= Flag.Default;
    }
    for (const decorator of node.decorators) {
      const mark = decorator.kind === "other" ? decorator.type : (simpleName(decorator) ?? "");
      if (TEST_MARK.test(mark)) flags |= Flag.Test;
      else if (ACCESSOR.test(mark)) flags |= Flag.Accessor;
      else if (!INERT.test(mark)) flags |= Flag.Decorated;
      if (/^(override|explicit_interface)$/i.test(mark)) flags |= Flag.Overrides;
      if (/^(deprecated|Obsolete)$/i.test(mark)) flags |= Flag.Deprecated;
      if (/^(static|class)method$/.test(mark)) flags |= Flag.Static;
      if (GENERATES_MEMBERS.test(mark)) flags |= Flag.Open;
    }
    return flags;
  }

  /** A function, class or object takes the name and the place of the variable or the entry that holds it. */
  #holderOf(
    node: Func | Class | Collection,
  ): { name: string; at: Span; parent: number; declaration: Assign | Pair } | null {
    let value: Node = node;
    while (value.parent?.kind === "cast") value = value.parent;
    const holder = value.parent;
    if (holder?.kind === "pair" && holder.key !== null && holder.parent?.kind === "collection") {
      const at = { start: holder.start, end: holder.start };
      return { name: holder.key, at, parent: this.of(holder.parent), declaration: holder };
    }
    const place =
      holder?.kind === "assign" && holder.value === value ? this.#placeOf(holder, node.kind !== "collection") : null;
    return place && holder?.kind === "assign" ? { ...place, at: holder.target, declaration: holder } : null;
  }

  /** The name that an assignment defines and the definition that it is part of; null for a mere local variable. */
  #placeOf(node: Assign, localToo: boolean): { name: string; parent: number } | null {
    const { target } = node;
    const { variables, language } = this.#source;
    const isInFunction = enclosing(node, "function") !== null && node.parent?.kind !== "class";
    if (target.kind === "name") {
      const isFirst =
        node.declares ||
        (language.scoping.variables === "function" && variables.of(target)?.bindings[0]?.node === node);
      const isScriptVariable = target.name.startsWith("$") && language.scoping.variables === "function";
      if (isFirst && !isScriptVariable && (localToo || !isInFunction))
        return { name: target.name, parent: this.around(node) };
      // `var app = module.exports = {}` is defined by its outermost assignment.
      return null;
    }
    if (target.kind !== "member") return null;
    const { object, name } = target;
    const owner = variables.isSelf(object) ? enclosing(node, "class") : null;
    if (owner) return variables.of(target)?.bindings[0]?.node === node ? { name, parent: this.of(owner) } : null;
    if (!this.#traits.assignsMembers || isInFunction) return null;
    const written = this.#source.textOf(object);
    if (written === "module" && name === "exports") return { name: "default", parent: NONE };
    if (written === "exports" || written === "module.exports") return { name, parent: NONE };
    const holder = variables.of(object.kind === "member" && object.name === "prototype" ? object.object : object)
      ?.bindings[0];
    const parent = holder ? this.#numberOfBinding(holder.node) : NONE;
    return parent === NONE ? null : { name, parent };
  }

  /** The definition behind a binding, which for `const f = () => {}` is that of the function. */
  #numberOfBinding(node: Node): number {
    const value = node.kind === "assign" && node.value ? unwrapped(node.value) : null;
    return value?.kind === "function" || value?.kind === "class" ? this.of(value) : this.of(node);
  }

  numberOfBinding(node: Node): number {
    return node.kind === "assign" || node.kind === "function" || node.kind === "class"
      ? this.#numberOfBinding(node)
      : NONE;
  }

  #assigned(node: Assign): number {
    const value = node.value && unwrapped(node.value);
    if (value?.kind === "function" || value?.kind === "class") return NONE;
    const place = this.#placeOf(node, false);
    if (!place || place.name === "_") return NONE;
    const isExported =
      node.value?.kind === "assign" && /^(module\.)?exports\b/.test(this.#source.textOf(node.value.target));
    const flags =
      this.#flagsOf(node, place.name, place.parent) | (isExported || place.name === "default" ? Flag.Default : 0);
    if (node.parent?.kind === "assign" && place.name === "default") return NONE;
    return this.#add(node, node.target, { ...place, kind: "variable", flags });
  }

  /** An object literal: the variable that holds it, or a nameless one if it has functions of its own. */
  #object(node: Collection): number {
    if (!this.#traits.assignsMembers) return NONE;
    let holder = node.parent;
    while (holder?.kind === "cast" || (holder?.kind === "assign" && holder.parent?.kind === "assign"))
      holder = holder.parent;
    const variable = holder?.kind === "assign" && holder.target !== node ? this.of(holder) : NONE;
    const hasFunctions = node.items.some(
      (item) => item.kind === "function" || (item.kind === "pair" && item.value.kind === "function"),
    );
    const isReturned =
      node.parent?.kind === "jump" && node.items.some((item) => item.kind === "pair" && item.value.kind === "name");
    if (variable === NONE && !hasFunctions && !isReturned) return NONE;
    const number =
      variable === NONE
        ? this.#add(node, node, { name: "", kind: "variable", parent: this.around(node), flags: 0 })
        : variable;
    this.#numbers.set(node, number);
    for (const item of node.items) {
      const isAlias =
        item.kind === "pair" && item.key !== null && (item.value.kind === "name" || item.value.kind === "member");
      if (isAlias)
        this.#add(item, item, { name: item.key ?? "", kind: "variable", parent: number, flags: Flag.Public });
    }
    return number;
  }

  #class(node: Class): number {
    const holder = this.#holderOf(node);
    const name = holder?.name ?? node.id?.name ?? "";
    const parent = holder?.parent ?? this.around(node);
    let flags = this.#flagsOf(holder?.declaration.kind === "assign" ? holder.declaration : node, name, parent);
    if (node.members.some((one) => one.kind === "function" && CATCH_ALL.test(one.id?.name ?? ""))) flags |= Flag.Open;
    if (node.flavor === "alias" && this.#traits.spreadsResults && !node.modifiers.includes("same"))
      flags |= Flag.Distinct;
    if (name === "default") flags |= Flag.Default;
    const at = holder?.at ?? node.id ?? { start: node.start, end: node.start };
    return this.#add(node, at, {
      name: name === "default" ? (node.id?.name ?? name) : name,
      kind: KINDS[node.flavor],
      parent,
      flags,
    });
  }

  #function(node: Func): number {
    const holder = this.#holderOf(node);
    const registration = node.parent?.kind === "call" && !holder ? entryRegisteredBy(node.parent as Call) : null;
    const isDefault = holder?.name === "default";
    const name =
      (isDefault ? node.id?.name : undefined) ?? holder?.name ?? node.id?.name ?? registration?.replace(/^route /, "");
    if (!name) return NONE;
    const parent = holder?.parent ?? this.around(node);
    const declaration = holder?.declaration.kind === "assign" ? holder.declaration : node;
    const survey = surveyBody(node, name, this.#source);
    const isExtension = node.parameters[0]?.modifiers.includes("this");
    const flags =
      this.#flagsOf(declaration, name, parent) |
      survey.flags |
      (node.body ? 0 : Flag.Bodiless) |
      (isDefault ? Flag.Default : 0) |
      (isExtension ? Flag.Extension : 0);
    const at = (isDefault && node.id) || holder?.at || node.id || { start: node.start, end: node.start };
    const start = Math.min(holder?.declaration.start ?? node.start, node.decorators[0]?.start ?? node.start);
    const kind = registration && !node.id ? "handler" : this.#kindOfFunction(node, parent);
    const number = this.#add(node, at, { name, kind, parent, flags }, { start, end: node.end });
    const entry = registration ?? entryOf(node, declaredName(node) ?? name);
    Object.assign(
      this.list[number] ?? {},
      { parameters: parametersOf(node, this.#source), signature: signatureOf(node), shape: survey.shape },
      entry && { entry },
    );
    return number;
  }

  #kindOfFunction(node: Func, parent: number): DefinitionKind {
    if (node.modifiers.includes("constructor")) return "constructor";
    const kind = this.list[parent]?.kind;
    const isMember =
      kind === "class" || kind === "interface" || kind === "impl" || kind === "alias" || kind === "variable";
    return isMember ||
      node.receiver !== null ||
      (node.parent?.kind === "assign" && node.parent.target.kind === "member" && parent !== NONE)
      ? "method"
      : "function";
  }

  #promoted(node: Parameter): void {
    const owner = enclosing(node, "class");
    const name = simpleName(node.target)?.replace(/^\$/, "");
    const flags = node.modifiers.includes("private") ? Flag.Private : Flag.Public;
    if (owner && name) this.#add(node, node.target, { name, kind: "variable", parent: this.of(owner), flags });
  }

  #generated(node: Node): void {
    const isAlias = node.kind === "other" && node.type === "alias";
    const given = isAlias
      ? node.children.slice(0, 1)
      : node.kind === "call" && DEFINES_METHODS.test(simpleName(node) ?? "")
        ? node.args
        : [];
    const parent = given.length > 0 ? this.around(node) : NONE;
    for (const symbol of simpleName(node) === "alias_method" ? given.slice(0, 1) : given) {
      const name = stringValue(symbol) ?? (isAlias ? simpleName(symbol) : null);
      if (!name || this.#fields.has(`${parent} ${name}`)) continue;
      this.#fields.add(`${parent} ${name}`);
      this.#add(node, symbol, { name, kind: "variable", parent, flags: Flag.Public | Flag.Accessor });
    }
  }
}
