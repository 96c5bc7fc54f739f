import type { Wait } from "../../../code/syntax/library.ts";
import { callsOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Node } from "../../../code/syntax/nodes.ts";
import { enclosing, isSpread, positionalArguments, receiverOf, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { commentAt, hasText, soleValue, statementOf, wholeChain } from "../../../code/syntax/usage.ts";
import { isPageScript } from "../../../languages/index.ts";
import type { CodeContext, CodeHit, CodeRule, SpanEdit } from "../rule.ts";

const LIMIT = /time_?out|deadline|signal|cancelToken/i;
const SETS_LIMIT = /\btimeout["']? ?[:=]|[a-z]Timeout\((?<!(set|clear)Timeout\()/i;
const WRAPPER = /timeout|deadline|^(race|wait_for|fail_after|move_on_after)$/i;

/** The options come from elsewhere, and may hold a limit. */
function hasUnseenOptions(source: Source, call: Call, { options, limit = LIMIT }: Wait): boolean {
  const given = options === undefined ? [] : positionalArguments(call).slice(options);
  return (
    call.args.some(isSpread) ||
    given.some((argument) => {
      const value = soleValue(source, argument);
      return value.kind === "collection"
        ? value.items.some(isSpread) || hasText(source, value, limit)
        : value.kind !== "function";
    })
  );
}

function isUnderDeadline(node: Node): boolean {
  for (let above = node.parent; above; above = above.parent) {
    const guards = above.kind === "try" ? above.resources : above.kind === "function" ? above.decorators : [above];
    if (guards.some((guard) => guard.kind === "call" && WRAPPER.test(simpleName(guard) ?? ""))) return true;
  }
  return false;
}

/** Any method of the class may then set its limit. */
function isKeptInField(call: Call): boolean {
  const statement = statementOf(call);
  return statement.kind === "assign" && statement.target.kind === "member";
}

function isUnlimited(source: Source, call: Call, wait: Wait): boolean {
  const { limit = LIMIT, setIn } = wait;
  const func = enclosing(call, "function");
  const scope =
    setIn === "call" ? wholeChain(call) : setIn === "function" && func && !isKeptInField(call) ? func : source.root;
  // Out of a hunk's view there may be a limit, unless the client is made and used within one function.
  const isInView =
    scope === source.root ? source.whole || (func !== null && source.isComplete(func)) : source.isComplete(scope);
  if (!isInView || hasText(source, scope, limit) || isUnderDeadline(call) || hasUnseenOptions(source, call, wait))
    return false;
  const receiver = receiverOf(call);
  const isRaced = func !== null && hasText(source, func, /Promise\.race/);
  return !isRaced && !(receiver && hasText(source, soleValue(source, receiver), limit));
}

/** The file limits its other calls, or a loop would stop for good at this one. */
function showsNeed(source: Source, call: Call): boolean {
  const loop = enclosing(call, "loop");
  return (loop !== null && !loop.iterable) || hasText(source, source.root, SETS_LIMIT);
}

function withKeyword({ args }: Call, { keyword }: Wait): SpanEdit[] | undefined {
  const last = args.at(-1);
  return keyword && last ? [{ span: { start: last.end, end: last.end }, text: `, ${keyword}` }] : undefined;
}

function* switchedOff(disabled: RegExp, { source, show }: CodeContext): Iterable<CodeHit> {
  for (const node of [...source.all("pair"), ...source.all("assign")]) {
    const name = node.kind === "pair" ? node.key : simpleName(node.target);
    if (!name || !/timeout/i.test(name) || !disabled.test(source.textOf(node))) continue;
    const func = enclosing(node, "function");
    // In a language with keyword arguments, only those of a request count.
    const isRequest =
      node.parent?.kind !== "call" ||
      /^(get|post|put|patch|delete|request|urlopen|start|\w*Client)$/.test(simpleName(node.parent) ?? "");
    if (
      !isRequest ||
      (node.kind === "assign" && node.target.kind === "name") ||
      /queue|cache/i.test(node.parent?.kind === "call" ? source.textOf(node.parent.callee) : "")
    )
      continue;
    if (
      hasText(
        source,
        func ?? source.root,
        /CancelAfter|CancellationTokenSource\(\w|AddPolicyHandler|ResilienceHandler/,
      ) ||
      isUnderDeadline(node)
    )
      continue;
    yield {
      at: node,
      title: `${show(node)} switches the time limit off`,
      detail: "If the other side stalls, this waits for ever, and so does all that depends on it.",
    };
  }
}

export const missingTimeout: CodeRule = {
  id: "missing-timeout",
  summary: "A network call has no time limit.",
  severity: "Medium",
  confidence: 80,
  effort: "XS",
  source: "CWE-1088",
  roles: { script: "Low" },
  habit: true,
  oncePerChange: true,
  lintedAs: ["S113", "missing-timeout", "noctx", "G112", "G114"],
  *check(context) {
    const { source, show, file } = context;
    const { waits, global, disabled } = source.language.library.timeouts;
    if (disabled) yield* switchedOff(disabled, context);

    if (isPageScript(file.path)) return;
    for (const [call, wait] of callsOf(source, waits)) {
      if ((global && hasText(source, source.root, global)) || !isUnlimited(source, call, wait)) continue;
      // The client that is given a way to connect has the limit.
      if (/^dial/i.test(enclosing(call, "pair")?.key ?? "")) continue;
      if (/nosec|nolint/.test(commentAt(source, call))) continue;
      yield {
        at: call,
        severity: !wait.fallback && showsNeed(source, call) ? undefined : "Low",
        title: `${show(call.callee)} is used with no time limit`,
        detail: `If the other side stalls, this waits ${wait.fallback ? `for ${wait.fallback}` : "for ever"}, and so does all that depends on it.`,
        edits: withKeyword(call, wait),
      };
    }
  },
};
