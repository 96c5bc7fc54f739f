import type { Import, Name, Node } from "../nodes.ts";
import { simpleName, unwrapped } from "../shapes.ts";
import type { Source } from "../source.ts";
import type { Binding } from "../variables.ts";

const MAX_ALIAS_DEPTH = 3;
const MAX_SPELLINGS = 6;
const MAX_LENGTH = 300;

const known = new WeakMap<Node, readonly string[]>();

/**
 * The names that an expression goes by, for the language tables to match: as written, and with its first name
 * replaced by its import, its declared type or what it was assigned. A function that the file itself defines is
 * spelt `local:name`, so that it is never taken for the built-in of that name.
 */
export function spellingsOf(source: Source, node: Node): readonly string[] {
  let spellings = known.get(node);
  if (!spellings) {
    spellings = spell(source, node.kind === "call" ? node.callee : node, 0);
    known.set(node, spellings);
  }
  return spellings;
}

export function isSpelt(source: Source, node: Node, pattern: RegExp | readonly RegExp[] | undefined): boolean {
  if (!pattern) return false;
  const spellings = spellingsOf(source, node);
  if (pattern instanceof RegExp) return spellings.some((spelling) => pattern.test(spelling));
  return pattern.some((one) => spellings.some((spelling) => one.test(spelling)));
}

function spell(source: Source, expression: Node, depth: number): string[] {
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
    case "type":
      return [node.name];
    default:
      return [node.kind === "literal" || node.kind === "template" ? '""' : "?"];
  }
}

function spellName(source: Source, node: Name, depth: number): string[] {
  const bindings = source.variables.of(node)?.bindings ?? [];
  if (bindings.some(({ node: { kind } }) => kind === "function")) return [`local:${node.name}`];
  if (bindings.some(({ value }) => value?.kind === "function")) return [`local:${node.name}`];
  return [...new Set([node.name, ...aliases(source, node, depth)])].slice(0, MAX_SPELLINGS);
}

function aliases(source: Source, node: Node, depth: number): string[] {
  const variable = depth < MAX_ALIAS_DEPTH ? source.variables.of(node) : null;
  return (
    variable?.bindings.slice(0, 3).flatMap((binding) => aliasesOf(source, variable.name, binding, depth + 1)) ?? []
  );
}

function aliasesOf(source: Source, name: string, { node, value, path, type }: Binding, depth: number): string[] {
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
