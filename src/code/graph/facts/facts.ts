/**
 * What the graph knows about one file. Facts depend only on the file's bytes and its grammar, and hold names but no
 * source text. They are mostly flat arrays of numbers, so that those of a large repository fit in an isolate.
 */

/** Raise it whenever the same bytes would give other facts: cached ones are then misses. */
export const FACTS_VERSION = 13;

/** No term, definition or name. */
export const NONE = -1;

/**
 * A term says how to work out what an expression means, with the file's local variables already substituted. Each is
 * three numbers: one of these operations and its two operands.
 */
export const Op = {
  /** Nothing is known; the name, if any, is what the code calls the value. (-, name) */
  Unknown: 0,
  /** A name to look up, starting in a definition. (definition, name) */
  Name: 1,
  /** A definition inside a function. (definition, name) */
  Local: 2,
  /** (import, name) */
  Import: 3,
  /** The current object inside a definition. (definition, -) */
  This: 4,
  Super: 5,
  /** (term, name) */
  Member: 6,
  /** What a call gives. (term, number of arguments) */
  Result: 7,
  /** A value of a type. (term, -) */
  Instance: 8,
  /** A type with one more argument. (term, term) */
  Apply: 9,
  /** A type that the language itself has. (-, name) */
  Builtin: 10,
  /** A generic parameter. (its bound, name) */
  Generic: 11,
  /** What indexing or iterating gives. (term, position in a tuple) */
  Element: 12,
  /** What a promise or a result holds. (term, -) */
  Unwrap: 13,
  /** (term, term) */
  Either: 14,
  /** The declared type of a parameter of something callable. (term, see `packPosition`) */
  Parameter: 15,
  /** A value that may turn out unknown, with what the code calls it. (term, name) */
  Held: 16,
} as const;
export type Op = (typeof Op)[keyof typeof Op];
export const TERM_SIZE = 3;

/** The member that `super(…)`, `this(…)`, `new self` and the like call, since they spell no type's name. */
export const CONSTRUCTOR = "(new)";

/** Stands among a call's keywords for a lambda after its brackets, which fills the last parameter. */
export const TRAILING_LAMBDA = "{}";

const POSITIONS = 32;

/** A parameter's position, with the number of arguments that chooses among overloads (`NONE` for any). */
export function packPosition(position: number, count: number): number {
  return (count + 1) * POSITIONS + Math.min(position, POSITIONS - 1);
}

export function unpackPosition(packed: number): [position: number, count: number] {
  return [packed % POSITIONS, Math.floor(packed / POSITIONS) - 1];
}

/** A reference is five numbers: its term, its line, the definition that holds it, its use, and its keywords' names. */
export const REFERENCE_SIZE = 5;
/** A use of zero or more is a call with that many positional arguments. */
export const Use = { CallWithSpread: -1, Value: -2, Type: -3, Import: -4 } as const;

export const Flag = {
  /** Visible outside its package. With neither this nor `Private`, it is visible inside it. */
  Public: 1,
  /** Visible only in its file or its type. */
  Private: 2,
  Static: 4,
  /** Marked as a test, or inside something that is. */
  Test: 8,
  /** It has a decorator or annotation through which a framework may call it or change its signature. */
  Decorated: 16,
  /** It says that it overrides, or calls the method that it replaces. */
  Overrides: 32,
  /** It is read like a field. */
  Accessor: 64,
  /** A signature, or a module whose code is in another file. */
  Bodiless: 128,
  Default: 256,
  Deprecated: 512,
  /** It may have members, or take arguments, that its code does not spell out. */
  Open: 1024,
  /** An extension method or property. */
  Extension: 2048,
  /** It has a branch, a loop or a handler. */
  Branches: 4096,
  /** An alias that is a new type, without the methods of what it stands for. */
  Distinct: 8192,
  /** A C# type that is declared in parts. */
  Partial: 16384,
  /** A struct's constructor, which can always be made without arguments as well, or a method that may be left out. */
  Optional: 32768,
  /** A function that is used where it stands, whatever its name, as in `return function handle() {}`. */
  Value: 65536,
  /** Another file's object, which is handed to this one to add to: `module.exports = function (User) {…}`. */
  Shared: 131072,
  Async: 262144,
  /** A method that subtypes must supply, or a class that may leave such methods to its own subtypes. */
  Abstract: 524288,
  /** A class whose decorators give it no more than a constructor and operators. */
  Record: 1048576,
  /** Its methods run on whatever includes it. */
  Mixin: 2097152,
  /** It says that it overrides, so the compiler requires that it does. */
  MarkedOverride: 4194304,
} as const;

export type DefinitionKind =
  | "function"
  | "method"
  | "constructor"
  | "class"
  | "interface"
  | "alias"
  | "impl"
  | "namespace"
  | "variable"
  /** A function without a name that is registered for a route or a command. */
  | "handler";

export interface Definition {
  name: string;
  kind: DefinitionKind;
  parent: number;
  /** The line of its name. */
  line: number;
  first: number;
  last: number;
  flags: number;
  /** A term for its value, or for what it returns. */
  type: number;
  bases?: number[];
  generics?: string[];
  /** A term for the type that it adds to, where it is declared apart from it. */
  attachedTo?: number;
  /** Each as `name`, `name?` (optional), `:name` (keyword only), `*` or `**`; the receiver left out. */
  parameters?: string[];
  /** Terms for its parameters' types, which give a callback's own parameters theirs. Left out if none could. */
  takes?: number[];
  /** A hash of its parameters' and result's declared types. */
  signature?: number;
  /** A hash of its body that ignores layout and local names, and the body's size in nodes. */
  shape?: [hash: number, size: number];
  /** How the outside world reaches it, such as `route GET /orders`. */
  entry?: string;
  /** The imports that an object is handed to, as in `require("./bans")(User)`. */
  lentTo?: number[];
  /** What every result of a function is: an object with these keys, so many values, another call's result, or none. */
  gives?: string[] | number | "forwarded" | "nothing";
}

export interface ImportFact {
  module: string | null;
  /** `*` for the module itself; null for a wildcard, or when nothing is bound. */
  name: string | null;
  alias: string | null;
  wildcard: boolean;
  /** Those of the import itself, and `deferred` if it does not run when the file loads. */
  modifiers: string[];
  line: number;
  scope: number;
}

export interface EventFact {
  name: string;
  role: "emits" | "subscribes";
  line: number;
  owner: number;
}

/** A function that is named where a route or a command is registered. */
export interface RouteFact {
  entry: string;
  /** The offset of its reference. */
  reference: number;
}

export interface FileFacts {
  /** The package or namespace that the file declares for itself. */
  package: string;
  names: string[];
  terms: number[];
  definitions: Definition[];
  imports: ImportFact[];
  references: number[];
  routes: RouteFact[];
  events: EventFact[];
  /** The file has syntax errors or could not be parsed, so facts may be missing. */
  damaged: boolean;
}

export function noFacts(): FileFacts {
  return {
    package: "",
    names: [],
    terms: [],
    definitions: [],
    imports: [],
    references: [],
    routes: [],
    events: [],
    damaged: true,
  };
}
