import type { Assign, Class, Func } from "../../syntax/nodes.ts";
import { Flag } from "./facts.ts";

type Declaration = Func | Class | Assign;

/** Where languages differ in what a declaration or a call means. */
export interface DeclarationTraits {
  /** `Flag.Public`, `Flag.Private` or 0. `owner` is the type that it is a member of. */
  visibility(node: Declaration, name: string, owner: Class | null): number;
  /** `f()` never means a local variable `f`. */
  callsSkipVariables?: boolean;
  /** A bare name that is no variable is a call. */
  bareNamesAreCalls?: boolean;
  /** One call as the only argument may stand for several. */
  spreadsResults?: boolean;
  /** Assigning to a member of a top-level name, or of `exports`, defines it. */
  assignsMembers?: boolean;
  /** A namespace without a body names a module in another file, and not this file's package. */
  declaresModules?: boolean;
  /** A lambda's parameters get their types from the function that it is passed to. */
  typesCallbacks?: boolean;
  /** Bases are named by statements in the body, so they may be types of the class's own. */
  mixesInFromBody?: boolean;
  /** What looks like a call in an attribute is only a word for the compiler. */
  inertAttributes?: boolean;
  /** `type A B` makes a new type, without the methods of `B`. */
  distinctAliases?: boolean;
  /** Results often have no known type, so the name of the variable that holds one is kept as a hint. */
  seldomTyped?: boolean;
  /** Keywords given to a method that declares none arrive as one hash, and required parameters may follow optional ones. */
  looseParameters?: boolean;
}

const has = (node: Declaration, ...modifiers: string[]): boolean =>
  node.modifiers.some((one) => modifiers.includes(one));
const inInterface = (owner: Class | null): boolean => owner?.flavor === "interface" || owner?.flavor === "trait";

const typescript: DeclarationTraits = {
  visibility: (node, _name, owner) =>
    has(node, "private") || (!owner && !has(node, "export")) ? Flag.Private : Flag.Public,
  assignsMembers: true,
  typesCallbacks: true,
};

const TRAITS: Readonly<Record<string, DeclarationTraits>> = {
  typescript,
  javascript: { ...typescript, seldomTyped: true },
  python: { visibility: (_node, name) => (name.startsWith("_") && !name.endsWith("__") ? 0 : Flag.Public) },
  go: {
    visibility: (_node, name) => (/^\p{Lu}/u.test(name) ? Flag.Public : 0),
    spreadsResults: true,
    distinctAliases: true,
  },
  java: {
    visibility(node, _name, owner) {
      if (has(node, "private")) return Flag.Private;
      return has(node, "public", "protected") || inInterface(owner) ? Flag.Public : 0;
    },
    callsSkipVariables: true,
    typesCallbacks: true,
  },
  csharp: {
    typesCallbacks: true,
    visibility(node, _name, owner) {
      if (has(node, "public", "protected") || inInterface(owner)) return Flag.Public;
      return has(node, "internal") || !owner ? 0 : Flag.Private;
    },
  },
  rust: {
    visibility: (node, _name, owner) => (has(node, "pub") || inInterface(owner) ? Flag.Public : 0),
    declaresModules: true,
    typesCallbacks: true,
    inertAttributes: true,
  },
  php: { visibility: (node) => (has(node, "private") ? Flag.Private : Flag.Public), seldomTyped: true },
  ruby: {
    visibility: (node) => (has(node, "private", "protected") ? 0 : Flag.Public),
    callsSkipVariables: true,
    bareNamesAreCalls: true,
    mixesInFromBody: true,
    looseParameters: true,
    seldomTyped: true,
  },
};

const USUAL: DeclarationTraits = { visibility: (node) => (has(node, "private") ? Flag.Private : Flag.Public) };

export function traitsOf(language: string): DeclarationTraits {
  return TRAITS[language] ?? USUAL;
}
