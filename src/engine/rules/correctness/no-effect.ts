import { builtInTypeOf } from "../../../code/syntax/built-ins.ts";
import type { Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

const ACTS =
  /^(close|save|commit|rollback|flush|clear|start|stop|cancel|delete|destroy|release|quit|exit|raise_for_status|preventDefault|stopPropagation)$/;

/** In a `try`, an expression may be there only to see whether it throws. */
function isDropped(node: Node, source: Source): boolean {
  const { parent } = node;
  if (parent?.kind !== "block" || !source.isComplete(parent) || !enclosing(node, "function")) return false;
  return (
    parent.parent?.kind !== "try" && !(source.language.scoping.implicitReturn && parent.statements.at(-1) === node)
  );
}

const hasEffect = (node: Node): boolean => descendants(node, "call").length + descendants(node, "assign").length > 0;

function* ofCalls({ source, show }: CodeContext): Iterable<CodeHit> {
  const { pure, inPlace, types } = source.language.library.builtIns ?? {};
  for (const call of source.all("call")) {
    const [name, receiver] = [simpleName(call) ?? "", receiverOf(call)];
    if (!receiver) continue;
    // Caches, images and the like have methods of these names that take a number and do change them.
    const isOnText = simpleName(receiver) !== "this" && (call.args.length === 0 || !name.startsWith("trim"));
    if (pure?.test(name) && isOnText && isDropped(call, source)) {
      yield {
        at: call,
        title: `The result of ${show(call)} is dropped`,
        detail: `It gives a new value and leaves ${show(receiver)} as it was.`,
        fix: "Assign the result.",
      };
    }
    const { parent } = call;
    const isUsed =
      (parent?.kind === "assign" && parent.value === call) || (parent?.kind === "loop" && parent.iterable === call);
    if (isUsed && inPlace?.test(name) && builtInTypeOf(receiver, source, types)) {
      yield {
        at: call,
        title: `${show(call)} gives nothing back`,
        detail: `It changes ${show(receiver)} in place, so what is used here is no value.`,
        fix: `Call it on a line of its own, then use ${show(receiver)}.`,
      };
    }
  }
}

/** An object or a text that stands alone has lost its `return`, and a method its brackets. */
function* ofValues({ source, show }: CodeContext): Iterable<CodeHit> {
  const objects = source
    .all("collection")
    .filter(({ items }) => items.length > 0 && items.every(({ kind }) => kind === "pair"));
  for (const node of objects.filter((one) => isDropped(one, source) && source.errors.length === 0))
    yield {
      at: node,
      focus: { start: node.start, end: node.start + 1 },
      title: "An object is made and dropped",
      detail: "Nothing takes it, so a `return` or an assignment is missing.",
    };
  for (const node of source.language.library.builtIns?.methodsAreValues ? source.all("member") : []) {
    if (!ACTS.test(node.name) || !isDropped(node, source) || source.errors.length > 0) continue;
    yield {
      at: node,
      title: `${show(node)} is named but not called`,
      detail: "Without brackets the method does not run.",
      edits: [{ span: { start: node.end, end: node.end }, text: "()" }],
    };
  }
}

export const noEffect: CodeRule = {
  id: "no-effect",
  summary:
    "A comparison, a sum, a new string or an object is made and dropped, a method is not called, or the result of a change in place is used.",
  severity: "Medium",
  confidence: 88,
  effort: "XS",
  source: "CWE-1164",
  roles: { script: "Medium" },
  lintedAs: ["B015", "no-unused-expressions", "Lint/Void"],
  *check(context) {
    const { source, show } = context;
    if (!source.language.library.builtIns) return;
    yield* ofCalls(context);
    yield* ofValues(context);
    for (const node of source.all("binary")) {
      if (node.operator === "+" && isDropped(node, source) && source.errors.length === 0 && !hasEffect(node))
        yield {
          at: node,
          title: `${show(node)} is worked out and dropped`,
          detail: "Nothing takes it, so a `return` or an assignment is missing, or `+=` was meant.",
        };
      if (node.operator !== "==" || !isDropped(node, source) || !/^(name|member|index)$/.test(node.left.kind)) continue;
      yield {
        at: node,
        title: `${show(node)} compares and drops the answer`,
        detail: `${show(node.left)} keeps its value. An assignment or an assertion was probably meant.`,
      };
    }
  },
};
