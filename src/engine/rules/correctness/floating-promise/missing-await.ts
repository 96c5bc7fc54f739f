/** Reports an `await` that is missing or misplaced where a result is wanted. */
import { exits } from "../../../../code/flow/exits.ts";
import type { Futures } from "../../../../code/syntax/library.ts";
import type { Call, Func } from "../../../../code/syntax/nodes.ts";
import { enclosing, receiverOf, simpleName } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition, pathOf } from "../../../../code/syntax/truth.ts";
import { declarationsOf, isFuture } from "../../futures.ts";
import type { CodeContext, CodeHit, SpanEdit } from "../../rule.ts";
import { isGuardName, REFUSES } from "../../security/access/words.ts";
import { type Misuse, misuseOf } from "./misuse.ts";

export const isAsync = (func: Func | null): boolean => func?.modifiers.includes("async") ?? false;

export function awaiting(call: Call, futures: Futures): SpanEdit[] | undefined {
  if (!futures.await || !isAsync(enclosing(call, "function"))) return undefined;
  if (futures.await === "prefix") return [{ span: { start: call.start, end: call.start }, text: "await " }];
  return [{ span: { start: call.end, end: call.end }, text: ".await" }];
}

/** A future always counts as true, so a check of access that is not awaited lets everybody in. */
function checksAccess(call: Call, { node, how }: Misuse, source: Source): boolean {
  const branch = how === "tested" ? enclosing(node, "if") : null;
  if (!branch) return false;
  const refuses = [branch.consequence, branch.alternative].some(
    (arm) => arm && exits(arm) && REFUSES.test(source.textOf(arm)),
  );
  const name = simpleName(call) ?? "";
  return refuses || (isGuardName(name) && !/^(can|may)/.test(name)) || /^(verify|check|compare)_?password/i.test(name);
}

export function misused(call: Call, misuse: Misuse, futures: Futures, { source, show }: CodeContext): CodeHit {
  const name = show(call.callee);
  if (misuse.how === "returned")
    return {
      at: call,
      severity: "Medium",
      title: `A failure of ${name} escapes the handler around it`,
      detail: `The ${futures.noun} is returned without \`await\`, so the \`try\` has ended by the time that it fails.`,
      edits: awaiting(call, futures),
    };
  const isAccess = checksAccess(call, misuse, source);
  const isChained = call.parent?.kind === "member" || call.parent?.kind === "index";
  const isTested = misuse.how === "tested";
  return {
    at: call,
    severity: isAccess ? "High" : "Medium",
    priority: isAccess ? "P1" : undefined,
    check: isAccess ? "Make the request as somebody whom the check should turn away." : undefined,
    title: `The ${futures.noun} from ${name} is ${isTested ? "tested, not its result" : "used as if it were its result"}`,
    detail: isTested
      ? `Without \`await\`, the condition sees a ${futures.noun}, which always counts as true, whatever ${name} answers.${isAccess ? " So this check of access gives everybody the same answer." : ""}`
      : `Nothing awaits it, so ${show(misuse.node)} on line ${source.lineAt(misuse.node.start)} gets the ${futures.noun} and not what ${name} answers.`,
    edits: isChained ? undefined : awaiting(call, futures),
  };
}

/** A lazy future that an async function returns is not run when that function is awaited. */
export function* returnedUnstarted(futures: Futures, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const { how, value: call } of futures.starts === "lazy" && futures.await === "prefix"
    ? source.all("jump")
    : []) {
    const func = how === "return" && call?.kind === "call" ? enclosing(call, "function") : null;
    if (!func || call?.kind !== "call" || !isAsync(func) || futures.types.test(func.returns?.name ?? "")) continue;
    const receiver = receiverOf(call);
    const callsBase = receiver !== null && simpleName(receiver) === "super" && simpleName(call) === func.id?.name;
    if (!callsBase && !(isFuture(source, call) && declarationsOf(source, call).length > 0)) continue;
    yield {
      at: call,
      severity: "Medium",
      title: `The ${futures.noun} from ${show(call.callee)} is returned without being awaited`,
      detail: `A caller that awaits ${show(func.id ?? func)} gets the ${futures.noun} and not its result, and its work is not done.`,
      edits: awaiting(call, futures),
    };
  }
}

/** Where a future's methods are many and the compiler checks them, only a condition is worth a look. */
export function wrongUseOf(source: Source, call: Call, futures: Futures): Misuse | null {
  const misuse = futures.await === "prefix" && !source.language.traits.typedSignatures ? misuseOf(source, call) : null;
  return misuse ?? (isCondition(call) ? { node: call, how: "tested" } : null);
}

/** `await request.json.get("id")`, where the file shows that `request.json` is what must be awaited. */
export function* awaitedTooLate(futures: Futures, { source, show }: CodeContext): Iterable<CodeHit> {
  const operands = source.all("unary").flatMap(({ operator, operand }) => (operator === "await" ? [operand] : []));
  const properties = new Set(operands.flatMap((operand) => (operand.kind === "member" && pathOf(operand)) || []));
  for (const operand of properties.size > 0 ? operands : []) {
    const receiver = operand.kind === "call" ? receiverOf(operand) : null;
    if (
      !receiver ||
      !properties.has(pathOf(receiver) ?? "") ||
      /^(then|catch|finally)$/.test(simpleName(operand) ?? "")
    )
      continue;
    yield {
      at: operand,
      severity: "Medium",
      title: `${show(receiver)} is used before it is awaited`,
      detail: `The file awaits ${show(receiver)} elsewhere, so it is a ${futures.noun}. Here \`await\` applies to the whole of ${show(operand)}.`,
    };
  }
}

/** Grammars accept an `await` anywhere, but the language refuses the whole file. */
export function* awaitsWithoutAsync({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of source.whole ? source.all("unary") : []) {
    const func = node.operator === "await" ? enclosing(node, "function") : null;
    if (!func || isAsync(func) || !source.isComplete(func)) continue;
    // Markup is written out as functions that the file does not have.
    if (!func.id && !source.isPlainCode(source.lineAt(func.start))) continue;
    yield {
      at: node,
      severity: "High",
      title: `${func.id ? show(func.id) : "A callback"} awaits, but is not async`,
      check: "Run the language's compiler or syntax check on the file.",
      detail: "`await` is only allowed in an async function, so this file no longer loads.",
      fix: "Make the function async, or call the blocking form.",
    };
  }
}
