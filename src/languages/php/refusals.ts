import { type Refusals, repeatedAmong } from "../../code/syntax/refusals.ts";

export const refusals: Refusals = {
  declaration_list: (body, tree) =>
    repeatedAmong(
      body.ofType("method_declaration").map((method) => method.get("name")),
      tree,
      "declared",
    ),
  formal_parameters: ({ children }, tree) =>
    repeatedAmong(
      children.map((one) => one.get("name")),
      tree,
      "declared",
    ),
  program(file, tree) {
    // Each namespace has imports of its own, and functions and constants have names of their own.
    if (file.ofType("namespace_definition").length > 1) return undefined;
    const imports = file
      .ofType("namespace_use_declaration")
      .filter((one) => !/\b(function|const)\s/.test(tree.textOf(one)));
    const lasts = imports.flatMap((one) => one.ofType("namespace_use_clause")).map(({ children }) => children.at(-1));
    return repeatedAmong(
      lasts.map((last) => (last?.type === "qualified_name" ? last.children.at(-1) : last)),
      tree,
      "imported",
    );
  },
};
