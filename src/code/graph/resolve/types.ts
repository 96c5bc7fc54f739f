import { Flag, Op } from "../facts/facts.ts";
import type { CodeSymbol, GraphFile } from "../file.ts";
import type { NameResolver } from "../modules/system.ts";
import { elementOf, throughWrapper } from "./containers.ts";
import { either, type Foreign, foreign, type Instance, type Meaning, UNKNOWN } from "./meaning.ts";

const MAX_HOPS = 6;

function isPlainAlias(type: CodeSymbol): boolean {
  return type.kind === "alias" && type.definition.bases !== undefined && !type.has(Flag.Distinct);
}

/** Gives values to types: through aliases, with generic arguments, and as containers. */
export class Types {
  readonly #resolver: NameResolver;
  /** An alias may be defined by itself. */
  readonly #expanding = new Set<CodeSymbol>();

  constructor(resolver: NameResolver) {
    this.#resolver = resolver;
  }

  instanceOf(meaning: Meaning, args: readonly Meaning[] = [], hops = 0): Meaning {
    // A qualified name that the repository does not declare, such as `java.util.List`.
    if (meaning.is === "module") return foreign(meaning.module.key.split(".").at(-1) ?? "", args);
    if (meaning.is !== "named") return meaning.is === "foreign" || meaning.is === "instance" ? meaning : UNKNOWN;
    // In C#, types of one name differ by their number of generic parameters.
    const { symbols } = meaning;
    const type = symbols.find(({ definition }) => (definition.generics?.length ?? 0) === args.length) ?? symbols[0];
    if (!type || hops > MAX_HOPS) return UNKNOWN;
    if (type.kind === "variable") return this.instanceOf(this.#resolver.typeOf(type, meaning.from), args, hops + 1);
    const instance: Instance = { is: "instance", type, args };
    return isPlainAlias(type) ? this.#expanded(instance) : instance;
  }

  /** A type with its arguments. */
  applied(file: GraphFile, term: number, within: Instance | undefined): Meaning {
    const resolver = this.#resolver;
    const args: Meaning[] = [];
    let base = term;
    for (let [op, a, b] = file.term(base); op === Op.Apply; [op, a, b] = file.term(base)) {
      args.unshift(resolver.valueOf(resolver.meaning(file, b, "value", within)));
      base = a;
    }
    const [op, inner] = file.term(base);
    const name = op === Op.Instance ? resolver.meaning(file, inner, "type") : UNKNOWN;
    if (name.is === "named") return this.instanceOf(name, args);
    const type = resolver.meaning(file, base, "value", within);
    if (type.is !== "foreign") return type;
    if (type.name === "[.]") return this.#indexed(args, file);
    return resolver.systemOf(file).unions.test(type.name) ? either(args) : foreign(type.name, args);
  }

  /** The library's container that a value is, or that its type extends. */
  containerOf(value: Meaning): Foreign | undefined {
    const inner = throughWrapper(value);
    if (inner.is === "either")
      return inner.options.map((option) => this.containerOf(option)).find((one) => one?.args.length);
    if (inner.is !== "instance") return inner.is === "foreign" ? inner : undefined;
    const { members } = this.#resolver;
    const bases = inner.type.kind === "alias" ? [members.underlying(inner)] : members.lineage(inner).outside;
    return bases.filter((base) => base.is === "foreign").find(({ args }) => args.length > 0);
  }

  elementOf(value: Meaning, position: number | null): Meaning {
    if (value.is === "either") return either(value.options.map((option) => this.elementOf(option, position)));
    const container = this.containerOf(value);
    return container ? elementOf(container, position) : UNKNOWN;
  }

  /** TypeScript's `T["key"]` and `T[number]`. */
  #indexed([object = UNKNOWN, entry]: readonly Meaning[], file: GraphFile): Meaning {
    const key = entry?.is === "foreign" ? entry.name.slice(0, -1) : "";
    return key === ""
      ? this.elementOf(object, null)
      : this.#resolver.valueOf(this.#resolver.member(object, key, "value", file));
  }

  #expanded(alias: Instance): Meaning {
    const { type, args } = alias;
    const [target] = type.definition.bases ?? [];
    if (target === undefined || this.#expanding.has(type)) return UNKNOWN;
    this.#expanding.add(type);
    try {
      return this.#resolver.meaning(type.file, target, "value", args.length > 0 ? alias : undefined);
    } finally {
      this.#expanding.delete(type);
    }
  }
}
