/** What a language's own types and functions offer, where no compiler checks their use. */

import type { Node } from "./nodes.ts";
import type { SyntaxTree } from "./tree.ts";

interface BuiltInType {
  name: string;
  made: RegExp;
  lacks: Readonly<Record<string, string>>;
}

export interface BuiltIns {
  /** Widely used members, with spaces between them. A slip of the keyboard is looked for among these. */
  members: string;
  /** Names that habit brings from other languages and that no common library has, each with the right one. */
  foreign?: Readonly<Record<string, string>>;
  /** The same for what is assigned, by its whole text. */
  strayTargets?: Readonly<Record<string, string>>;
  /** The same for what is taken from a standard module whose members are not listed. */
  strayMembers?: Readonly<Record<string, string>>;
  /** The same, for names that are wrong only on a value that is known to be `made` so. */
  types?: readonly BuiltInType[];
  /** All that a standard module or class offers, with spaces between the names. Constants in capitals are left out. */
  modules?: Readonly<Record<string, string>>;
  methodsIgnoreCase?: boolean;
  /** A method's name may end in `?` or `!`. */
  marksNames?: boolean;
  /** Methods that leave their receiver as it is and do nothing else. */
  pure?: RegExp;
  /** Methods that change a built-in collection and give nothing back. */
  inPlace?: RegExp;
  /** The operator that joins text, where `+` only adds numbers. */
  joiner?: string;
  /** Standard modules that are often taken for the function or class of the same name, and cannot be called. */
  uncallable?: RegExp;
  /** Standard values that look like functions and are none, as they are written. */
  plainValues?: RegExp;
  /** `text % values` fills places such as `%s`, and `text.format(…)` fills those in braces. */
  formatsByOperator?: boolean;
  /** A plain string that `opens` so and holds a `hole`, whose group is a name, was meant to be a template. */
  template?: { opens: RegExp; hole: RegExp; fix: string };
  /** A function that is declared again in one body replaces the first without a word. */
  redefines?: boolean;
  /** A method is handed its object as its first parameter. */
  passesSelf?: boolean;
  /** Functions that are always in scope, and whose names are also common for variables. */
  likeVariables?: RegExp;
  /** The same for types, which have members and operators of their own but are seldom put into a text. */
  typesLikeVariables?: RegExp;
  /** Naming a method gives the method, and does not call it. */
  methodsAreValues?: boolean;
  /** How the current object is spelt, where a static method has none. */
  absentInStatics?: string;
  /** Calls that run a plain function with no current object, unless they are handed one after it. */
  unbinds?: RegExp;
  /** A value in a route's path, which its handler gets by name. Global, with the name as its group. */
  routeHole?: RegExp;
  /** The end of a handler deletes the name of what it caught. */
  unbindsCaught?: boolean;
  /** The modifier of a variable that cannot be assigned again. */
  constant?: string;
}

/** The expression itself, or the only value that its variable ever gets. */
function onlyValueOf(node: Node, source: SyntaxTree): Node | null {
  if (node.kind !== "name") return node;
  const [first, second] = source.variables.of(node)?.bindings ?? [];
  return first?.node.kind === "assign" && first.path.length === 0 && !second ? first.value : null;
}

/** The built-in type that a value is sure to have. */
export function builtInTypeOf(node: Node, source: SyntaxTree, types: BuiltIns["types"]): BuiltInType | undefined {
  const value = onlyValueOf(node, source);
  const isMade = value && (value.kind !== "call" || value.callee.kind === "name");
  if (!isMade || !/^(literal|template|collection|call)$/.test(value.kind)) return undefined;
  const opening = source.text.slice(value.start, value.start + 12);
  return types?.find(({ made }) => made.test(opening));
}
