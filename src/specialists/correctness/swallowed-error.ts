import type { Assign, Call, Handler, If, Node, Span, Switch } from "../../syntax/nodes.ts";
import { declaredName, simpleName, statementsOf, unwrapped } from "../../syntax/shapes.ts";
import type { Source } from "../../syntax/source.ts";
import { descendants, enclosing } from "../../syntax/walk.ts";
import type { CodeContext, CodeHit, CodeRule } from "../rule.ts";

/** Signals that are expected in the normal run of things: catching one by name is a decision, not an oversight. */
const EXPECTED =
  /(^|\.)(ImportError|ModuleNotFoundError|LoadError|KeyError|IndexError|LookupError|AttributeError|Stop(Async)?Iteration|GeneratorExit|KeyboardInterrupt|SystemExit|Interrupt|CancelledError|(Operation|Task)CanceledException|FileNotFoundError|FileExistsError|ProcessLookupError|BrokenPipeError|ENOENT|EEXIST|ESRCH|EPIPE|Empty|DoesNotExist|ClassNotFoundException|NoSuch(Method|Field)Exception|ObjectDisposedException)$/;
/** Where a failure changes nothing that could still be acted on. */
const CLEAN_UP =
  /^(close|dispose|unlink|rm|rmdir|rmtree|rmSync|unlinkSync|remove(All)?|kill|cancel|abort|rollback|disconnect|destroy|shutdown|releaseLock|cleanup|terminate)(Async|Quietly)?$/i;
const IGNORED_ON_PURPOSE = /^\$?(_\w*|ignored?|expected|unused)$/i;
const SHOWN = 3;

function doesNothing(statements: readonly Node[]): boolean {
  return statements.every((node) => {
    if (node.kind === "block") return doesNothing(node.statements);
    if (node.kind === "literal") return node.type === "null";
    if (node.kind === "collection") return node.items.length === 0;
    return node.kind === "other" && /^(pass_statement|ellipsis|empty_statement|unit_expression)$/.test(node.type);
  });
}

/** A comment in it, at the end of its last line or on the line above says that the silence is meant. */
function isExplained(source: Source, span: Span): boolean {
  const { line, endLine } = source.linesOf(span);
  return source.comments.some((comment) => {
    const at = source.lineAt(comment.end - 1);
    const isExcuse = /^\W*(TODO|FIXME|noqa|pylint|nolint\b$)/.test(source.textOf(comment));
    return (
      at >=
        line -
          (span.start > comment.start && /ignor|best.effort|intention|deliberat|safe to/i.test(source.textOf(comment))
            ? 1
            : 0) &&
      at <= endLine &&
      !isExcuse
    );
  });
}

function onlyCleansUp(body: Node | null): boolean {
  const calls = body
    ? descendants(body, "call", { ownOnly: true }).filter(({ parent }) => parent?.kind !== "call")
    : [];
  return calls.length > 0 && calls.every((call) => CLEAN_UP.test(simpleName(call) ?? ""));
}

function emptyHandler(handler: Handler, { source, show }: CodeContext): CodeHit | null {
  const attempt = handler.parent?.kind === "try" ? handler.parent : null;
  if (!doesNothing(handler.body) || handler.filter || isExplained(source, handler)) return null;
  // `pass` ends a handler for all practical purposes; an empty brace or `rescue` may go on below the hunk.
  const hasPass = handler.body.some((node) => node.kind === "other" && source.isReal(node));
  if (!hasPass && !source.isComplete(handler)) return null;
  if (handler.types.length > 0 && handler.types.every(({ name }) => EXPECTED.test(name))) return null;
  if (IGNORED_ON_PURPOSE.test((handler.variable && simpleName(handler.variable)) ?? "") && handler.types.length > 0)
    return null;
  const owner = enclosing(handler, "function");
  if (
    onlyCleansUp(attempt?.body ?? null) ||
    /^(__del__|closeQuietly|try[A-Z_]\w*)$/.test((owner && declaredName(owner)) ?? "")
  )
    return null;

  const calls = attempt?.body
    ? descendants(attempt.body, "call", { ownOnly: true }).filter((call) => source.isReal(call))
    : [];
  const names = [...new Set(calls.map(({ callee }) => show(callee)))];
  const work = names.length > 0 && names.length <= SHOWN ? names.join(" or ") : "the block above";
  const caught = handler.types.length > 0 ? handler.types.map(show).join(" or ") : "Any error";
  return {
    at: handler,
    title: `${caught} is caught and dropped`,
    detail: `If ${work} fails, nothing is logged or passed on, and the code carries on as if it had worked.`,
  };
}

