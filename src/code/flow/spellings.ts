import type { Import, Name, Node } from "../syntax/nodes.ts";
import { simpleName, unwrapped } from "../syntax/shapes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import type { Binding } from "../syntax/variables.ts";

const MAX_ALIAS_DEPTH = 3;
const MAX_SPELLINGS = 6;
const MAX_LENGTH = 300;

const known = new WeakMap<Node, readonly string[]>();

/**
 * The names that an expression goes by, for the language tables to match: as written, and with its first name
 * replaced by its import, its declared type or what it was assigned. A function or class that the file itself
 * defines is spelt `local:name`, so that it is never taken for the library's of that name.
 */
export function spellingsOf(source: SyntaxTree, node: Node): readonly string[] {
  return spell(source, node.kind === "call" ? node.callee : node, 0);
}

export function isSpelt(source: SyntaxTree, node: Node, pattern: RegExp | readonly RegExp[] | undefined): boolean {
  if (!pattern) return false;
  const spellings = spellingsOf(source, node);
  if (pattern instanceof RegExp) return spellings.some((spelling) => pattern.test(spelling));
  return pattern.some((one) => spellings.some((spelling) => one.test(spelling)));
}

/** One pattern for many, so that most expressions are turned away by a single test. */
export function anyOf(patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|") || "(?!)");
}

function spell(source: SyntaxTree, node: Node, depth: number): readonly string[] {
  if (depth > 0) return spellAfresh(source, node, depth);
  let spellings = known.get(node);
  if (!spellings) {
    spellings = spellAfresh(source, node, 0);
    known.set(node, spellings);
  }
  return spellings;
}

function spellAfresh(source: SyntaxTree, expression: Node, depth: number): readonly string[] {
  const node = unwrapped(expression);
  const extended = (inner: Node, suffix: string): string[] =>
    spell(source, inner, depth).map((spelling) => (spelling + suffix).slice(-MAX_LENGTH));
  switch (node.kind) {
    case "name":
      return spellName(source, node, depth);
    case "member":
      return [...extended(node.object, `.${node.name}`), ...aliases(source, node, depth)].slice(0, MAX_SPELLINGS);
    case "index":
      return extended(node.object, "[]");
    case "call": {
      const [first] = node.args;
      if (simpleName(node) === "require" && first?.kind === "literal") return [moduleName(first.value)];
      if (simpleName(node) === "promisify" && first) return spell(source, first, depth);
      // What `new T()` gives is a `T`, so its methods are spelt like those of a declared `T`.
      return node.form === "new"
        ? [...extended(node.callee, "()"), ...extended(node.callee, "")]
        : extended(node.callee, "()");
    }
    case "binary":
      // `options.client ?? new Client()` and `root / name` are of the kind of one of their sides.
      if (node.operator === "/") return spell(source, node.left, depth);
      return node.operator === "||" || node.operator === "??" ? spell(source, node.right, depth) : ["?"];
    case "other": {
      // `(0, eval)`.
      const last = node.type === "sequence_expression" ? node.children.at(-1) : undefined;
      return last ? spell(source, last, depth) : ["?"];
    }
    case "type":
      return [node.name];
    default:
      return [node.kind === "literal" || node.kind === "template" ? '""' : "?"];
  }
}

function spellName(source: SyntaxTree, node: Name, depth: number): string[] {
  const bindings = source.variables.of(node)?.bindings ?? [];
  const [first] = bindings;
  if (!first) return [node.name];
  if (first.value?.kind === "function" || first.value?.kind === "class") return [`local:${node.name}`];
  const others = aliases(source, node, depth);
  if (first.node.kind === "import" && isRenamed(first.node, node.name)) return others;
  return [...new Set([node.name, ...others])].slice(0, MAX_SPELLINGS);
}

/** After `from ast import literal_eval as eval`, the name says nothing. */
function isRenamed({ names }: Import, alias: string): boolean {
  return names.some((one) => one.alias === alias && one.name !== alias && one.name !== "*" && one.name !== "default");
}

function aliases(source: SyntaxTree, node: Node, depth: number): string[] {
  const variable = depth < MAX_ALIAS_DEPTH ? source.variables.of(node) : null;
  return (
    variable?.bindings.slice(0, 3).flatMap((binding) => aliasesOf(source, variable.name, binding, depth + 1)) ?? []
  );
}

function aliasesOf(source: SyntaxTree, name: string, { node, value, path, type }: Binding, depth: number): string[] {
  if (node.kind === "import") return importedAs(node, name);
  const steps = path.filter((step) => step !== 0 && step !== "*");
  if (node.kind === "loop" || node.kind === "class" || steps.some((step) => typeof step === "number")) return [];
  const suffix = steps.map((step) => `.${step}`).join("");
  const byValue = value ? spell(source, value, depth).filter((spelling) => spelling !== "?") : [];
  return [...(type ? [type.name] : []), ...byValue].map((spelling) => spelling + suffix);
}

function importedAs(node: Import, alias: string): string[] {
  const name = node.names.find((imported) => imported.alias === alias)?.name;
  if (node.module === null || name === undefined || node.modifiers.includes("root")) return [];
  const module = moduleName(node.module);
  if (name === "*" || name === "default") return [module];
  return [module === "" ? name : `${module}.${name}`];
}

function moduleName(specifier: string): string {
  return specifier.replace(/^(node|npm):/, "");
}
