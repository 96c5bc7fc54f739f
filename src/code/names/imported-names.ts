import type { Node } from "../syntax/nodes.ts";
import type { SyntaxTree } from "../syntax/tree.ts";
import { Binder, type Scopes } from "./scopes.ts";
import type { NameTable } from "./table.ts";

/** One scope for the whole file, which has whatever is declared anywhere in it. */
function flatScopesOf(tree: SyntaxTree): Scopes {
  const binder = new Binder(tree.text);
  const { file } = binder;
  for (const node of tree.all("import")) {
    file.isOpen ||= node.wildcard;
    for (const { alias } of node.names) {
      const start = node.start + Math.max(0, tree.textOf(node).lastIndexOf(alias));
      binder.declare({ start, end: start + alias.length }, file, alias);
    }
  }
  for (const node of [...tree.all("class"), ...tree.all("function")]) {
    if (node.id && !(node.kind === "class" && node.flavor === "impl")) binder.declare(node.id);
    for (const generic of node.generics) binder.declare(generic, file, generic.name);
  }
  const use = ({ start }: Node, name: string): void => {
    if (name !== "" && tree.text.startsWith(name, start)) binder.use({ start, end: start + name.length });
  };
  for (const node of tree.all("name"))
    if ((tree.variables.of(node)?.bindings[0]?.node.kind ?? "import") === "import") use(node, node.name);
  for (const node of tree.all("type")) use(node, node.name.split(".", 1).join());
  return binder;
}

/**
 * For a compiled language, where the compiler finds the rest at once: a name is missing only if its import is removed
 * while uses stay.
 */
export function importedNames(own: Pick<NameTable, "isBuiltIn" | "supplies">): NameTable {
  return {
    ...own,
    scopesOf: flatScopesOf,
    onlyRemoved: true,
    suspicionOf: ({ wasBound }, { isWhole }) => (wasBound && isWhole ? "strong" : "none"),
    outcomeOf: () => ({ text: "the build fails", isFatal: true }),
  };
}
