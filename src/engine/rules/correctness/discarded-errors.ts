/** Swallowed errors in languages where a failure is a value. */
import { apiOf, callsOf } from "../../../code/syntax/library-calls.ts";
import type { Assign, Call, If, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, simpleName, statementsOf } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, isDiscarded, methodCalledOn, wrapped } from "../../../code/syntax/usage.ts";
import type { CodeContext, CodeHit } from "../rule.ts";
import { isExplained } from "./explained.ts";

const DECODES = /^(Unmarshal|Decode)$/;

export function* discardedResults(context: CodeContext): Iterable<CodeHit> {
  const { source, show } = context;
  const { failed, fallible } = source.language.library.errors;
  if (failed) {
    yield* source.all("assign").flatMap((node) => discardedError(node, context) ?? []);
    yield* source.all("if").flatMap((node) => reportedAsSuccess(node, failed, context) ?? []);
  }
  for (const [call] of callsOf(source, fallible)) {
    const statement = discarding(source, call);
    const owner = enclosing(call, "function")?.id?.name ?? "";
    if (!statement || commentAt(source, statement) !== "" || source.language.library.errors.finalizers?.test(owner))
      continue;
    yield {
      at: statement,
      // A value that did not parse is at least zero, which is often what is wanted.
      severity:
        statement.kind === "assign" &&
        ((statement.target.kind === "collection" && statement.declares) || DECODES.test(simpleName(call) ?? ""))
          ? "Low"
          : undefined,
      title: `The error from ${show(call.callee)} is thrown away`,
      detail: `If ${show(call.callee)} fails, nothing is logged or passed on, and the code carries on as if it had worked.`,
    };
  }
}

/** `_ = call()`, `value, _ := call()`, `call().ok();`, `@call();` or Go's bare `call()`. */
function discarding(source: Source, call: Call): Node | null {
  if (isDiscarded(source, call)) return apiOf(source, call, source.language.library.errors.unchecked) ? call : null;
  const result = wrapped(call);
  const { parent } = result;
  if (source.text[result.end - 1] === "?") return null;
  if (parent?.kind === "assign") {
    const last = parent.target.kind === "collection" ? parent.target.items.at(-1) : parent.target;
    return last && simpleName(last) === "_" ? parent : null;
  }
  const next = methodCalledOn(call);
  if (next) return simpleName(next) === "ok" && isDiscarded(source, next) ? next : null;
  return result.kind === "unary" && result.operator === "@" && isDiscarded(source, result) ? result : null;
}

/** Go's `_ = err`. */
function discardedError(node: Assign, { source, show }: CodeContext): CodeHit | null {
  const isDiscard =
    simpleName(node.target) === "_" && node.value?.kind === "name" && /^(err|\w+Err)$/.test(node.value.name);
  if (!isDiscard || !node.value) return null;
  return {
    isExplained: isExplained(source, node),
    at: node,
    title: `${show(node.value)} is thrown away`,
    detail: `Assigning ${show(node.value)} to \`_\` quiets the compiler, and the code carries on as if the call had worked.`,
  };
}

/** Go's `if err != nil { return nil }` in a function that could have returned the error. */
function reportedAsSuccess(node: If, failed: RegExp, { source, show }: CodeContext): CodeHit | null {
  const [jump, another] = statementsOf(node.consequence);
  if (jump?.kind !== "jump" || another || !jump.value || !failed.test(source.textOf(node.condition))) return null;
  const func = enclosing(node, "function");
  const results = jump.value.kind === "collection" ? jump.value.items : [jump.value];
  const returnsError = (func?.returns?.args.at(-1) ?? func?.returns)?.name === "error";
  const isEmpty = results.every((result) => source.textOf(result) === "nil");
  if (!func?.id || !returnsError || !isEmpty) return null;
  return {
    isExplained: isExplained(source, node),
    at: node,
    title: "An error is returned as success",
    detail: `When ${show(node.condition)}, ${show(func.id)} gives ${show(jump.value)}, so its caller carries on as if the call had worked.`,
  };
}