/** `promise.catch(() => {})`. */
function emptyCallback(call: Call, { source, show }: CodeContext): CodeHit | null {
  const [callback] = call.args;
  if (call.callee.kind !== "member" || call.callee.name !== "catch" || callback?.kind !== "function") return null;
  const isEmpty = callback.body?.kind === "block" && callback.body.statements.length === 0;
  const promise = unwrapped(call.callee.object);
  // On a stored promise it only marks the rejection as handled; whoever awaits that promise still sees it.
  if (!isEmpty || promise.kind !== "call" || onlyCleansUp(promise)) return null;
  if (!source.isComplete(callback) || isExplained(source, call)) return null;
  return {
    at: call,
    focus: { start: call.callee.end - "catch".length, end: call.end },
    title: `A failure of ${show(promise.callee)} is caught and dropped`,
    detail: `If ${show(promise.callee)} rejects, the empty callback hides it: nothing is logged or passed on.`,
  };
}

/** Go's `_ = err`. */
function discardedError(node: Assign, { source, show }: CodeContext): CodeHit | null {
  const isDiscard =
    simpleName(node.target) === "_" && node.value?.kind === "name" && /^(err|\w+Err)$/.test(node.value.name);
  if (!isDiscard || !node.value || isExplained(source, node)) return null;
  return {
    at: node,
    title: `${show(node.value)} is thrown away`,
    detail: `Assigning ${show(node.value)} to \`_\` quiets the compiler, and the code carries on as if the call had worked.`,
  };
}

/** Go's `if err != nil {}` and Rust's `if let Err(_) = … {}`. */
function emptyCheck(node: If, { source, show }: CodeContext): CodeHit | null {
  const checksError = /^(\w*[eE]rr != nil|let Err\(.*)$/s.test(source.textOf(node.condition));
  if (!checksError || !doesNothing(statementsOf(node.consequence))) return null;
  if (!source.isComplete(node.consequence ?? node) || isExplained(source, node.consequence ?? node)) return null;
  return {
    at: node,
    title: "An error is checked for and then ignored",
    detail: `The branch for ${show(node.condition)} is empty, so the code carries on as if the call had worked.`,
  };
}

/** Rust's `Err(_) => {}`. */
function* emptyArms({ cases, subject }: Switch, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const arm of cases) {
    const catchesAll = /^Err\((_\w*|[a-z]\w*|\.\.)\)\s*=>/.test(source.textOf(arm));
    if (!catchesAll || !doesNothing(arm.body) || !source.isComplete(arm.body[0] ?? arm) || isExplained(source, arm))
      continue;
    const work = subject && source.isReal(subject) ? show(subject) : "the call";
    yield {
      at: arm,
      title: "An error is matched and dropped",
      detail: `If ${work} fails, this arm does nothing, and the code carries on as if it had worked.`,
    };
  }
}

export const swallowedError: CodeRule = {
  id: "swallowed-error",
  summary: "An error is caught or checked for, and then nothing is done and no comment says why.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "CWE-390",
  roles: { script: "Low" },
  check(context) {
    const { source } = context;
    return [
      ...source.all("handler").map((node) => emptyHandler(node, context)),
      ...source.all("call").map((node) => emptyCallback(node, context)),
      ...source.all("assign").map((node) => discardedError(node, context)),
      ...source.all("if").map((node) => emptyCheck(node, context)),
      ...source.all("switch").flatMap((node) => [...emptyArms(node, context)]),
    ].filter((hit) => hit !== null);
  },
};
