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
import { isCondition, pathOf } from "../../../code/syntax/truth.ts";
import { commentAt, hasText, isDiscarded, methodCalledOn, siblingsOf } from "../../../code/syntax/usage.ts";
import { isPageScript } from "../../../languages/index.ts";
import { withoutSpacing, wordsOf } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { declarationsOf, givesFuture, isFuture } from "../futures.ts";
import { hasSharedName } from "../other-calls.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";
import { type Custom, customOf, declaredAsync, lostAwait } from "./floating-promise/custom.ts";
import {
  awaitedTooLate,
  awaiting,
  awaitsWithoutAsync,
  isAsync,
  misused,
  returnedUnstarted,
  wrongUseOf,
} from "./floating-promise/missing-await.ts";

const ON_PURPOSE =
  /fire.and.forget|background|runs? async|(not|n't|no need to) (be )?(a?wait|block)|intention|deliberat|no-floating|MissingAwait/i;
const MAX_LOOK_UPS = 40;
const AWAITED_METHOD = /\bawait [\w$.]+\.(\w+)\(/g;
const WRITES = /^(save|create|update|delete|remove|destroy|post|put|patch|send|submit|upload|write|add|set)$/;
const CYPRESS = /\bcy\.(get|visit|request)\(/;
const HANDLES = /^(catch|exceptionally|handle|whenComplete)/;

const NEVER_REJECTS = /^(catch|\$?nextTick|tick)$/;

const awaits = (node: Node): boolean =>
  descendants(node, "unary", { ownOnly: true }).some(({ operator }) => operator === "await");

/** Its last wait is inside a `try` that deals with the error, has a handler or cannot fail, so it can be left to run. */
function handlesOwnErrors({ body }: Func): boolean {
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

function isDropped(source: Source, call: Call, futures: Futures): boolean {
  const { parent } = call;
  if (parent?.kind === "assign") return simpleName(parent.target) === "_" && !futures.allowsDiscard;
  // The end of a hunk may cut off a `.catch` or an `.await` on the next line.
  return isDiscarded(source, call) && source.isComplete(call) && (source.whole || !endsTheHunk(source, call));
}

function endsTheHunk(source: Source, { end }: Call): boolean {
  return source.language.scoping.variables === "block" && source.textOf({ start: end, end: end + 200 }).trim() === "";
}

/** That others await it says nothing of this call. */
function finishesAtOnce(source: Source, { callee, args }: Call, { optional }: Futures): boolean {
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

function isPending(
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
function awaitedCallees(source: Source): Set<string> {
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

/** A chain is most often meant to run apart, and so is a project's function that its caller cannot wait for and the file never does. */
function mayRunApart(call: Call, { source, file }: CodeContext): boolean {
  const awaited = `await ${source.textOf(call.callee)}(`;
  const isAwaitedElsewhere =
    source.text.includes(awaited) || [...file.changedLines("old")].some(([, text]) => text.includes(awaited));
  const isChain = /^(then|finally)$/.test(simpleName(call) ?? "");
  return (
    isChain ||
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

function dropped(call: Call, futures: Futures, context: CodeContext): CodeHit | null {
  const { source, show, file } = context;
  const caller = enclosing(call, "function");
  const declared = declarationsOf(source, call);
  const isLazy = futures.starts === "lazy";
  if (!isLazy) {
    // A program's `main()` ends the process if it fails.
    if ((!caller && declared.length > 0) || ON_PURPOSE.test(commentAt(source, call))) return null;
    if (declared.length > 0 && declared.every(handlesOwnErrors)) return null;
  }
  if (!isLazy && !isAsync(caller) && fillsView(call, file)) return null;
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
    edits: /^(then|finally)$/.test(simpleName(call) ?? "") ? undefined : awaiting(call, futures),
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
    severity: "Medium",
    title: `${show(call.callee)} does not wait for its async callback`,
    detail: `Each call gives a ${futures.noun} that is thrown away, so the code goes on before the work is done and a failure reaches no handler.`,
  };
}

/** `Promise.all(items.map((item) => { save(item); }))`, which waits for a list of nothing. */
function waitsForNothing(call: Call, { source, show }: CodeContext): CodeHit | null {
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

/** `a().b()` or `a().b.c()`. */
function leadsToCall({ parent }: Node): boolean {
  return parent?.kind === "member" && (parent.parent?.kind === "call" || leadsToCall(parent));
}

/** `Pet.updateOne(id).set(values)`, which is a query until it is awaited. */
function isRefined(source: Source, call: Call, { refined }: Futures): boolean {
  const next = methodCalledOn(call);
  return next !== null && refined?.test(simpleName(next) ?? "") === true && declarationsOf(source, call).length === 0;
}

/** A function that deals with its own errors may be left to run, but the steps after this one used to wait for it. */
function overtaken(call: Call, source: Source, context: ChangeContext): LineHit[] {
  const declared = declarationsOf(source, call);
  const next = siblingsOf(call)?.find(({ start }) => start > call.start);
  if (!next || !awaits(next) || declared.length === 0 || !declared.every(handlesOwnErrors)) return [];
  const evidence = ON_PURPOSE.test(commentAt(source, call)) ? null : lostAwait(call, source, context);
  const name = showerOf(source, context.change)(call.callee);
  const detail = `Line ${source.lineAt(next.start)} used to start once ${name} had finished, and now runs beside it.`;
  const line = source.lineAt(call.start);
  return evidence
    ? [
        {
          line,
          evidence,
          severity: "Medium",
          symbol: enclosingSymbol(call),
          title: `${name} is no longer awaited`,
          detail,
        },
      ]
    : [];
}

/** Added calls of which only other files show that they give a future. */
async function acrossFiles(context: ChangeContext): Promise<LineHit[]> {
  const { file, parsed, neighbours, change } = context;
  const [source] = neighbours ? parsed.sources("new") : [];
  const futures = source?.language.library.futures;
  if (!neighbours || !source?.whole || !futures) return [];
  const awaited = awaitedCallees(source);
  const removed = new Set(Array.from(file.changedLines("old"), ([, text]) => withoutSpacing(text)));
  const awaitedMethods = new Set(
    [source.text, file.removedText()].flatMap((text) => Array.from(text.matchAll(AWAITED_METHOD), ([, name]) => name)),
  );
  const inFile = { ...context, source, show: showerOf(source, change) };
  const hits: LineHit[] = [];
  const customs = new Map<string, Custom>();
  let lookUps = 0;
  for (const call of source.all("call")) {
    const line = source.lineAt(call.start);
    if (!file.isAdded(line) || removed.has(withoutSpacing(file.lineAt(line) ?? ""))) continue;
    if (isFuture(source, call)) {
      hits.push(...overtaken(call, source, context));
      continue;
    }
    // A caller that cannot wait has most often chosen not to.
    const canWait = isAsync(enclosing(call, "function"));
    const isLost = canWait && isDropped(source, call, futures) && !isPending(source, call, futures, awaited, true);
    const misuse = isLost ? null : wrongUseOf(source, call, futures);
    if (!isLost && !misuse) continue;
    const callee = neighbours.leaves(call) ? neighbours.calleeOf(call, source) : null;
    if (callee && isLost && futures.starts === "eager" && handlesOwnErrors(callee.node)) continue;
    const name = source.textOf(call.callee);
    const isKnown = callee ? givesFuture(callee.source, callee.node) : false;
    const isPlain =
      callee &&
      !isKnown &&
      !isAsync(callee.node) &&
      !resultsOf(callee.source, callee.node).some(({ kind }) => kind === "call");
    if (!isKnown && finishesAtOnce(source, call, futures)) continue;
    // A query builder can be awaited, and has methods of its own too.
    if (!isKnown && leadsToCall(call)) continue;
    // What a variable holds differs from place to place, so the file itself must show that such a method is awaited.
    const isAwaitedHere = call.callee.kind === "member" && awaitedMethods.has(call.callee.name);
    const isShared =
      hasSharedName(source, call) ||
      (isAwaitedHere && pathOf(call.callee) !== null && !source.variables.isSelf(rootOf(call)));
    const mayAsk = !isPlain && canWait && isShared && declarationsOf(source, call).every(isAsync);
    if (mayAsk && !customs.has(name) && customs.size < MAX_LOOK_UPS)
      customs.set(name, await customOf(source, call, context));
    const custom = mayAsk ? customs.get(name) : undefined;
    if (isLost && mayAsk && futures.starts === "eager" && (custom?.isOftenDropped ?? true)) continue;
    const proof =
      custom?.proof ??
      (isKnown || (isLost && mayAsk && hasSharedName(source, call) && awaited.has(name)) ? [] : null) ??
      ((misuse || isAwaitedHere) && canWait && !isPlain ? lostAwait(call, source, context) : null) ??
      (canWait && !callee && !hasSharedName(source, call) && lookUps++ < MAX_LOOK_UPS
        ? await declaredAsync(call, source, context)
        : null);
    const hit = proof && (misuse ? misused(call, misuse, futures, inFile) : dropped(call, futures, inFile));
    if (!proof || !hit) continue;
    const { at: _at, edits, trail: _trail, ...message } = hit;
    const evidence = [...proof, { file: file.path, line, quote: file.lineAt(line) ?? "" }];
    hits.push({
      ...message,
      line,
      evidence,
      replacement: replacementFor(edits, source, context),
      symbol: enclosingSymbol(call),
    });
  }
  return hits;
}

export const floatingPromise: CodeRule & ChangeRule = {
  id: "floating-promise",
  summary:
    "A promise, task, future or coroutine is dropped without an error handler, or is used as if it were its result.",
  severity: "High",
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
      const isLost =
        isDropped(source, call, futures) &&
        isPending(source, call, futures, awaited, source.whole && context.neighbours !== undefined);
      const hit = isLost
        ? dropped(call, futures, context)
        : (asyncCallback(call, futures, context) ?? waitsForNothing(call, context));
      if (hit) yield hit;
      const misuse =
        call.parent?.kind !== "unary" || isCondition(call)
          ? isFuture(source, call) && wrongUseOf(source, call, futures)
          : null;
      if (misuse && !isRefined(source, call, futures)) yield misused(call, misuse, futures, context);
    }
    yield* awaitedTooLate(futures, context);
    yield* returnedUnstarted(futures, context);
    if (futures.await === "prefix") yield* awaitsWithoutAsync(context);
  },
  checkChange: acrossFiles,
};
