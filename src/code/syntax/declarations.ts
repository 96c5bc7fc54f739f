import type { Assign, Class, Func } from "./nodes.ts";

type Declaration = Func | Class | Assign;

/** Where languages differ in what a declaration or a call means. */
export interface DeclarationTraits {
  /** `internal` reaches other files, but is no promise to users. `owner` is the type that it is a member of. */
  visibility(node: Declaration, name: string, owner: Class | null): "public" | "internal" | "private";
  /** The methods that an annotation makes for a field. */
  accessorsOf?(field: Assign, owner: Class): Array<{ name: string; givesField: boolean }>;
  /** Finds the fields that a doc comment types, as the groups `type` and `name`. Without a name it is the next field. */
  documentedFields?: RegExp;
  /** Callees, as they are written, by which a container gives an instance of the class that they are handed. */
  makesByClass?: RegExp;
  /** `List<T>` and `List` are two types. */
  typesDifferByArity?: boolean;
  /** `f()` never means a local variable `f`. */
  callsSkipVariables?: boolean;
  /** `f()` means a local variable `f` only if that holds a function. */
  callsPreferFunctions?: boolean;
  /** After a test of its type, a variable has that type without a cast, although `this` is implicit. */
  narrowsTypes?: boolean;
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
  /** `always`: a method without the mark overrides nothing. `never`: libraries name many a subclass's methods. */
  marksOverrides?: "always" | "never";
  onlyPublicOverrides?: boolean;
  staticsNeverOverride?: boolean;
  /** Any method may be there to satisfy an interface that it does not name. */
  implicitInterfaces?: boolean;
  /** A name's first letter decides who sees it. */
  capitalMeansPublic?: boolean;
  staticsAreConstants?: boolean;
  /** A decorator that takes arguments may be what supplies the function's parameters. */
  decoratorsFillParameters?: boolean;
  /** Mappers take the name of a table, a route or a job from a class that has a base. */
  subclassNamesAreData?: boolean;
  /** Frameworks find methods such as `getTotal` by their names. */
  accessorNamesAreData?: boolean;
}

export function hasModifier(node: Declaration, ...modifiers: string[]): boolean {
  return node.modifiers.some((one) => modifiers.includes(one));
}

export function isInterface(owner: Class | null): boolean {
  return owner?.flavor === "interface" || owner?.flavor === "trait";
}
