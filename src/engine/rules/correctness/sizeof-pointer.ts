import { apiOf } from "../../../code/syntax/library-calls.ts";
import { declarationOf } from "../../../code/syntax/memory.ts";
import type { Node, Unary } from "../../../code/syntax/nodes.ts";
import { contains, enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { wrapped } from "../../../code/syntax/usage.ts";
import type { CodeRule } from "../rule.ts";

/** A pointer to pointers has the size of what it points to, so the slip would do no harm. */
function isPointer(source: Source, node: Node): boolean {
  const declared = declarationOf(source, node);
  if (!declared || /\*\s*\*/.test(source.textOf(declared))) return false;
  return (
    declared.modifiers.includes("pointer") || (declared.kind === "parameter" && declared.modifiers.includes("array"))
  );
}

/** The size stands for that of what the same pointer points to. */
function isMeantAsLength(source: Source, size: Unary): boolean {
  const { memory } = source.language.library;
  const written = source.textOf(size.operand);
  const isSame = (node: Node | undefined): boolean => node !== undefined && source.textOf(node) === written;
  const { parent } = size;
  if (parent?.kind === "binary" && parent.operator === "/" && parent.left === size) return true;
  const call = enclosing(size, "call");
  if (!call) return false;
  const sized = apiOf(source, call, memory?.sized);
  const limit = sized && call.args[sized.size];
  if (sized && limit) return contains(limit, size) && isSame(call.args[sized.buffer]);
  const holder = wrapped(call).parent;
  return apiOf(source, call, memory?.allocates) !== undefined && holder?.kind === "assign" && isSame(holder.target);
}

export const sizeofPointer: CodeRule = {
  id: "sizeof-pointer",
  summary: "The size of a pointer is used as the length of what it points to.",
  severity: "High",
  confidence: 92,
  effort: "XS",
  source: "CWE-467",
  roles: { example: "Medium", script: "Medium", test: "Medium" },
  lintedAs: ["bugprone-sizeof-expression"],
  *check({ source, show }) {
    for (const size of source.all("unary")) {
      if (size.operator !== "sizeof" || !isPointer(source, size.operand) || !isMeantAsLength(source, size)) continue;
      yield {
        at: size,
        title: `${show(size)} is the size of a pointer`,
        detail: `${show(size.operand)} is a pointer here, so this is 8 or 4 bytes, whatever it points to. Only that much is cleared, copied, counted or allocated.`,
        check: `Print ${show(size)} at this line.`,
      };
    }
  },
};
