import { Flag, NONE, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { NameResolver } from "../modules/system.ts";
import { type Instance, type Meaning, MISSING, named, PERHAPS_MISSING, UNKNOWN, type Want } from "./meaning.ts";
import type { Types } from "./types.ts";

const MAX_ANCESTORS = 40;
/** Base types from outside that bring no methods of their own worth calling. */
const EMPTY_BASE = /^(object|Object|Generic|Protocol|ABC|Serializable|Cloneable)$/;
const ANY_TYPE = /^(object|T|T[A-Z][a-z]\w*)$/;
const SEQUENCE = /^I(Enumerable|Queryable|(ReadOnly)?(List|Collection))$/;
const RICH_TRAIT = /^(\w*Iterator|(Buf|Async)?(Read|Write)|Seek|Future|Stream)$/;
const CALL_METHODS = ["", "Invoke", "__call__", "__invoke"];

interface Lineage {
  /** The type first, then what it inherits from, nearest first. */
  types: Instance[];
  /** The bases that the repository does not define. */
  outside: Meaning[];
  /** A base is outside the repository, or members may be made at run time. */
  isOpen: boolean;
}

/** Finds the members of types: declared in them, attached to them elsewhere, inherited or embedded. */
export class Members {
  readonly #resolver: NameResolver;
  readonly #types: Types;
  #lineages = new Map<CodeSymbol, Lineage>();
  #parts = new Map<CodeSymbol, readonly CodeSymbol[]>();

  constructor(resolver: NameResolver, types: Types) {
    this.#types = types;
    this.#resolver = resolver;
  }

  forget(): void {
    this.#lineages = new Map();
    this.#parts = new Map();
  }

  /** The type that a method belongs to, or that an `impl` block is for. */
  ownerOf(symbol: CodeSymbol): CodeSymbol | null {
    const holder = symbol.definition.attachedTo === undefined || symbol.has(Flag.Extension) ? symbol.parent : symbol;
    const attachedTo = holder?.definition.attachedTo;
    if (!holder || attachedTo === undefined) return holder;
    const type = this.#types.instanceOf(this.#resolver.meaning(holder.file, attachedTo, "type"));
    return type.is === "instance" ? type.type : null;
  }

  thisIn(scope: CodeSymbol | null): Meaning {
    for (let above = scope; above; above = above.parent) {
      const hasReceiver =
        above.definition.attachedTo !== undefined && this.#resolver.systemOf(above.file).receiverIsThis;
      if (above.kind === "impl" || hasReceiver)
        return this.#types.instanceOf(this.#resolver.meaning(above.file, above.definition.attachedTo ?? NONE, "type"));
      // In JavaScript an object literal, or a function with a prototype, is the `this` of its methods.
      const holder =
        above.kind === "method" && !above.parent?.isType && above.parent?.kind !== "impl" ? above.parent : null;
      const type = above.isType ? above : holder;
      if (type) return { is: "instance", type, args: [] };
      if (
        above.kind === "function" &&
        above.file.facts.definitions.some((one) => one.parent === above.number && one.kind === "method")
      ) {
        return { is: "instance", type: above, args: [] };
      }
    }
    return UNKNOWN;
  }

  superIn(scope: CodeSymbol | null): Meaning {
    const self = this.thisIn(scope);
    const bases = self.is === "instance" ? this.#basesOf(self) : [];
    return bases.length > 1 && scope && this.#resolver.systemOf(scope.file).inheritance === "multiple"
      ? { is: "either", options: bases }
      : (bases[0] ?? UNKNOWN);
  }

  /** What a Go type such as `type Chain []Handler` is made of. */
  underlying({ type }: Instance): Meaning {
    const inner = this.#resolver.meaning(type.file, type.definition.bases?.[0] ?? NONE, "value");
    return inner.is === "instance" && inner.type.kind === "alias" ? UNKNOWN : inner;
  }

  of(object: Meaning, name: string, want: Want, throughType = false): Meaning {
    if (object.is !== "instance") return object.is === "foreign" ? object : UNKNOWN;
    const { types, isOpen } = this.lineage(object);
    const { overloads, callsSkipFields, inheritance } = this.#resolver.systemOf(object.type.file);
    // Through its type, a Rust variant is called like a function.
    const skipsFields = want === "call" && callsSkipFields && (overloads || !throughType);
    const mayBeMeant = (one: CodeSymbol): boolean => !skipsFields || one.kind !== "variable" || one.has(Flag.Accessor);
    // A class and its instances may each have a member of this name.
    const isOfThatSide = (one: CodeSymbol): boolean => one.has(Flag.Static) === throughType;
    const search = (fits: (one: CodeSymbol) => boolean): Meaning | null =>
      this.#inherited(object, name, want, (one) => mayBeMeant(one) && fits(one));
    const member = (overloads ? null : search(isOfThatSide)) ?? search(() => true);
    const embedded = inheritance === "embedding" ? types.slice(1).find(({ type }) => type.name === name) : undefined;
    return member ?? embedded ?? (isOpen ? PERHAPS_MISSING : MISSING);
  }

  /** The nearest members that fit, and for a call the overloads that farther types add. */
  #inherited(object: Instance, name: string, want: Want, fits: (one: CodeSymbol) => boolean): Meaning | null {
    const gathers = want === "call" && this.#resolver.systemOf(object.type.file).overloads;
    const found: CodeSymbol[] = [];
    let from: Instance | undefined;
    for (const ancestor of this.lineage(object).types) {
      const own = this.declared(ancestor.type, name).filter(fits);
      if (own.length === 0) continue;
      from ??= ancestor.type === object.type ? object : { ...ancestor, self: object };
      found.push(...own.filter((one) => !found.some((nearer) => overrides(nearer, one))));
      if (!gathers) break;
    }
    const member = named(found, want);
    return member && { ...member, from };
  }

  /** What runs when a value is called: its call signatures, a delegate, or the one method that an interface asks for. */
  signaturesOf(object: Instance): Meaning | null {
    const isFunctional = object.type.kind === "interface" && this.#resolver.systemOf(object.type.file).overloads;
    for (const from of this.lineage(object).types) {
      const { file } = from.type;
      const symbols = isFunctional
        ? file.symbols().filter((one) => one.parent === from.type && one.has(Flag.Bodiless))
        : CALL_METHODS.flatMap((name) => file.childrenNamed(from.type, name)).filter((one) => one.isCallable);
      if (symbols.length > 0) return isFunctional && symbols.length > 1 ? null : { is: "named", symbols, from };
    }
    return null;
  }

  /** The members of that name that the type itself has, wherever they are written. */
  declared(type: CodeSymbol, name: string): CodeSymbol[] {
    const system = this.#resolver.systemOf(type.file);
    const own = this.#partsOf(type).flatMap((part) => part.file.childrenNamed(part, name));
    const scope = system.attachmentScope(type);
    if (!scope) return own.filter((one) => type.kind !== "function" || one.kind === "method");
    const candidates = this.#resolver.side.definitions(name, type.file.family, scope);
    const isAttached = (one: CodeSymbol): boolean =>
      (one.parent?.kind === "impl" || one.definition.attachedTo !== undefined) &&
      one.kind !== "impl" &&
      one.kind !== "constructor";
    const attached = candidates.filter(
      (one) => isAttached(one) && this.#mayAttachTo(one, type) && this.ownerOf(one) === type,
    );
    // A type's own method is preferred to that of a trait.
    const inherent = attached.filter((one) => !one.parent?.definition.bases);
    return [...own, ...(inherent.length > 0 ? inherent : attached)];
  }

  /** Spares resolving, and so loading, what is attached to a type of another name. */
  #mayAttachTo(symbol: CodeSymbol, type: CodeSymbol): boolean {
    return (
      symbol.file.nameOfTerm(symbol.definition.attachedTo ?? symbol.parent?.definition.attachedTo ?? NONE) === type.name
    );
  }

  constructorsOf(type: CodeSymbol): CodeSymbol[] {
    // Lombok may add overloads that do not show.
    if (type.has(Flag.Open) && this.#resolver.systemOf(type.file).overloads) return [];
    for (const ancestor of this.lineage({ is: "instance", type, args: [] }).types) {
      const parts = this.#partsOf(ancestor.type);
      const own = parts.flatMap((part) =>
        part.file.symbols().filter((one) => one.kind === "constructor" && one.parent === part),
      );
      if (own.length > 0 || this.#resolver.systemOf(type.file).overloads) return own;
    }
    return [];
  }

  /** An extension method for the value's type. */
  extension(value: Meaning, name: string, from: GraphFile): Meaning | null {
    const system = this.#resolver.systemOf(from);
    if (system.extensionOf) return system.extensionOf(value, name, "call", from);
    const scope = system.extensionScope();
    if (!scope || (value.is !== "instance" && value.is !== "foreign")) return null;
    const names = value.is === "instance" ? this.lineage(value).types.map(({ type }) => type.name) : [value.name];
    const all = this.#resolver.side.definitions(name, from.family, scope).filter((one) => one.has(Flag.Extension));
    const extendsIt = ({ file, definition }: CodeSymbol): boolean => {
      const extended = file.nameOfTerm(definition.attachedTo ?? NONE);
      return names.includes(extended) || ANY_TYPE.test(extended) || (SEQUENCE.test(extended) && value.args.length > 0);
    };
    return named(all.filter(extendsIt), "call");
  }

  lineage(object: Instance): Lineage {
    const known = object.args.length === 0 ? this.#lineages.get(object.type) : undefined;
    if (known) return known;
    const lineage: Lineage = { types: [object], outside: [], isOpen: false };
    if (object.args.length === 0) this.#lineages.set(object.type, lineage);
    for (const ancestor of lineage.types) {
      const { type } = ancestor;
      if (type.has(Flag.Open) || type.file.facts.damaged || !type.isType) lineage.isOpen = true;
      for (const base of lineage.types.length < MAX_ANCESTORS ? this.#basesOf(ancestor) : []) {
        if (base.is !== "instance") lineage.outside.push(base);
        else if (!lineage.types.some((one) => one.type === base.type)) lineage.types.push(base);
      }
    }
    lineage.isOpen ||= lineage.outside.some((base) => base.is !== "foreign" || !EMPTY_BASE.test(base.name));
    return lineage;
  }

  #basesOf(object: Instance): Meaning[] {
    const { type } = object;
    const system = this.#resolver.systemOf(type.file);
    const within = object.args.length > 0 ? object : undefined;
    const parts = [...this.#partsOf(type), ...this.#implsOf(type)];
    const bases = parts.flatMap(({ file, definition }) =>
      (definition.bases ?? []).map((base) =>
        system.overloads && this.#leadsToField(file, base)
          ? UNKNOWN
          : this.#resolver.meaning(file, base, "value", within),
      ),
    );
    const targets = parts.flatMap((part) => (part.kind === "impl" ? part.file.childrenNamed(part, "Target") : []));
    // Rust's `Deref` lends a type the methods of its target.
    const lent = targets.map((target) => this.#types.instanceOf({ is: "named", symbols: [target] }));
    // Of the bases from outside that a type is given apart from its declaration, few lend it methods.
    const lendsAll = !system.attachmentScope(type) || (parts.length === 1 && !type.has(Flag.Distinct));
    const own = bases
      .flatMap((base) => (base.is === "either" ? base.options : [base]))
      .filter((base) => lendsAll || base.is === "instance" || (base.is === "foreign" && RICH_TRAIT.test(base.name)));
    return [...own, ...lent];
  }

  /** The namespace of a base such as `Audio.Audio` was taken for the class, which has a field of that name. */
  #leadsToField(file: GraphFile, base: number): boolean {
    const [op, name] = file.term(base);
    const meaning = op === Op.Instance ? this.#resolver.meaning(file, name, "type") : UNKNOWN;
    return meaning.is === "named" && meaning.symbols[0]?.kind === "variable";
  }

  #partsOf(type: CodeSymbol): readonly CodeSymbol[] {
    const parts = this.#parts.get(type) ?? this.#resolver.systemOf(type.file).partsOf(type);
    this.#parts.set(type, parts);
    return parts;
  }

  #implsOf(type: CodeSymbol): CodeSymbol[] {
    const scope = this.#resolver.systemOf(type.file).implScope?.();
    const all = scope ? this.#resolver.side.definitions(type.name, type.file.family, scope) : [];
    return all.filter((one) => one.kind === "impl" && this.ownerOf(one) === type);
  }
}

function overrides(nearer: CodeSymbol, farther: CodeSymbol): boolean {
  const [a, b] = [nearer.definition, farther.definition];
  return a.parent !== b.parent || nearer.file !== farther.file
    ? a.parameters?.length === b.parameters?.length && (nearer.has(Flag.Overrides) || a.signature === b.signature)
    : false;
}
