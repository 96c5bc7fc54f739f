import { resultsOf } from "../../../code/flow/local-calls.ts";
import type { Futures } from "../../../code/syntax/library.ts";
import { rootOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition, pathOf } from "../../../code/syntax/truth.ts";
import { commentAt, methodCalledOn, siblingsOf } from "../../../code/syntax/usage.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import { declarationsOf, givesFuture, isFuture } from "../futures.ts";
import { hasSharedName } from "../other-calls.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, CodeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";
import { type Custom, customOf, declaredAsync, lostAwait } from "./floating-promise/custom.ts";
import {
  asyncCallback,
  awaitedCallees,
  awaits,
  dropped,
  finishesAtOnce,
  handlesOwnErrors,
  isDropped,
  isPending,
  ON_PURPOSE,
  waitsForNothing,
} from "./floating-promise/dropped.ts";
import {
  awaitedTooLate,
  awaitsWithoutAsync,
  isAsync,
  misused,
  returnedUnstarted,
  wrongUseOf,
} from "./floating-promise/missing-await.ts";

const MAX_LOOK_UPS = 40;
const AWAITED_METHOD = /\bawait [\w$.]+\.(\w+)\(/g;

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
  if (!evidence) return [];
  const name = showerOf(source, context.change)(call.callee);
  return [
    {
      line: source.lineAt(call.start),
      evidence,
      severity: "Medium",
      symbol: enclosingSymbol(call),
      title: `${name} is no longer awaited`,
      detail: `Line ${source.lineAt(next.start)} used to start once ${name} had finished, and now runs beside it.`,
    },
  ];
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
