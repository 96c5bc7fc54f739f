import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Assign, Class, Func, Member, Name, Node, Pair, Parameter, Span } from "../../syntax/nodes.ts";
import { enclosing, simpleName, statementsOf } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { NONE } from "./facts.ts";

/** A name, and the definition that it is part of. */
export interface NamePlace {
  name: string;
  parent: number;
}

export interface ValueHolder extends NamePlace {
  at: Span;
  declaration: Assign | Pair;
}

/** The numbers of the definitions found so far. */
interface DefinitionNumbers {
  of(node: Node): number;
  around(node: Node): number;
  numberOfBinding(node: Node, name: string): number;
}

export function isLocal(node: Assign): boolean {
  return node.parent?.kind !== "class" && enclosing(node, "function") !== null;
}

/** The `User` of `module.exports = function (User) { User.exists = … }`, if functions are hung on it. */
function sharedParameterOf(source: Source): Parameter | null {
  const exported = statementsOf(source.root).find(
    (node) => node.kind === "assign" && (isExportsObject(node.target, source) || simpleName(node.target) === "default"),
  );
  const func = exported?.kind === "assign" && exported.value?.kind === "function" ? exported.value : null;
  const [parameter] = func?.parameters ?? [];
  if (!func || parameter?.target.kind !== "name") return null;
  const prefix = `${parameter.target.name}.`;
  const addsToIt = (node: Node): boolean =>
    node.kind === "assign" &&
    (node.value?.kind === "function" || node.value?.kind === "name") &&
    source.text.startsWith(prefix, node.start);
  return statementsOf(func.body).some(addsToIt) ? parameter : null;
}

export function isExportsObject(node: Node | null, source: Source): boolean {
  return node !== null && simpleName(node) === "exports" && /^(module\.)?exports$/.test(source.textOf(node));
}

/** Tells what an assignment or an object's entry defines. */
export class Places {
  readonly sharedParameter: Parameter | null;
  readonly #source: Source;
  readonly #traits: DeclarationTraits;
  readonly #definitions: DefinitionNumbers;
  /** The assignments that hang an object literal on another object, by the text of their target. */
  #nested: Map<string, Assign> | undefined;

  constructor(source: Source, traits: DeclarationTraits, definitions: DefinitionNumbers) {
    this.#source = source;
    this.#traits = traits;
    this.#definitions = definitions;
    this.sharedParameter = traits.assignsMembers ? sharedParameterOf(source) : null;
  }

  /** A function or class takes the name and the place of the variable or the entry that holds it. */
  holderOf(node: Func | Class): ValueHolder | null {
    let value: Node = node;
    while (value.parent?.kind === "cast") value = value.parent;
    const holder = value.parent;
    if (holder?.kind === "pair" && holder.key !== null && holder.parent?.kind === "collection") {
      const at = { start: holder.start, end: holder.start };
      return { name: holder.key, at, parent: this.#definitions.of(holder.parent), declaration: holder };
    }
    if (holder?.kind !== "assign" || holder.value !== value) return null;
    const place = this.of(holder, true);
    return place && { ...place, at: holder.target, declaration: holder };
  }

  /** Null for an assignment that only changes something, and unless `localToo` for a local variable. */
  of(node: Assign, localToo: boolean): NamePlace | null {
    const { target } = node;
    if (target.kind === "member") return this.#ofMember(node, target);
    const counts = localToo || !isLocal(node) || (node.value?.kind === "collection" && this.#isInExtender(node));
    return target.kind === "name" && counts ? this.#ofName(node, target) : null;
  }

  /** The function that is handed a shared object runs once, as the top level does. */
  #isInExtender(node: Assign): boolean {
    return this.sharedParameter !== null && enclosing(node, "function") === this.sharedParameter.parent;
  }

  #ofName(node: Assign, target: Name): NamePlace | null {
    const { variables, language } = this.#source;
    const isImplicit = language.scoping.variables === "function";
    const isFirst = node.declares || (isImplicit && variables.of(target)?.bindings[0]?.node === node);
    const isScriptVariable = isImplicit && target.name.startsWith("$");
    return isFirst && !isScriptVariable ? { name: target.name, parent: this.#definitions.around(node) } : null;
  }

  #ofMember(node: Assign, target: Member): NamePlace | null {
    const { variables } = this.#source;
    const { object, name } = target;
    const owner = variables.isSelf(object) ? enclosing(node, "class") : null;
    if (owner)
      return variables.of(target)?.bindings[0]?.node === node ? { name, parent: this.#definitions.of(owner) } : null;
    if (!this.#traits.assignsMembers || (isLocal(node) && !this.#isInExtender(node))) return null;
    const written = this.#source.textOf(object);
    if (written === "module" && name === "exports") return { name: "default", parent: NONE };
    if (written === "exports" || written === "module.exports") return { name, parent: NONE };
    const parent = this.#objectAt(object.kind === "member" && object.name === "prototype" ? object.object : object);
    return parent === NONE ? null : { name, parent };
  }

  /** The definition behind `User`, or behind `User.bans` after `User.bans = {}`. */
  #objectAt(node: Node): number {
    const source = this.#source;
    const holder = source.variables.of(node);
    if (holder?.bindings[0]) return this.#definitions.numberOfBinding(holder.bindings[0].node, holder.name);
    if (node.kind !== "member") return NONE;
    this.#nested ??= new Map(
      source
        .all("assign")
        .filter(({ target, value }) => target.kind === "member" && value?.kind === "collection")
        .map((assign) => [source.textOf(assign.target), assign]),
    );
    const assign = this.#nested.get(source.textOf(node));
    return assign ? this.#definitions.of(assign) : NONE;
  }
}
