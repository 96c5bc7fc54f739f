import type { DeclarationTraits } from "../../syntax/declarations.ts";
import type { Call, Import, Name, Node, Type } from "../../syntax/nodes.ts";
import { enclosing } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import type { Variable } from "../../syntax/variables.ts";
import type { Definitions } from "./definitions.ts";
import { NONE, Op } from "./facts.ts";
import type { TermTable } from "./term-table.ts";

const BUILTIN_TYPE = /^(\[\]|\(\)|\{\}|\||=>|\[\.\]|map|.*:|string|number|boolean|void|null|undefined|None|["'\d].*)$/;
const SAYS_NOTHING = /^(|any|unknown|object|Object|(\w+\.)?Any|var|dynamic|mixed|interface\{\}|_|const)$/;
const OWN_TYPE = /^(this|(\w+\.)?Self)$/;

/** What all who make one file's terms share. */
export interface TermContext {
  source: Source;
  traits: DeclarationTraits;
  table: TermTable;
  definitions: Definitions;
  importNumber(node: Import, alias: string): number;
}

export function saysNothing({ name }: Type): boolean {
  return SAYS_NOTHING.test(name);
}

/** False where a type is plainly no function. Any name may be that of an alias or of an interface for one. */
export function mayBeFunction({ name, args }: Type): boolean {
  if (name === "|" || name === "[]" || name === "{}" || name.endsWith(":")) return args.some(mayBeFunction);
  return name === "=>" || (/^[A-Z$]|\./.test(name) && !/^(String|Object|Class|List|Map|Type)$/.test(name));
}

function builtinName(name: string): string {
  if (/^(undefined|None|void)$/.test(name)) return "null";
  return /^["'\d]/.test(name) && !name.endsWith(":") ? "string" : name;
}

/** Turns written types, and names that stand for definitions, into terms. */
export class TypeTerms {
  readonly #context: TermContext;

  constructor(context: TermContext) {
    this.#context = context;
  }

  /** A value of a declared type. */
  instance(type: Type): number {
    const { table, definitions } = this.#context;
    if (saysNothing(type)) return table.unknown();
    if (OWN_TYPE.test(type.name)) return table.make(Op.This, definitions.around(type));
    const generic = this.#generic(type);
    if (generic !== null) return generic;
    if (type.name === "typeof") return type.args[0] ? this.typeName(type.args[0]) : table.unknown();
    const base = BUILTIN_TYPE.test(type.name)
      ? table.builtin(builtinName(type.name))
      : table.make(Op.Instance, this.typeName(type));
    return table.applied(
      base,
      type.args.map((argument) => this.instance(argument)),
    );
  }

  /** The type itself, as named. A leading dot starts from the global namespace. */
  typeName(type: Type): number {
    const { source, table } = this.#context;
    const [first = "", ...rest] = type.name.split(".");
    const name: Name = {
      kind: "name",
      name: first,
      start: type.start,
      end: type.start,
      parent: this.#placeOf(type).parent,
    };
    const variable = source.variables.of(name);
    const declaration = variable?.bindings.find(({ node }) => node.kind === "import" || node.kind === "class");
    const root = variable && declaration ? this.declared(name, variable, declaration.node) : null;
    return rest.reduce((term, part) => table.member(term, part), root ?? this.lookUp(name, first));
  }

  lookUp(node: Node, name: string): number {
    const { table, definitions } = this.#context;
    return table.make(Op.Name, definitions.around(node), table.name(name));
  }

  /** The term for a name that an import or a definition binds; null for a local variable. */
  declared(use: Name, variable: Variable, declaration: Node): number | null {
    const { table, definitions, importNumber } = this.#context;
    const name = table.name(use.name);
    if (declaration.kind === "import") return table.make(Op.Import, importNumber(declaration, use.name), name);
    if (declaration.kind === "parameter" && variable.scope.kind === "class") return this.lookUp(use, use.name);
    const number = definitions.numberOfBinding(declaration, use.name);
    if (number === NONE) return null;
    const isInFunction = enclosing(declaration, "function") !== null && declaration.parent?.kind !== "class";
    return isInFunction || variable.scope === declaration
      ? table.make(Op.Local, number, name)
      : this.lookUp(use, use.name);
  }

  /** A base is named from outside its class. Looking for it among the class's members would need the bases first. */
  #placeOf(type: Type): Node {
    let outermost = type;
    while (outermost.parent?.kind === "type") outermost = outermost.parent;
    const { parent } = outermost;
    const isBase = parent?.kind === "class" && parent.bases.includes(outermost);
    return isBase && !this.#context.traits.mixesInFromBody ? parent : type;
  }

  #generic(type: Type): number | null {
    const { table } = this.#context;
    for (let above = type.parent; above; above = above.parent) {
      if (above.kind !== "function" && above.kind !== "class") continue;
      const declared = above.generics.find(({ name }) => name === type.name);
      if (declared) return table.make(Op.Generic, this.#bound(declared, type), table.name(type.name));
    }
    return null;
  }

  #bound({ name, args: [bound] }: Type, use: Type): number {
    if (!bound || saysNothing(bound) || bound.name === name) return NONE;
    // Only outside the list of generic parameters, whose bounds may name each other.
    if (bound.name === "=>" && use.parent?.kind === "parameter") return this.instance(bound);
    return BUILTIN_TYPE.test(bound.name) ? NONE : this.#context.table.make(Op.Instance, this.typeName(bound));
  }
}

const MAX_LENGTH = 200;

/** The plain type arguments of `new Map<K, V>()`, which the common tree leaves out. */
export function typeArgumentsOf(call: Call, text: string): Type[] {
  const at = call.callee.end;
  if (text[at] !== "<") return [];
  const written = /^<[\w\s.,<>[\]?]*>(?=\s*[({])/.exec(text.slice(at, at + MAX_LENGTH))?.[0] ?? "";
  const outermost: Type[] = [];
  const open: Type[][] = [];
  for (const token of written.match(/[\w.]+|\[\]|[<>]/g) ?? []) {
    const list = open.at(-1) ?? outermost;
    const args = token === "[]" ? list.splice(-1) : [];
    if (token === "<") open.push(list.at(-1)?.args ?? outermost);
    else if (token === ">") open.pop();
    else list.push({ kind: "type", name: token, args, start: at, end: at, parent: call });
  }
  return outermost;
}
