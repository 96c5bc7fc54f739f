import { memoised } from "../../../code/flow/memo.ts";
import type { Concrete } from "../../../code/syntax/concrete.ts";
import type { Name } from "../../../code/syntax/nodes.ts";
import { contains, descendants, enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { CodeRule, SpanEdit } from "../rule.ts";
import { concreteNodes, nodeAt } from "./concrete-nodes.ts";

const allWithin = (node: Concrete): Concrete[] => [node, ...node.children.flatMap(allWithin)];

const READERS = ["member", "index", "call", "binary", "template", "jump", "if"];
const MAX_FUNCTION_LENGTH = 5000;

const namesByStart = memoised((source: Source) => new Map(source.all("name").map((name) => [name.start, name])));

const isOnlyRead = (use: Name): boolean =>
  use.parent?.kind === "assign" ? use.parent.value === use : READERS.includes(use.parent?.kind ?? "");

/** Only where nothing can tell the difference: the name is used after its declaration, inside its block, and nowhere else. */
function blockScoped(node: Concrete, source: Source): SpanEdit[] | undefined {
  const [declarator, second] = node.children;
  const id = declarator?.get("value") && !second ? declarator.get("name") : undefined;
  const declared = id?.type === "identifier" ? namesByStart(source).get(id.start) : undefined;
  const block = declared?.parent?.parent;
  const func = declared && enclosing(declared, "function");
  if (!func || block?.kind !== "block" || func.end - func.start > MAX_FUNCTION_LENGTH || !source.isComplete(func))
    return undefined;
  // `if (a) var b = 1;` has no block of its own.
  if (!/[{};]\s*$|\/\/.*\n\s*$/.test(source.textOf({ start: func.start, end: node.start }))) return undefined;
  const uses = descendants(func, "name").filter((one) => one.name === declared.name && one !== declared);
  const isPlain = (use: Name): boolean =>
    use.start >= node.end &&
    contains(block, use) &&
    // A closure may run before the declaration, or count on a loop's turns sharing it.
    enclosing(use, "function") === func &&
    source.variables
      .of(use)
      ?.bindings.every((one) => one.node === declared.parent || (one.node.kind === "assign" && !one.node.declares)) ===
      true;
  if (!uses.every(isPlain)) return undefined;
  return [
    { span: { start: node.start, end: node.start + "var".length }, text: uses.every(isOnlyRead) ? "const" : "let" },
  ];
}

export const varDeclaration: CodeRule = {
  id: "var-declaration",
  summary: "A variable is declared with `var`.",
  severity: "Low",
  confidence: 90,
  effort: "XS",
  topics: [{ words: /`var`/, rank: 7 }],
  metr: "style",
  cleanCode: "G24",
  lintedAs: ["no-var", "noVar"],
  habit: true,
  *check({ source, show }) {
    const ambient = new Set(concreteNodes(source, "ambient_declaration").flatMap(allWithin));
    const inLoops = concreteNodes(source, "for_in_statement").filter((loop) => loop.has("var"));
    for (const node of [...concreteNodes(source, "variable_declaration"), ...inLoops]) {
      const name = node.get("left") ?? node.children[0]?.get("name");
      // Only `var` declares a property of the global object.
      if (!name || ambient.has(node)) continue;
      yield {
        at: nodeAt(source, name),
        title: `${show(name)} is declared with \`var\``,
        detail: "It is visible in the whole function, even above this line, and closures made in a loop all share it.",
        edits: node.type === "variable_declaration" ? blockScoped(node, source) : undefined,
      };
    }
  },
};
