/** Finds a future that nothing takes, and weighs whether it was left to run on purpose. */
import { resultsOf } from "../../../../code/flow/local-calls.ts";
import type { Futures } from "../../../../code/syntax/library.ts";
import { apiOf, iterationOf, namesAlong, rootOf } from "../../../../code/syntax/library-calls.ts";
import type { Call, Func, Node } from "../../../../code/syntax/nodes.ts";
import {
  declaredName,
  descendants,
  enclosing,
  receiverOf,
  simpleName,
  statementsOf,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { commentAt, hasText, isDiscarded } from "../../../../code/syntax/usage.ts";
import { isPageScript } from "../../../../languages/index.ts";
import { wordsOf } from "../../../../shared/wording.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import { declarationsOf, isFuture } from "../../futures.ts";
import { hasSharedName } from "../../other-calls.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { awaiting, isAsync } from "./missing-await.ts";

export const ON_PURPOSE =
  /fire.and.forget|non.?blocking|background|runs? async|(not|n't|no need to) (be )?(a?wait|block)|intention|deliberat|no-floating|MissingAwait/i;
const WRITES = /^(save|create|update|delete|remove|destroy|post|put|patch|send|submit|upload|write|add|set)$/;
const CYPRESS = /\bcy\.(get|visit|request)\(/;
const HANDLES = /^(catch|exceptionally|handle|whenComplete)/;

const NEVER_REJECTS = /^(catch|\$?nextTick|tick)$/;

export const awaits = (node: Node): boolean =>
  descendants(node, "unary", { ownOnly: true }).some(({ operator }) => operator === "await");

/** Its last wait is inside a `try` that deals with the error, has a handler or cannot fail, so it can be left to run. */
export function handlesOwnErrors({ body }: Func): boolean {
  const waiting = statementsOf(body).filter(awaits);
  const catchesAll = (node: Node): boolean =>
    node.kind === "try" &&
    node.handlers.length > 0 &&
    !node.handlers.some((handler) => descendants(handler, "jump").some(({ how }) => how === "throw"));
  const cannotFail = (node: Node): boolean =>
    node.kind === "unary" &&
    node.operand.kind === "call" &&
    namesAlong(node.operand).some((name) => NEVER_REJECTS.test(name));
  return waiting.slice(-1).some(catchesAll) || (waiting.length > 0 && waiting.every(cannotFail));
}

export function isDropped(source: Source, call: Call, futures: Futures): boolean {
  const { parent } = call;
  if (parent?.kind === "assign") return simpleName(parent.target) === "_" && !futures.allowsDiscard;
  // The end of a hunk may cut off a `.catch` or an `.await` on the next line.
  return isDiscarded(source, call) && source.isComplete(call) && (source.whole || !endsTheHunk(source, call));
}

function endsTheHunk(source: Source, { end }: Call): boolean {
  return source.language.scoping.variables === "block" && source.textOf({ start: end, end: end + 200 }).trim() === "";
}

/** That others await it says nothing of this call. */
export function finishesAtOnce(source: Source, { callee, args }: Call, { optional }: Futures): boolean {
  return (
    (optional?.test(source.textOf(callee)) ?? false) && !args.some((one) => one.kind === "function" && isAsync(one))
  );
}

/** The code has asked whether the function is async, and awaits it if so. */
function isAwaitedInOtherBranch(source: Source, call: Call): boolean {
  const branch = enclosing(call, "if");
  const callee = source.textOf(call.callee);
  return (
    !!branch && source.textOf(branch.condition).includes(callee) && source.textOf(branch).includes(`await ${callee}(`)
  );
}

export function isPending(
  source: Source,
  call: Call,
  futures: Futures,
  awaited: ReadonlySet<string>,
  seesRepository: boolean,
): boolean {
  if (isFuture(source, call)) return true;
  const receiver = receiverOf(call);
  if (receiver && futures.continued?.test(simpleName(call) ?? "")) {
    const hasOwnQueue =
      /^((cy|browser|\$\w*)\b|Promise\.resolve\(\))/.test(source.textOf(call)) || hasText(source, source.root, CYPRESS);
    const isHandled =
      (simpleName(call) === "then" && call.args.length > 1) || namesAlong(call).some((name) => HANDLES.test(name));
    return receiver.kind === "call" && !isHandled && !hasOwnQueue;
  }
  if (!isAsync(enclosing(call, "function")) || declarationsOf(source, call).length > 0) return false;
  if (apiOf(source, call, futures.likely)) return true;
  if (finishesAtOnce(source, call, futures) || isAwaitedInOtherBranch(source, call)) return false;
  // Where other files are in view, all of the function's callers are asked.
  return awaited.has(source.textOf(call.callee)) && !(seesRepository && hasSharedName(source, call));
}

/** What the file awaits in one place gives a future in another. A parameter differs from function to function. */
export function awaitedCallees(source: Source): Set<string> {
  const calls = source
    .all("unary")
    .flatMap(({ operator, operand }) => (operator === "await" && operand.kind === "call" ? [operand] : []));
  const isStable = ({ callee }: Call): boolean => {
    const bindings = source.variables.of(rootOf(callee))?.bindings ?? [];
    const isOwn = source.variables.isSelf(rootOf(callee));
    return (
      !/[()]|\.forEach$/.test(source.textOf(callee)) &&
      (isOwn || bindings.every(({ node }) => node.kind === "import" || !enclosing(node, "function")))
    );
  };
  return new Set(calls.filter(isStable).map(({ callee }) => source.textOf(callee)));
}

const isChain = (call: Call): boolean => /^(then|finally)$/.test(simpleName(call) ?? "");

/** A chain is most often meant to run apart, and so is a project's function that its caller cannot wait for and the file never does. */
function mayRunApart(call: Call, { source, file }: CodeContext): boolean {
  const awaited = `await ${source.textOf(call.callee)}(`;
  const isAwaitedElsewhere =
    source.text.includes(awaited) || [...file.changedLines("old")].some(([, text]) => text.includes(awaited));
  return (
    isChain(call) ||
    (!isAsync(enclosing(call, "function")) &&
      !isAwaitedElsewhere &&
      !apiOf(source, call, source.language.library.futures?.made))
  );
}

/** A component starts a read and shows what comes. If that fails, the browser reports it and nothing is lost. */
function fillsView(call: Call, { path, dialect }: ChangedFile): boolean {
  const isView = dialect?.host !== undefined || /\.[jt]sx$/.test(path);
  const verbs = namesAlong(call).flatMap(wordsOf);
  return isView && simpleName(call) === "then" && !verbs.some((verb) => WRITES.test(verb));
}

export function dropped(call: Call, futures: Futures, context: CodeContext): CodeHit | null {
  const { source, show, file } = context;
  const caller = enclosing(call, "function");
  const declared = declarationsOf(source, call);
  const isLazy = futures.starts === "lazy";
  if (!isLazy) {
    // A program's `main()` ends the process if it fails.
    if ((!caller && declared.length > 0) || ON_PURPOSE.test(commentAt(source, call))) return null;
    if (declared.length > 0 && declared.every(handlesOwnErrors)) return null;
    if (!isAsync(caller) && fillsView(call, file)) return null;
  }
  const isInCallback =
    caller !== null && !isAsync(caller) && declaredName(caller) === null && !iterationOf(source, caller);
  const name = show(call.callee);
  return {
    at: call,
    severity:
      !isLazy && (isInCallback || mayRunApart(call, context) || (!isAsync(caller) && isPageScript(file.path)))
        ? "Low"
        : "Medium",
    title: `The ${futures.noun} from ${name} is not awaited`,
    detail: isLazy
      ? `${name} only makes a ${futures.noun}, and nothing drives it, so its work is not done.`
      : `The code goes on before ${name} has finished, and if it fails, no caller and no handler gets the error.`,
    // A chain is most often meant to run beside what follows, and lacks only its handler.
    edits: isChain(call) ? undefined : awaiting(call, futures),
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
export function asyncCallback(call: Call, futures: Futures, { source, show }: CodeContext): CodeHit | null {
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
    severity: "Medium",
    title: `${show(call.callee)} does not wait for its async callback`,
    detail: `Each call gives a ${futures.noun} that is thrown away, so the code goes on before the work is done and a failure reaches no handler.`,
  };
}

/** `Promise.all(items.map((item) => { save(item); }))`, which waits for a list of nothing. */
export function waitsForNothing(call: Call, { source, show }: CodeContext): CodeHit | null {
  const [list] = /^all(Settled)?$/.test(simpleName(call) ?? "") ? call.args : [];
  const [callback] = list?.kind === "call" && simpleName(list) === "map" ? list.args : [];
  if (callback?.kind !== "function" || callback.body?.kind !== "block" || isAsync(callback)) return null;
  const returns = descendants(callback, "jump", { ownOnly: true }).some(({ value }) => value);
  const work = callback.body.statements.findLast(({ kind }) => kind === "call");
  if (returns || work?.kind !== "call" || source.language.scoping.implicitReturn || !source.isComplete(callback))
    return null;
  return {
    at: work,
    severity: "Medium",
    title: `${show(call.callee)} does not wait for ${show(work.callee)}`,
    detail: "The callback returns nothing, so the code goes on at once and a failure reaches no handler.",
    fix: "Return the call from the callback.",
  };
}
