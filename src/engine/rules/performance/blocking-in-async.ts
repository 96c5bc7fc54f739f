import type { Blocking } from "../../../code/syntax/library.ts";
import { callsOf, ownersOf, runnerOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Func, Member, Node } from "../../../code/syntax/nodes.ts";
import { declaredName, enclosing, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { hasText, mentionsOf, wrapped } from "../../../code/syntax/usage.ts";
import { declarationsOf, isFuture } from "../futures.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

/** Nothing else is waiting to run yet. */
const STARTS_UP = /^(main|Main|bootstrap|lifespan|startup)$/;
const PREPARES = /^(init(iali[sz]e)?|set[uU]p|start|load|register|configure)($|[A-Z_])/;
const SERVER_PATH = /(^|[/.])(server|routes?|routers?|controllers?|handlers?|api|middlewares?|resolvers?)[/.]/i;
const FINISHED = /\b(WhenAll|WhenAny|allOf|IsCompleted\w*|RanToCompletion|isDone)\b/;

function asyncRunner(source: Source, node: Node): Func | null {
  const func = runnerOf(source, node);
  if (!func || !source.isReal(func)) return null;
  const { futures } = source.language.library;
  // Where there is no `await`, a function is asynchronous by what it returns.
  const isAsync =
    func.modifiers.some((word) => word === "async" || word === "suspend") ||
    (!futures?.await && futures?.types.test(func.returns?.name ?? ""));
  return isAsync && !STARTS_UP.test(declaredName(func) ?? "") ? func : null;
}

function isAwaited(node: Node): boolean {
  for (
    let outer: Node | null = wrapped(node);
    outer && outer !== node;
    outer = outer.kind === "unary" ? outer.operand : null
  ) {
    if (outer.kind === "unary" && outer.operator === "await") return true;
  }
  return false;
}

function blocks(source: Source, call: Call, { except }: Blocking): boolean {
  return !isAwaited(call) && !ownersOf(source, call).some((owner) => except?.test(owner));
}

function servesRequests(func: Func, path: string): boolean {
  return (
    (SERVER_PATH.test(path) && !PREPARES.test(declaredName(func) ?? "")) ||
    func.decorators.length > 0 ||
    func.parameters.some(({ target }) => /^_?(req|request|res|reply|ctx)$/.test(simpleName(target) ?? ""))
  );
}

function stalled(at: Node, name: string, func: Func, { show }: CodeContext, instead: string): CodeHit {
  const runner = func.id ? show(func.id) : "this async function";
  return {
    at,
    title: `${name} blocks inside ${runner}`,
    detail: `${name} holds the thread until it is done, so other tasks that share the thread wait too. ${instead} would not.`,
  };
}

/** Under a lock, letting other tasks run can deadlock, and C# does not allow it. */
function mayAwait(source: Source, call: Call, func: Func): boolean {
  const isStatement = call.parent?.kind === "block" && enclosing(call, "function") === func;
  return isStatement && !hasText(source, func, /lock|mutex|monitor|semaphore/i);
}

function* blockingCalls(blocking: Blocking, context: CodeContext): Iterable<CodeHit> {
  const { source, show, file } = context;
  const helpers = new Map<Func, Call>();
  const severityIn = (func: Func, isBrief = false): "Low" | undefined =>
    isBrief || (blocking.mattersInServers && !servesRequests(func, file.path)) ? "Low" : undefined;
  for (const [call, { instead, isBrief, awaited }] of callsOf(source, blocking.calls)) {
    if (!blocks(source, call, blocking)) continue;
    const func = asyncRunner(source, call);
    const helper = enclosing(call, "function");
    if (func)
      yield {
        ...stalled(call, show(call.callee), func, context, `Using ${instead}`),
        severity: severityIn(func, isBrief),
        edits:
          awaited?.needs.test(source.text) && mayAwait(source, call, func)
            ? [{ span: call.callee, text: awaited.callee }]
            : undefined,
      };
    else if (helper?.id && !isBrief && !blocking.mattersInServers && helper.decorators.length === 0)
      helpers.set(helper, call);
  }
  for (const call of helpers.size > 0 ? source.all("call") : []) {
    const [helper] = declarationsOf(source, call);
    const inner = helper && helpers.get(helper);
    const func = inner && !isAwaited(call) && asyncRunner(source, call);
    if (func)
      yield {
        ...stalled(
          call,
          show(call.callee),
          func,
          context,
          `Running it, with its ${show(inner.callee)}, on a worker thread`,
        ),
        trail: [{ span: inner, note: "blocks" }],
      };
  }
}

/** The object of `.Result` or `.Wait()` is a future that may not have finished. */
function isUnfinished(source: Source, { object, start }: Member, func: Func): boolean {
  if (object.kind === "call")
    return (
      isFuture(source, object) || source.language.library.futures?.continued?.test(simpleName(object) ?? "") === true
    );
  const variable = source.variables.of(object);
  if (!variable || hasText(source, { start: func.start, end: start }, FINISHED)) return false;
  const holdsFuture = variable.bindings.some(
    ({ type, value, path }) =>
      path.length === 0 &&
      (source.language.library.futures?.types.test(type?.name ?? "") || (value !== null && isFuture(source, value))),
  );
  return (
    holdsFuture &&
    !mentionsOf(source, variable).some(
      (use) =>
        use.start < start &&
        (isAwaited(use) || (use.parent?.kind === "member" && use.parent.name === "ConfigureAwait")),
    )
  );
}

function* waitsForFutures({ waits }: Blocking, context: CodeContext): Iterable<CodeHit> {
  const { source, show } = context;
  for (const member of waits ? source.all("member") : []) {
    const func = waits?.test(member.name) && asyncRunner(source, member);
    if (func && isUnfinished(source, member, func))
      yield stalled(member, show(member), func, context, "Waiting for it asynchronously");
  }
}

export const blockingInAsync: CodeRule = {
  id: "blocking-in-async",
  summary: "An async function sleeps, waits or does I/O in a way that blocks its thread.",
  severity: "Medium",
  confidence: 85,
  effort: "S",
  source: "CWE-1322",
  habit: true,
  lintedAs: ["ASYNC210", "ASYNC221", "ASYNC230", "ASYNC251", "n/no-sync", "CA1849", "VSTHRD103"],
  check(context) {
    const { blocking } = context.source.language.library;
    return blocking ? [...blockingCalls(blocking, context), ...waitsForFutures(blocking, context)] : [];
  },
};
