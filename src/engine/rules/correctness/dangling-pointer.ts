import { declarationOf } from "../../../code/syntax/memory.ts";
import type { Assign, Func, Node, Parameter } from "../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { CodeRule } from "../rule.ts";

/** Before a variable's name, these keep it alive after the call. A macro may stand for one of them. */
const OUTLIVES_CALL = /\b(static|extern|\w*[tT]hread\w*|[A-Z][A-Z_]{3,})\b/;
const OWNS_ITS_DATA = /^(std\.)?(w?string|vector|array)$/;

/** The declaration of a variable whose memory goes when this function returns. */
function localOf(source: Source, func: Func, node: Node | null): Assign | Parameter | undefined {
  const declared = node?.kind === "name" ? declarationOf(source, node) : undefined;
  if (!declared || enclosing(declared, "function") !== func || declared.modifiers.includes("reference"))
    return undefined;
  const written = source.textOf({ start: declared.start, end: declared.target.start });
  // A type's alias may hide a reference.
  return OUTLIVES_CALL.test(written) || /&|ref(erence)?\b|decltype/i.test(written) ? undefined : declared;
}

const isArray = (declared: Assign | Parameter | undefined): boolean =>
  declared?.kind === "assign" && declared.modifiers.includes("array");

/** The local variable whose memory this pointer is to. */
function pointedTo(source: Source, func: Func, pointer: Node): Assign | Parameter | undefined {
  if (pointer.kind === "cast") return pointedTo(source, func, pointer.value);
  if (pointer.kind === "unary" && pointer.operator === "&") {
    const { operand } = pointer;
    return operand.kind === "index" ? pointedTo(source, func, operand.object) : localOf(source, func, operand);
  }
  if (pointer.kind === "call") {
    const owner = /^(c_str|data)$/.test(simpleName(pointer) ?? "")
      ? localOf(source, func, receiverOf(pointer))
      : undefined;
    return owner && OWNS_ITS_DATA.test(owner.type?.name ?? "") && !owner.modifiers.includes("pointer")
      ? owner
      : undefined;
  }
  const declared = localOf(source, func, pointer);
  return isArray(declared) ? declared : undefined;
}

export const danglingPointer: CodeRule = {
  id: "dangling-pointer",
  summary: "A function returns a pointer or a reference to one of its own local variables.",
  severity: "High",
  confidence: 92,
  effort: "S",
  source: "CWE-562",
  roles: { example: "Medium", script: "Medium", test: "Medium" },
  lintedAs: ["clang-analyzer-core.StackAddressEscape"],
  *check({ source, show }) {
    for (const jump of source.all("jump")) {
      const func = enclosing(jump, "function");
      if (jump.how !== "return" || !jump.value || !func?.id || !source.isReal(func.id)) continue;
      const mark = /([*&])\s*(\w+::)*$/.exec(source.textOf({ start: func.start, end: func.id.start }))?.[1];
      const local = mark && (mark === "*" ? pointedTo : localOf)(source, func, jump.value);
      if (!local) continue;
      yield {
        at: jump,
        trail: [{ span: local, note: "it lives only during the call" }],
        title: `${show(func.id)} returns a ${mark === "*" ? "pointer into" : "reference to"} its local ${show(local.target)}`,
        detail: `The memory of ${show(local.target)} is given up at the return, so the caller reads whatever is put there next.`,
        check: "Build with `-Wall` or `-fsanitize=address`, and use the result.",
      };
    }
  },
};
