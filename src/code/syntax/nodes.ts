/**
 * The common tree. Each language lowers its grammar to these few kinds, so that a rule, the value tracer and the
 * graph are each written once.
 */

/** Offsets into the parsed text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

interface Base<Kind extends string> extends Span {
  kind: Kind;
  parent: Node | null;
}

/** An identifier. The current object is `this` and its base `super`, however the language spells those keywords. */
export interface Name extends Base<"name"> {
  name: string;
}

export interface Literal extends Base<"literal"> {
  type: "string" | "number" | "boolean" | "null" | "regex";
  /** Without quotes; escapes stay as written. Booleans are `true` and `false`. A Ruby symbol is a string. */
  value: string;
}

/** A string with values interpolated into it: string literals and expressions, in order. */
export interface Template extends Base<"template"> {
  parts: Node[];
}

/** `a.b`, `a->b`, `a?.b` and `A::b`. It ends with the name, so a call's line is that of its `end`. */
export interface Member extends Base<"member"> {
  object: Node;
  name: string;
}

export interface Index extends Base<"index"> {
  object: Node;
  index: Node | null;
}

/** Keyword arguments are pairs. Backticks call the name "`". A struct literal is a construction with pairs. */
export interface Call extends Base<"call"> {
  callee: Node;
  args: Node[];
  form: "call" | "new" | "tagged";
}

/** A keyword argument, an object's entry or a JSX attribute. `key` is null when it is computed. */
export interface Pair extends Base<"pair"> {
  key: string | null;
  value: Node;
}

/** An array, tuple, set, map or object, as a value or as a pattern. Maps and objects hold pairs. */
export interface Collection extends Base<"collection"> {
  items: Node[];
}

/** Operators are spelt one way: `&&`, `||`, `??`, `==`, `!=`, `in`, `not in`, and `+` for joining strings. */
export interface Binary extends Base<"binary"> {
  operator: string;
  left: Node;
  right: Node;
}

/** Also `!` for negation, `await`, `...` for any spread, `?`, `void`, `yield`, `defer`, `go` and `@` (PHP). */
export interface Unary extends Base<"unary"> {
  operator: string;
  operand: Node;
}

export interface Cast extends Base<"cast"> {
  value: Node;
  type: Type | null;
}

/**
 * A type as written, with `.` between the parts of its name and without pointer, reference or nullable marks.
 * Arrays and slices are `[]`, unions `|`, tuples `()` and maps `map`, each with arguments.
 */
export interface Type extends Base<"type"> {
  name: string;
  args: Type[];
}

/** Keywords such as `async`, `static`, `private`, `export` and `const`; and decorators, annotations or attributes. */
interface Modified {
  modifiers: string[];
  decorators: Node[];
}

/** An assignment, or the declaration of one variable, constant, field or property. */
export interface Assign extends Base<"assign">, Modified {
  /** A name, member or index, or a pattern made of collections, pairs and calls. */
  target: Node;
  value: Node | null;
  /** `=`, or a compound such as `+=`, which also stands for PHP's `.=`. */
  operator: string;
  declares: boolean;
  type: Type | null;
}

/** Its modifiers may hold `keyword-only`, and `field` when it also declares a field of the class. */
export interface Parameter extends Base<"parameter">, Modified {
  /** A name or a pattern. */
  target: Node;
  type: Type | null;
  fallback: Node | null;
  /** It may be left out, by a default or a mark. */
  optional: boolean;
  /** `positional` gathers the other arguments and `keyword` the other keywords. */
  gathers: "positional" | "keyword" | null;
}

/**
 * A function, method, constructor (modifier `constructor`), lambda or Ruby block. A `trailing` lambda follows its call's
 * brackets and fills the last parameter. One that is `given-receiver` is passed the object that the call is made on.
 */
export interface Func extends Base<"function">, Modified {
  id: Name | null;
  /** Go's receiver, Rust's `self`, and the object of a method that is declared outside its type. */
  receiver: Parameter | null;
  parameters: Parameter[];
  returns: Type | null;
  /** Generic parameters, each with its bounds as arguments. */
  generics: Type[];
  /** A block, or the expression that a lambda returns. Null for a signature alone. */
  body: Node | null;
}

/** Any named type. A Rust `impl` has the name of the type that it is for, and its trait as its base. */
export interface Class extends Base<"class">, Modified {
  id: Name | null;
  flavor: "class" | "interface" | "struct" | "enum" | "trait" | "impl" | "module" | "alias";
  /** What it extends, implements, embeds, mixes in or stands for, the superclass first. */
  bases: Type[];
  generics: Type[];
  members: Node[];
}

/** A package, namespace or Rust module. With no body it covers the rest of the file, or names another file. */
export interface Namespace extends Base<"namespace"> {
  name: string;
  body: Node[] | null;
  modifiers: string[];
}

export interface ImportedName {
  /** The name in the module; `*` for the module itself. */
  name: string;
  alias: string;
}

export interface Import extends Base<"import"> {
  /** A path as written, or a name with `.` between its parts. Null for `export { a as b }`. */
  module: string | null;
  names: ImportedName[];
  /** Every name of the module comes into scope. */
  wildcard: boolean;
  /** `export` passes the names on to importers; `type` loads nothing; also `static`, `global` and `relative`. */
  modifiers: string[];
}

export interface Block extends Base<"block"> {
  statements: Node[];
}

/** A statement or a conditional expression. `unless` is lowered with a negated condition. */
export interface If extends Base<"if"> {
  /** What runs before the condition, as in Go's `if x := f(); x`. */
  setup: Node | null;
  condition: Node;
  consequence: Node | null;
  alternative: Node | null;
}

/** Any loop or comprehension. A for-each has `variable` and `iterable`; other clauses go in `head`. */
export interface Loop extends Base<"loop"> {
  variable: Node | null;
  iterable: Node | null;
  head: Node[];
  body: Node | null;
}

export interface Switch extends Base<"switch"> {
  setup: Node | null;
  subject: Node | null;
  cases: Case[];
}

export interface Case extends Base<"case"> {
  /** Empty for the default. */
  tests: Node[];
  body: Node[];
}

/** Also `with`, `using` and try-with-resources, which have `resources`. An `else` clause ends the body. */
export interface Try extends Base<"try"> {
  resources: Node[];
  body: Node | null;
  handlers: Handler[];
  finalizer: Node | null;
}

export interface Handler extends Base<"handler"> {
  /** Empty when it catches everything. */
  types: Type[];
  variable: Node | null;
  filter: Node | null;
  body: Node[];
}

export interface Jump extends Base<"jump"> {
  how: "return" | "throw" | "break" | "continue";
  value: Node | null;
}

/** Whatever else the grammar has, under the grammar's own name for it. */
export interface Other extends Base<"other"> {
  type: string;
  children: Node[];
}

export type Node =
  | Name
  | Literal
  | Template
  | Member
  | Index
  | Call
  | Pair
  | Collection
  | Binary
  | Unary
  | Cast
  | Type
  | Assign
  | Parameter
  | Func
  | Class
  | Namespace
  | Import
  | Block
  | If
  | Loop
  | Switch
  | Case
  | Try
  | Handler
  | Jump
  | Other;

export type Kind = Node["kind"];
export type NodeOf<K extends Kind> = Extract<Node, { kind: K }>;
