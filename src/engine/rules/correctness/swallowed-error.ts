import { apiOf, namesAlong } from "../../../code/syntax/library-calls.ts";
import type { Call, Handler, If, Node, Switch, Type } from "../../../code/syntax/nodes.ts";
import {
  declaredName,
  descendants,
  enclosing,
  enclosingSymbol,
  simpleName,
  statementsOf,
  unwrapped,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, isDiscarded, siblingsOf, startingIn, wrapped } from "../../../code/syntax/usage.ts";
import { wordsOf } from "../../../shared/wording.ts";
import type { ChangeRule, CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { newSqlHits } from "../sql-files.ts";
import { discardedResults } from "./discarded-errors.ts";
import { emptySqlHandlers } from "./empty-sql-handlers.ts";
import { isExplained } from "./explained.ts";

/** Where a failure changes nothing that could still be acted on. */
const CLEAN_UP =
  /^(close|dispose|unlink|rm|rmdir|rmtree|rmSync|unlinkSync|remove(All)?|kill|cancel|abort|rollback|disconnect|destroy|shutdown|releaseLock|cleanup|terminate)(Async|Quietly)?$/i;
const IGNORED_ON_PURPOSE = /^\$?(_\w*|ignored?|expected|unused)$/i;
const SHOWN = 3;
const ROUTINE = 5;
/** The first word of a call that stores, pays or checks something, which the code after it then takes for done. */
const MUST_SUCCEED =
  /^(a?save|a?create|insert|upsert|persist|store|commit|write|upload|migrate|charge|refund|pay|transfer|enqueue|publish|verify|authori[sz]e|authenticate|revoke)$/;
/** These also change maps and elements in memory, so they count only on what reads as a store. */
const CHANGES = /^(a?update|a?delete|put|post|patch|exec|execute|flush)$/;
const STORE = /^(db|database|session|cursor|conn|connection|repo|repository|store|client|api|objects|models?|tx|trx)$/;
/** Nothing depends on a write to these. */
const DISPENSABLE =
  /^(cached?|log|logs|logger|metrics?|stats|telemetry|analytics|clipboard|console|stdout|stderr|local|element|object|url)$/;

/** The call whose failure would be a loss, and no mere missing extra. */
function lossAmong(calls: readonly Call[]): Call | undefined {
  return calls.find((call) => {
    const [verb = ""] = wordsOf(simpleName(call) ?? "");
    const words = namesAlong(call).flatMap(wordsOf);
    // `create_time()` is a noun.
    if (words.some((word) => DISPENSABLE.test(word)) || /_(time|date)$/.test(simpleName(call) ?? "")) return false;
    return MUST_SUCCEED.test(verb) || (CHANGES.test(verb) && words.some((word) => STORE.test(word)));
  });
}

function doesNothing(statements: readonly Node[]): boolean {
  return statements.every((node) => {
    if (node.kind === "block") return doesNothing(node.statements);
    if (node.kind === "literal") return node.type === "null";
    if (node.kind === "collection") return node.items.length === 0;
    return node.kind === "other" && /^(pass_statement|ellipsis|empty_statement|unit_expression)$/.test(node.type);
  });
}

function isOfType({ name }: Type, pattern: RegExp | undefined): boolean {
  return pattern?.test(name.slice(name.lastIndexOf(".") + 1)) ?? false;
}

/** Skipping an element hides as much as doing nothing, when any error at all leads to it. */
function skipsOnAnyError(source: Source, { types, body: [first, second] }: Handler): boolean {
  const isBroad = types.every((type) => isOfType(type, source.language.library.errors.broad));
  return (
    isBroad &&
    first?.kind === "jump" &&
    first.how === "continue" &&
    !second &&
    source.language.library.errors.broad !== undefined
  );
}

/** Only input that cannot be read leads here, and the code below does without the value. */
function isProbe(source: Source, { types }: Handler): boolean {
  return types.length > 0 && types.every((type) => isOfType(type, source.language.library.errors.malformed));
}

/** What follows it tries another way, or reports the failure. */
function fallsThroughToFailure(attempt: Node): boolean {
  const siblings = siblingsOf(attempt) ?? [];
  const next = siblings[siblings.indexOf(attempt) + 1];
  const returns = attempt.kind === "try" && statementsOf(attempt.body).at(-1)?.kind === "jump";
  const last = statementsOf(enclosing(attempt, "function")?.body ?? null).at(-1);
  const throws = (node: Node | undefined): boolean => node?.kind === "jump" && node.how === "throw";
  return throws(last) || (returns && (next?.kind === "try" || throws(next)));
}

function onlyCleansUp(body: Node | null): boolean {
  const calls = body
    ? descendants(body, "call", { ownOnly: true }).filter(({ parent }) => parent?.kind !== "call")
    : [];
  return calls.length > 0 && calls.every((call) => CLEAN_UP.test(simpleName(call) ?? ""));
}

/** A failure to log has nowhere to be logged. */
function onlyLogs(source: Source, body: Node | null): boolean {
  const statements = statementsOf(body);
  const logs = (node: Node): boolean =>
    node.kind === "call" && /^(log(ger)?|console)\.\w+$/i.test(source.textOf(node.callee));
  return statements.length > 0 && statements.every(logs);
}

/** The function passes over this one kind of error again and again, as an upgrade does with steps that are done. */
function isRoutine(source: Source, handler: Handler): boolean {
  const { broad } = source.language.library.errors;
  if (handler.types.length === 0 || handler.types.some((type) => isOfType(type, broad))) return false;
  const typesOf = ({ types }: Handler): string => types.map(({ name }) => name).join();
  const others = startingIn(source, "handler", enclosing(handler, "function") ?? handler);
  return others.filter((one) => typesOf(one) === typesOf(handler)).length >= ROUTINE;
}

function emptyHandler(handler: Handler, { source, show }: CodeContext): CodeHit | null {
  const attempt = handler.parent?.kind === "try" ? handler.parent : null;
  const { expected, finalizers } = source.language.library.errors;
  if (!(doesNothing(handler.body) || skipsOnAnyError(source, handler))) return null;
  if (handler.filter || (attempt && fallsThroughToFailure(attempt))) return null;
  // `pass` ends a handler for all practical purposes; an empty brace or `rescue` may go on below the hunk.
  const hasPass = handler.body.some((node) => (node.kind === "other" || node.kind === "jump") && source.isReal(node));
  if (!hasPass && !source.isComplete(handler)) return null;
  if (handler.types.length > 0 && handler.types.every((type) => isOfType(type, expected))) return null;
  if (IGNORED_ON_PURPOSE.test((handler.variable && simpleName(handler.variable)) ?? "") && handler.types.length > 0)
    return null;
  if (onlyLogs(source, attempt?.body ?? null)) return null;
  const owner = enclosing(handler, "function");
  const name = (owner && declaredName(owner)) ?? "";
  if (onlyCleansUp(attempt?.body ?? null) || finalizers?.test(name) || /^[tT]ry[A-Z_]/.test(name)) return null;

  const calls = attempt?.body
    ? descendants(attempt.body, "call", { ownOnly: true }).filter((call) => source.isReal(call))
    : [];
  // While one failure is being dealt with, a second one is dropped so that it does not hide the first.
  const isSecond = enclosing(handler, "handler") !== null;
  const loss = isSecond || isProbe(source, handler) ? undefined : lossAmong(calls);
  // Where a handler has a value, `nil` or `[]` is its answer, as a `return` is elsewhere.
  if (!loss && handler.body.some(({ kind }) => kind === "literal" || kind === "collection")) return null;
  const names = [...new Set((loss ? [loss] : calls).map(({ callee }) => show(callee)))];
  const work = names.length > 0 && names.length <= SHOWN ? names.join(" or ") : "the block above";
  const caught = handler.types.length > 0 ? handler.types.map(show).join(" or ") : "Any error";
  return {
    at: handler,
    identity: `${enclosingSymbol(handler)} ${caught}`,
    isExplained: isExplained(source, handler),
    severity: loss && !isRoutine(source, handler) ? undefined : "Low",
    title: `${caught} is caught and dropped`,
    detail: `If ${work} fails, nothing is logged or passed on, and the code carries on as if it had worked.`,
  };
}

/** `promise.catch(() => {})`. */
function emptyCallback(call: Call, { source, show }: CodeContext): CodeHit | null {
  const [callback] = call.args;
  if (call.callee.kind !== "member" || call.callee.name !== "catch" || callback?.kind !== "function") return null;
  const { body } = callback;
  // A fallback value is an answer only if something takes it.
  const isUnusedValue =
    (body?.kind === "literal" || (body && simpleName(body) === "undefined")) && isDiscarded(source, wrapped(call));
  const isEmpty = isUnusedValue || (body?.kind === "block" && body.statements.length === 0);
  const promise = unwrapped(call.callee.object);
  // On a stored promise it only marks the rejection as handled; whoever awaits that promise still sees it.
  if (!isEmpty || promise.kind !== "call" || onlyCleansUp(promise)) return null;
  if (!source.isComplete(callback)) return null;
  return {
    isExplained: isExplained(source, call),
    at: call,
    severity: lossAmong(descendants(promise, "call", { ownOnly: true })) ? undefined : "Low",
    focus: { start: call.callee.end - "catch".length, end: call.end },
    title: `A failure of ${show(promise.callee)} is caught and dropped`,
    detail: `If ${show(promise.callee)} rejects, the empty callback hides it: nothing is logged or passed on.`,
  };
}

/** `with suppress(Exception)`. */
function broadSuppression(call: Call, { source, show }: CodeContext): CodeHit | null {
  const { suppressors, broad } = source.language.library.errors;
  if (!suppressors || !apiOf(source, call, suppressors)) return null;
  const isBroad = call.args.some((type) => broad?.test(simpleName(type) ?? ""));
  const body = call.parent?.kind === "try" ? call.parent.body : (call.args.at(-1) ?? null);
  if (!isBroad || onlyCleansUp(body) || commentAt(source, call) !== "") return null;
  return {
    at: call,
    severity: body && lossAmong(descendants(body, "call")) ? undefined : "Low",
    title: "Any error is caught and dropped",
    detail: `${show(call.callee)} hides every failure in this block, bugs included, and the code carries on as if it had worked.`,
  };
}

/** Go's `if err != nil {}` and Rust's `if let Err(_) = … {}`. */
function emptyCheck(node: If, { source, show }: CodeContext): CodeHit | null {
  const checksError = source.language.library.errors.failed?.test(source.textOf(node.condition));
  if (!checksError || !doesNothing(statementsOf(node.consequence))) return null;
  if (!source.isComplete(node.consequence ?? node)) return null;
  return {
    isExplained: isExplained(source, node.consequence ?? node),
    at: node,
    title: "An error is checked for and then ignored",
    detail: `The branch for ${show(node.condition)} is empty, so the code carries on as if the call had worked.`,
  };
}

/** Rust's `Err(_) => {}`. */
function* emptyArms({ cases, subject }: Switch, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const arm of cases) {
    const [test, guard] = arm.tests;
    const catchesAll =
      test?.kind === "call" && !guard && source.language.library.errors.failed?.test(source.textOf(test));
    if (!catchesAll || !doesNothing(arm.body) || !source.isComplete(arm.body[0] ?? arm)) continue;
    const work = subject && source.isReal(subject) ? show(subject) : "the call";
    yield {
      at: arm,
      isExplained: isExplained(source, arm),
      title: "An error is matched and dropped",
      detail: `If ${work} fails, this arm does nothing, and the code carries on as if it had worked.`,
    };
  }
}

export const swallowedError: CodeRule & ChangeRule = {
  id: "swallowed-error",
  summary: "An error is caught or checked for, and then nothing is done and no comment says why.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  topics: [{ words: /\bempty \W?(catch|except|rescue)\b|\bswallow\w* (errors?|exceptions?)\b/i, rank: 5 }],
  source: "CWE-390",
  roles: { script: "Low" },
  lintedAs: [
    "no-empty",
    "noEmptyBlockStatements",
    "S110",
    "S112",
    "errcheck",
    "nilerr",
    "EmptyCatchBlock",
    "Lint/SuppressedException",
  ],
  check(context) {
    const { source } = context;
    return [
      ...source.all("handler").map((node) => emptyHandler(node, context)),
      ...source.all("call").map((node) => emptyCallback(node, context)),
      ...source.all("call").map((node) => broadSuppression(node, context)),
      ...discardedResults(context),
      ...source.all("if").map((node) => emptyCheck(node, context)),
      ...source.all("switch").flatMap((node) => [...emptyArms(node, context)]),
    ].filter((hit) => hit !== null);
  },
  checkChange: (context) => (context.file.traits.isDatabaseScript ? newSqlHits(context, emptySqlHandlers) : []),
};
