import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Assign, Class, Func, Member, Name, Node, Pair, Span } from "../../syntax/nodes.ts";
import { enclosing } from "../../syntax/shapes.ts";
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

/** Tells what an assignment or an object's entry defines. */
export class Places {
  readonly #source: Source;
  readonly #traits: DeclarationTraits;
  readonly #definitions: DefinitionNumbers;

  constructor(source: Source, traits: DeclarationTraits, definitions: DefinitionNumbers) {
    this.#source = source;
    this.#traits = traits;
    this.#definitions = definitions;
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
    return target.kind === "name" && (localToo || !isLocal(node)) ? this.#ofName(node, target) : null;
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
    if (!this.#traits.assignsMembers || isLocal(node)) return null;
    const written = this.#source.textOf(object);
    if (written === "module" && name === "exports") return { name: "default", parent: NONE };
    if (written === "exports" || written === "module.exports") return { name, parent: NONE };
    const holder = variables.of(object.kind === "member" && object.name === "prototype" ? object.object : object);
    const parent = holder?.bindings[0] ? this.#definitions.numberOfBinding(holder.bindings[0].node, holder.name) : NONE;
    return parent === NONE ? null : { name, parent };
  }
}
