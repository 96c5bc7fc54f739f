import type { Concrete } from "../../code/syntax/concrete.ts";
import { type Refusal, type Refusals, repeatedAmong } from "../../code/syntax/refusals.ts";
import type { SyntaxTree } from "../../code/syntax/tree.ts";

/** The names that a statement declares and that no other may. Functions and types may be declared again. */
function exclusiveNames(node: Concrete | undefined): Concrete[] {
  switch (node?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return [node];
    case "export_statement":
      return exclusiveNames(node.get("declaration"));
    case "variable_declarator":
    case "import_specifier":
      return exclusiveNames(node.get("alias") ?? node.get("name"));
    case "pair_pattern":
      return exclusiveNames(node.get("value"));
    case "lexical_declaration":
    case "object_pattern":
    case "array_pattern":
    case "import_statement":
    case "import_clause":
    case "named_imports":
      return node.children.flatMap(exclusiveNames);
    default:
      return [];
  }
}

function declaredTwice(block: Concrete, tree: SyntaxTree): Refusal | undefined {
  // An import may bring a type alone, which leaves its name free for a value.
  const groups = [block.ofType("import_statement"), block.ofType("lexical_declaration", "export_statement")];
  return groups.map((group) => repeatedAmong(group.flatMap(exclusiveNames), tree, "declared")).find(Boolean);
}

/** The grammar takes a keyword for a name where the keyword does not fit. */
function strayKeyword(statement: Concrete, tree: SyntaxTree): Refusal | undefined {
  const [first] = statement.children;
  const word = first?.type === "identifier" ? tree.textOf(first) : "";
  return /^(else|catch|finally)$/.test(word)
    ? { at: statement, reason: `This \`${word}\` belongs to nothing.` }
    : undefined;
}

export const refusals: Refusals = {
  program: declaredTwice,
  statement_block: declaredTwice,
  expression_statement: strayKeyword,
};
