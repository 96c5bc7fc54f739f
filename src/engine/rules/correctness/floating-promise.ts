import { resultsOf } from "../../../code/flow/local-calls.ts";
import type { Futures } from "../../../code/syntax/library.ts";
import { apiOf, iterationOf, namesAlong, rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../../code/syntax/nodes.ts";
import {
  declaredName,
  descendants,
  enclosing,
  enclosingSymbol,
  receiverOf,
  simpleName,
  statementsOf,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, isDiscarded } from "../../../code/syntax/usage.ts";
import { isPageScript } from "../../../languages/index.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import { declarationsOf, givesFuture, isFuture } from "../futures.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit, SpanEdit } from "../rule.ts";
import { showerOf } from "../show.ts";

const ON_PURPOSE =
  /fire.and.forget|background|(not|n't|no need to) (be )?(a?wait|block)|intention|deliberat|no-floating/i;
const HANDLES = /^(catch|exceptionally|handle|whenComplete)/;

const isAsync = (func: Func | null): boolean => func?.modifiers.includes("async") ?? false;
const awaits = (node: Node): boolean =>
  descendants(node, "unary", { ownOnly: true }).some(({ operator }) => operator === "await");

/** Its last wait is inside a `try` that deals with the error, so it can be left to run. */
function handlesOwnErrors({ body }: Func): boolean {
  const waiting = statementsOf(body).filter(awaits);
  const catchesAll = (node: Node): boolean =>
    node.kind === "try" &&
    node.handlers.length > 0 &&
    !node.handlers.some((handler) => descendants(handler, "jump").some(({ how }) => how === "throw"));
  return waiting.slice(-1).some(catchesAll);
}

function isDropped(source: Source, call: Call, futures: Futures): boolean {
  const { parent } = call;
  if (parent?.kind === "assign") return simpleName(parent.target) === "_" && !futures.allowsDiscard;
  // The end of a hunk may cut off a `.catch` or an `.await` on the next line.
  return isDiscarded(source, call) && source.isComplete(call) && (source.whole || !endsTheHunk(source, call));
}

function endsTheHunk(source: Source, { end }: Call): boolean {
  return source.language.scoping.variables === "block" && source.textOf({ start: end, end: end + 200 }).trim() === "";
}

/** `if (check())` with no `await`. */
function isCondition(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "unary" && parent.operator === "!") return true;
  if (parent?.kind === "binary" && /^(&&|\|\|)$/.test(parent.operator)) return isCondition(parent);
  return parent?.kind === "if" && parent.condition === node;
}

function isPending(source: Source, call: Call, futures: Futures, awaited: ReadonlySet<string>): boolean {
  if (isFuture(source, call)) return true;
  const receiver = receiverOf(call);
  if (receiver && futures.continued?.test(simpleName(call) ?? "")) {
    const hasOwnQueue = /^((cy|browser|\$\w*)\b|Promise\.resolve\(\))/.test(source.textOf(call));
    const isHandled =
      (simpleName(call) === "then" && call.args.length > 1) || namesAlong(call).some((name) => HANDLES.test(name));
    return receiver.kind === "call" && !isHandled && !hasOwnQueue;
  }
  if (!isAsync(enclosing(call, "function")) || declarationsOf(source, call).length > 0) return false;
  return apiOf(source, call, futures.likely) !== undefined || awaited.has(source.textOf(call.callee));
}

/** What the file awaits in one place gives a future in another. A parameter differs from function to function. */
function awaitedCallees(source: Source): Set<string> {
  const calls = source
    .all("unary")
    .flatMap(({ operator, operand }) => (operator === "await" && operand.kind === "call" ? [operand] : []));
  const isStable = ({ callee }: Call): boolean => {
    const bindings = source.variables.of(rootOf(callee))?.bindings ?? [];
    const isOwn = source.variables.isSelf(rootOf(callee));
    return (
      !/[()]/.test(source.textOf(callee)) &&
      (isOwn || bindings.every(({ node }) => node.kind === "import" || !enclosing(node, "function")))
    );
  };
  return new Set(calls.filter(isStable).map(({ callee }) => source.textOf(callee)));
}

function awaiting(call: Call, futures: Futures): SpanEdit[] | undefined {
  if (!futures.await || !isAsync(enclosing(call, "function"))) return undefined;
  if (futures.await === "prefix") return [{ span: { start: call.start, end: call.start }, text: "await " }];
  return [{ span: { start: call.end, end: call.end }, text: ".await" }];
}

