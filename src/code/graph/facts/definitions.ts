import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Assign, Class, Collection, Func, Namespace, Node, Parameter, Span } from "../../syntax/nodes.ts";
import { declaredName, descendants, enclosing, simpleName, unwrapped } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { documentedBy } from "./documented.ts";
import { entryOf, entryRegisteredBy } from "./entries.ts";
import { type Definition, type DefinitionKind, Flag, NONE } from "./facts.ts";
import { parametersOf, signatureOf, surveyBody } from "./functions.ts";
import { flagsOfFunction, flagsOfMarks, generatedBy, isOpenClass } from "./marks.ts";
import { isExportsObject, isLocal, Places } from "./places.ts";

const VISIBILITY = { public: Flag.Public, internal: 0, private: Flag.Private };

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
  readonly #traits: DeclarationTraits;
  readonly #places: Places;
  readonly #unpacked = new Map<Assign, Map<string, number>>();
  readonly #numbers = new Map<Node, number>();
  readonly #fields = new Set<string>();

  constructor(source: Source, traits: DeclarationTraits) {
    this.#source = source;
    this.#traits = traits;
    this.#places = new Places(source, traits, this);
    for (const kind of ["namespace", "class", "function", "assign"] as const)
      for (const node of source.all(kind)) this.of(node);
    for (const node of source.all("assign"))
      if (node.target.kind === "collection" && !isLocal(node)) this.#unpack(node);
    for (const node of source.all("parameter")) if (node.modifiers.includes("field")) this.#promoted(node);
    if (traits.documentedFields) for (const node of source.all("class")) this.#documented(node);
    if (traits.accessorsOf) for (const node of source.all("assign")) this.#accessors(node);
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
      case "parameter":
        return node === this.#places.sharedParameter ? this.#shared(node) : NONE;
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
    const visibility =
      isAttached || isInObject
        ? Flag.Public
        : VISIBILITY[this.#traits.visibility(node, name, owner?.kind === "class" ? owner : null)];
    return visibility | flagsOfMarks(node, this.#traits);
  }

  /** The definition behind a binding, which for `const f = () => {}` is that of the function. */
  numberOfBinding(node: Node, name: string): number {
    if (node.kind === "function" || node.kind === "class" || node === this.#places.sharedParameter)
      return this.of(node);
    if (node.kind !== "assign") return NONE;
    if (node.target.kind === "collection") return this.#unpacked.get(node)?.get(name) ?? NONE;
    const value = node.value && unwrapped(node.value);
    return this.of(value?.kind === "function" || value?.kind === "class" ? value : node);
  }

  /** `export const { a, b } = make()` defines each of its names. */
  #unpack(node: Assign): void {
    const numbers = new Map<string, number>();
    this.#unpacked.set(node, numbers);
    for (const target of descendants(node.target, "name")) {
      const { name } = target;
      const isFirst = this.#source.variables.of(target)?.bindings[0]?.node === node;
      if (!isFirst || name.startsWith("$") || name === "_") continue;
      const parent = this.around(node);
      const flags = this.#flagsOf(node, name, parent);
      numbers.set(name, this.#add(target, target, { name, kind: "variable", parent, flags }, node));
    }
  }

  #assigned(node: Assign): number {
    const value = node.value && unwrapped(node.value);
    if (value?.kind === "function" || value?.kind === "class") return NONE;
    const place = this.#places.of(node, false);
    if (!place || place.name === "_") return NONE;
    const isExported =
      (node.value?.kind === "assign" && /^(module\.)?exports\b/.test(this.#source.textOf(node.value.target))) ||
      (node.declares && isExportsObject(node.value, this.#source));
    const flags =
      this.#flagsOf(node, place.name, place.parent) | (isExported || place.name === "default" ? Flag.Default : 0);
    if (node.parent?.kind === "assign" && place.name === "default") return NONE;
    return this.#add(node, node.target, { ...place, kind: "variable", flags });
  }

  #shared(node: Parameter): number {
    const name = simpleName(node.target) ?? "";
    return this.#add(node, node, { name, kind: "variable", parent: NONE, flags: Flag.Shared });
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
    const definition = this.list[number];
    const hasOtherMembers =
      this.#source.text[node.start] === "[" || node.items.some((item) => item.kind === "pair" && item.key === null);
    if (definition && hasOtherMembers) definition.flags |= Flag.Open;
    // Whatever a CommonJS module exports counts. Of other objects, only entries that may stand for a function do.
    const isExports = this.list[number]?.name === "default";
    for (const item of node.items) {
      if (item.kind !== "pair" || item.key === null) continue;
      const { kind } = unwrapped(item.value);
      if (kind === "name" || kind === "member" || (isExports && kind !== "function" && kind !== "class"))
        this.#add(item, item, { name: item.key, kind: "variable", parent: number, flags: Flag.Public });
    }
    return number;
  }

  #class(node: Class): number {
    const holder = this.#places.holderOf(node);
    const name = holder?.name ?? node.id?.name ?? "";
    const parent = holder?.parent ?? this.around(node);
    let flags = this.#flagsOf(holder?.declaration.kind === "assign" ? holder.declaration : node, name, parent);
    if (isOpenClass(node)) flags |= Flag.Open;
    if (node.flavor === "module") flags |= Flag.Mixin;
    if (node.flavor === "alias" && this.#traits.distinctAliases && !node.modifiers.includes("same"))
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
    // Where a bare word calls a method, a lambda under a key is data, and nothing calls it by that key.
    if (node.parent?.kind === "pair" && this.#traits.bareNamesAreCalls) return NONE;
    const holder = this.#places.holderOf(node);
    const registration = node.parent?.kind === "call" && !holder ? entryRegisteredBy(node.parent) : null;
    // `export default function f` goes by its own name.
    const id = !holder || holder.name === "default" ? node.id : null;
    const name = id?.name ?? holder?.name ?? registration?.replace(/^route /, "") ?? "";
    const isCallSignature = node.parent?.kind === "class" && !node.body;
    if (!name && !isCallSignature) return NONE;
    const parent = holder?.parent ?? this.around(node);
    const survey = surveyBody(node, name, this.#source);
    const declaration = holder?.declaration.kind === "assign" ? holder.declaration : node;
    const flags = this.#flagsOf(declaration, name, parent) | survey.flags | flagsOfFunction(node, holder);
    const at = id ?? holder?.at ?? { start: node.start, end: node.start };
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
    // A Java record's component is read by calling it.
    const flags =
      (node.modifiers.includes("private") ? Flag.Private : Flag.Public) |
      (this.#traits.callsSkipVariables ? Flag.Accessor : 0);
    if (owner && name) this.#add(node, node.target, { name, kind: "variable", parent: this.of(owner), flags });
  }

  #documented(owner: Class): void {
    for (const { name, type } of documentedBy(owner, this.#source))
      if (name && !this.#source.variables.in(owner, name))
        this.#add(type, type, { name, kind: "variable", parent: this.of(owner), flags: Flag.Public });
  }

  #accessors(field: Assign): void {
    const owner = field.parent;
    if (owner?.kind !== "class") return;
    for (const { name, givesField } of this.#traits.accessorsOf?.(field, owner) ?? []) {
      const isWritten = owner.members.some((one) => one.kind === "function" && one.id?.name === name);
      const parts = { name, kind: "variable", parent: this.of(owner), flags: Flag.Public | Flag.Accessor } as const;
      // A definition takes its type from its node. The class's node gives a variable none.
      if (!isWritten) this.#add(givesField ? field : owner, field.target, parts, field);
    }
  }

  #generated(node: Node): void {
    const symbols = generatedBy(node);
    const parent = symbols.length > 0 ? this.around(node) : NONE;
    const owner = this.list[parent];
    for (const { name, at } of symbols) {
      if (name === null) {
        if (owner) owner.flags |= Flag.Open;
      } else if (!this.#fields.has(`${parent} ${name}`)) {
        this.#fields.add(`${parent} ${name}`);
        this.#add(node, at, { name, kind: "variable", parent, flags: Flag.Public | Flag.Accessor });
      }
    }
  }
}
