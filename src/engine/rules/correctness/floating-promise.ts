import { exits } from "../../../code/flow/exits.ts";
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
import { commentAt, isDiscarded } from "../../../code/syntax/usage.ts";
import type { Evidence } from "../../../contract/report.ts";
import { isPageScript } from "../../../languages/index.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import { declarationsOf, givesFuture, isFuture } from "../futures.ts";
import { hasSharedName, otherCallsOf } from "../other-calls.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit, SpanEdit } from "../rule.ts";
import { isGuardName, REFUSES } from "../security/access/words.ts";
import { showerOf } from "../show.ts";
import { type Misuse, misuseOf } from "./floating-promise/misuse.ts";

const ON_PURPOSE =
  /fire.and.forget|background|(not|n't|no need to) (be )?(a?wait|block)|intention|deliberat|no-floating/i;
const MIN_AWAITED = 2;
const MIN_SHARE = 0.8;
const MAX_LOOK_UPS = 16;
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
    severity: !isLazy && (isInCallback || (!isAsync(caller) && isPageScript(file.path))) ? "Low" : "Medium",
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
    severity: "Medium",
    title: `${show(call.callee)} does not wait for its async callback`,
    detail: `Each call gives a ${futures.noun} that is thrown away, so the code goes on before the work is done and a failure reaches no handler.`,
  };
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

function misused(call: Call, misuse: Misuse, futures: Futures, { source, show }: CodeContext): CodeHit {
  const name = show(call.callee);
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

/** Where a future's methods are many and the compiler checks them, only a condition is worth a look. */
function wrongUseOf(source: Source, call: Call, futures: Futures): Misuse | null {
  const misuse = futures.await === "prefix" && !source.language.traits.typedSignatures ? misuseOf(source, call) : null;
  return misuse ?? (isCondition(call) ? { node: call, how: "tested" } : null);
}

/** `await request.json.get("id")`, where the file shows that `request.json` is what must be awaited. */
function* awaitedTooLate(futures: Futures, { source, show }: CodeContext): Iterable<CodeHit> {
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
function* awaitsWithoutAsync({ source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of source.whole ? source.all("unary") : []) {
    const func = node.operator === "await" ? enclosing(node, "function") : null;
    if (!func?.id || isAsync(func) || !source.isComplete(func)) continue;
    yield {
      at: node,
      severity: "Medium",
      title: `${show(func.id)} awaits, but is not async`,
      detail: "`await` is only allowed in an async function, so this file no longer loads.",
      fix: "Make the function async, or call the blocking form.",
    };
  }
}

/** The other calls that show that this one gives a future: nearly all of them await it. */
async function awaitedElsewhere(source: Source, call: Call, context: ChangeContext): Promise<Evidence[] | null> {
  const { file } = context;
  const callee = source.textOf(call.callee);
  const before = [...file.changedLines("old")].filter(([, text]) => text.includes(`await ${callee}(`));
  // A call that is returned or listed may be awaited further on, so it says nothing.
  const others = (await otherCallsOf(source, call, context)).filter(
    (other) =>
      !/(^|return|=>|[[(,?:])\s*$/.test(other.before) ||
      (/^\s*$/.test(other.before) && /^[^\n]*\);?\n/.test(other.after)),
  );
  const awaited = others.filter((other) => /\bawait\s+$/.test(other.before));
  const count = awaited.length + before.length;
  if (awaited.length === 0 || count < MIN_AWAITED || count < MIN_SHARE * (others.length + before.length)) return null;
  return awaited.slice(0, MIN_AWAITED).map(({ evidence }) => ({ ...evidence, note: "awaited here" }));
}

/** Added calls of which only other files show that they give a future. */
async function acrossFiles(context: ChangeContext): Promise<LineHit[]> {
  const { file, parsed, neighbours, change } = context;
  const [source] = neighbours ? parsed.sources("new") : [];
  const futures = source?.language.library.futures;
  if (!neighbours || !source?.whole || !futures) return [];
  const awaited = awaitedCallees(source);
  const removed = new Set(Array.from(file.changedLines("old"), ([, text]) => withoutSpacing(text)));
  const inFile = { ...context, source, show: showerOf(source, change) };
  const hits: LineHit[] = [];
  const precedents = new Map<string, Evidence[] | null>();
  for (const call of source.all("call")) {
    const line = source.lineAt(call.start);
    if (!file.isAdded(line) || removed.has(withoutSpacing(file.lineAt(line) ?? "")) || isFuture(source, call)) continue;
    // A caller that cannot wait has most often chosen not to.
    const canWait = isAsync(enclosing(call, "function"));
    const isLost = canWait && isDropped(source, call, futures) && !isPending(source, call, futures, awaited);
    const misuse = isLost ? null : wrongUseOf(source, call, futures);
    if (!isLost && !misuse) continue;
    const callee = neighbours.leaves(call) ? neighbours.calleeOf(call, source) : null;
    if (callee && isLost && futures.starts === "eager" && handlesOwnErrors(callee.node)) continue;
    let proof: Evidence[] | null = callee && givesFuture(callee.source, callee.node) ? [] : null;
    const isPlain =
      callee && !isAsync(callee.node) && !resultsOf(callee.source, callee.node).some(({ kind }) => kind === "call");
    if (!proof && !isPlain && canWait && hasSharedName(source, call) && declarationsOf(source, call).every(isAsync)) {
      const name = source.textOf(call.callee);
      if (!precedents.has(name) && precedents.size < MAX_LOOK_UPS)
        precedents.set(name, await awaitedElsewhere(source, call, context));
      proof = precedents.get(name) ?? null;
    }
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
      const isLost = isDropped(source, call, futures) && isPending(source, call, futures, awaited);
      const hit = isLost ? dropped(call, futures, context) : asyncCallback(call, futures, context);
      if (hit) yield hit;
      const misuse =
        call.parent?.kind !== "unary" || isCondition(call)
          ? isFuture(source, call) && wrongUseOf(source, call, futures)
          : null;
      if (misuse) yield misused(call, misuse, futures, context);
    }
    yield* awaitedTooLate(futures, context);
    if (futures.await === "prefix") yield* awaitsWithoutAsync(context);
  },
  checkChange: acrossFiles,
};