function dropped(call: Call, futures: Futures, { source, show, file }: CodeContext): CodeHit | null {
  const caller = enclosing(call, "function");
  const declared = declarationsOf(source, call);
  const isLazy = futures.starts === "lazy";
  if (!isLazy) {
    // A program's `main()` ends the process if it fails.
    if ((!caller && declared.length > 0) || ON_PURPOSE.test(commentAt(source, call))) return null;
    if (declared.length > 0 && declared.every(handlesOwnErrors)) return null;
  }
  const isInCallback =
    caller !== null && !isAsync(caller) && declaredName(caller) === null && !iterationOf(source, caller);
  const name = show(call.callee);
  return {
    at: call,
    severity: !isLazy && (isInCallback || (!isAsync(caller) && isPageScript(file.path))) ? "Low" : undefined,
    title: `The ${futures.noun} from ${name} is not awaited`,
    detail: isLazy
      ? `${name} only makes a ${futures.noun}, and nothing drives it, so its work is not done.`
      : `The code goes on before ${name} has finished, and if it fails, no caller and no handler gets the error.`,
    edits: awaiting(call, futures),
  };
}

/** `(item) => save(item)`, which hands on a future without being async. */
function handsOnFuture(source: Source, callback: Func): boolean {
  return resultsOf(source, callback).some((result) => {
    if (result.kind !== "call" || !isFuture(source, result)) return false;
    const declared = declarationsOf(source, result);
    return declared.length === 0 || !declared.every(handlesOwnErrors);
  });
}

/** `items.forEach(async …)`, whose futures nobody gets. */
function asyncCallback(call: Call, futures: Futures, { source, show }: CodeContext): CodeHit | null {
  const [callback] = call.args;
  if (callback?.kind !== "function" || !iterationOf(source, callback)) return null;
  const isIgnored = /^forEach$/i.test(simpleName(call) ?? "") || isDropped(source, call, futures);
  if (!isIgnored) return null;
  const canWait = isAsync(enclosing(call, "function"));
  const losesWork = isAsync(callback)
    ? awaits(callback) && (canWait || !handlesOwnErrors(callback))
    : canWait && handsOnFuture(source, callback) && !ON_PURPOSE.test(commentAt(source, call));
  if (!losesWork) return null;
  return {
    at: call,
    title: `${show(call.callee)} does not wait for its async callback`,
    detail: `Each call gives a ${futures.noun} that is thrown away, so the code goes on before the work is done and a failure reaches no handler.`,
  };
}

function tested(call: Call, futures: Futures, { show }: CodeContext): CodeHit {
  return {
    at: call,
    title: `The ${futures.noun} from ${show(call.callee)} is tested, not its result`,
    detail: `Without \`await\`, the condition sees a ${futures.noun}, which always counts as true, whatever ${show(call.callee)} answers.`,
    edits: awaiting(call, futures),
  };
}

/** Added calls of which only another file shows that they give a future. */
function* acrossFiles(context: ChangeContext): Iterable<LineHit> {
  const { file, parsed, neighbours, change } = context;
  const [source] = neighbours ? parsed.sources("new") : [];
  const futures = source?.language.library.futures;
  if (!neighbours || !source?.whole || !futures) return;
  const awaited = awaitedCallees(source);
  const removed = new Set(Array.from(file.changedLines("old"), ([, text]) => withoutSpacing(text)));
  const inFile = { ...context, source, show: showerOf(source, change) };
  for (const call of source.all("call").filter((one) => neighbours.leaves(one))) {
    const line = source.lineAt(call.start);
    if (!file.isAdded(line) || removed.has(withoutSpacing(file.lineAt(line) ?? "")) || isFuture(source, call)) continue;
    // A caller that cannot wait has most often chosen not to.
    const isLost =
      isAsync(enclosing(call, "function")) &&
      isDropped(source, call, futures) &&
      !isPending(source, call, futures, awaited);
    const callee = isLost || isCondition(call) ? neighbours.calleeOf(call, source) : null;
    if (!callee || !givesFuture(callee.source, callee.node)) continue;
    if (isLost && futures.starts === "eager" && handlesOwnErrors(callee.node)) continue;
    const hit = isLost ? dropped(call, futures, inFile) : tested(call, futures, inFile);
    if (!hit) continue;
    const { title, detail, severity, edits } = hit;
    const replacement = replacementFor(edits, source, context);
    yield { line, title, detail, severity, replacement, symbol: enclosingSymbol(call) };
  }
}

export const floatingPromise: CodeRule & ChangeRule = {
  id: "floating-promise",
  summary: "A promise, task, future or coroutine is neither awaited, returned, kept nor given an error handler.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  topics: [{ words: /\b(floating|unawaited|fire-and-forget) (promises?|tasks?)\b/i, rank: 12 }],
  source: "CWE-252",
  roles: { script: "Low", test: "Low" },
  lintedAs: [
    "@typescript-eslint/no-floating-promises",
    "noFloatingPromises",
    "unused-coroutine",
    "CS4014",
    "FutureReturnValueIgnored",
  ],
  *check(context) {
    const { source } = context;
    const { futures } = source.language.library;
    if (!futures) return;
    const awaited = awaitedCallees(source);
    for (const call of source.all("call")) {
      const isLost = isDropped(source, call, futures) && isPending(source, call, futures, awaited);
      const hit = isLost ? dropped(call, futures, context) : asyncCallback(call, futures, context);
      if (hit) yield hit;
      if (isCondition(call) && isFuture(source, call)) yield tested(call, futures, context);
    }
  },
  checkChange: acrossFiles,
};
