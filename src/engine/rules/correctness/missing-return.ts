import { exits } from "../../../code/flow/exits.ts";
import { apiOf, callsOf } from "../../../code/syntax/library-calls.ts";
import type { Call, Jump, Node } from "../../../code/syntax/nodes.ts";
import {
  descendants,
  enclosing,
  enclosingSymbol,
  simpleName,
  statementsOf,
  unwrapped,
} from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isCondition, nullTestOf } from "../../../code/syntax/truth.ts";
import { isDiscarded, siblingsOf, startingIn, statementOf, wrapped } from "../../../code/syntax/usage.ts";
import { withoutSpacing } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import { changedMatching, counterpartOf, type InSource, removedEvidence } from "../both-sides.ts";
import { replacementFor } from "../replacement.ts";
import type { ChangeContext, ChangeRule, CodeContext, CodeHit, CodeRule, LineHit, SpanEdit } from "../rule.ts";
import { showerOf } from "../show.ts";

const REFUSAL = /\b4\d\d\b|error|forbid|unauthori|bad_?request|not_?(found|allowed)/i;
const ASKS_IF_SENT = /headersSent|writableEnded|performed\?|\.sent\b|isCommitted|IsAborted|Written\(/;
const ERROR_TYPE = /^[A-Z]\w*(Error|Exception)$|^(Error|Exception|PermissionDenied|Http404)$/;
const CALLBACK = /^(next|callback|cb|done)$/;
const LISTENS = /^(on|once|add\w*|push|set\w*|catch)$/;
const LOGS = /\b(log|logger|logging|console|winston|slog)\b/i;

/** Where results are declared or are errors, `return` cannot simply be put before a call. */
const returnsAnything = ({ language }: Source): boolean =>
  !language.traits.typedSignatures && !language.library.errors.fallible;
const prefixing = ({ start }: Node, text: string): SpanEdit[] => [{ span: { start, end: start }, text }];
const onlyLogs = (source: Source, node: Node): boolean => node.kind === "call" && LOGS.test(source.textOf(node.callee));

/** The statements that run after a branch ends, up to the first that leaves. Empty if the node is in no branch. */
function afterBranch(statement: Node): Node[] {
  const following: Node[] = [];
  let hasLeftBranch = false;
  for (
    let node = statement;
    node.parent && !/^(function|loop|case|class)$/.test(node.parent.kind);
    node = node.parent
  ) {
    const siblings = siblingsOf(node) ?? [];
    for (const next of siblings.slice(siblings.indexOf(node) + 1)) {
      if (hasLeftBranch) following.push(next);
      if (exits(next)) return following;
    }
    hasLeftBranch ||= node.parent.kind === "if" || node.parent.kind === "handler";
  }
  return following;
}

/** The reply that a statement sends on its ordinary path. */
function replyOf(source: Source, statement: Node | null | undefined): Call | undefined {
  if (statement?.kind === "try") return statementsOf(statement.body).flatMap((one) => replyOf(source, one) ?? [])[0];
  if (statement?.kind === "if")
    return statement.alternative
      ? statementsOf(statement.consequence).flatMap((one) => replyOf(source, one) ?? [])[0]
      : undefined;
  const value = statement?.kind === "jump" ? statement.value : statement;
  const call = value && unwrapped(value);
  if (call?.kind !== "call") return undefined;
  const passesOn = call.callee.kind === "name" && call.callee.name === "next" && call.args.length === 0;
  return passesOn || apiOf(source, call, source.language.idioms.sendsReply) ? call : undefined;
}

function runsOn(call: Call, { source, show }: CodeContext): CodeHit | null {
  const statement = wrapped(call);
  const isStatement =
    siblingsOf(statement) || (statement.parent?.kind === "if" && statement.parent.condition !== statement);
  if (!isStatement || !isDiscarded(source, statement)) return null;
  const following = afterBranch(statement);
  if (following.some((next) => ASKS_IF_SENT.test(source.textOf(next)))) return null;
  // `end()` only finishes what was sent.
  const second = following
    .flatMap((next) => replyOf(source, next) ?? [])
    .find((one) => one.args.length > 0 || simpleName(one) !== "end");
  const isRefusal =
    statement.parent?.kind !== "handler" && !enclosing(call, "handler") && REFUSAL.test(source.textOf(call));
  const works = (next: Node): boolean => next.kind === "assign" && descendants(next, "call").length > 0;
  const next = second ?? (isRefusal ? following.find(works) : undefined);
  if (!next || !source.isReal(next)) return null;
  const isLast = (siblingsOf(statement)?.at(-1) ?? statement) === statement;
  return {
    at: call,
    title: `The handler goes on after ${show(call.callee)}`,
    detail: `Nothing leaves the function once this reply is sent, so ${show(next)} on line ${source.lineAt(next.start)} still runs${second ? " and answers a second time" : ""}.`,
    edits: isLast && returnsAnything(source) ? prefixing(statement, "return ") : undefined,
  };
}

/** The callback that a statement calls, or that it hands on as the last step of its branch. */
function callbackUsedBy(call: Call): Node | undefined {
  const isCallback = (node: Node): boolean => node.kind === "name" && CALLBACK.test(node.name);
  if (isCallback(call.callee)) return call.callee;
  const last = call.args.at(-1);
  if (!last || siblingsOf(call)?.at(-1) !== call || LISTENS.test(simpleName(call) ?? "")) return undefined;
  const inner = last.kind === "function" && call.parent?.parent?.kind === "if" ? statementsOf(last.body).at(-1) : last;
  const used = inner?.kind === "call" && inner !== last ? inner.callee : inner;
  return used && isCallback(used) ? used : undefined;
}

/** `if (err) { callback(err); }`, after which the callback is called again. */
function callsBackTwice(call: Call, { source, show }: CodeContext): CodeHit | null {
  const callee = siblingsOf(call) && callbackUsedBy(call);
  if (!callee || !isDiscarded(source, call)) return null;
  const variable = source.variables.of(callee);
  if (variable?.bindings[0]?.node.kind !== "parameter") return null;
  // It is called or handed on by a statement that always runs.
  const again = afterBranch(call)
    .filter(({ kind }) => kind === "call" || kind === "jump" || kind === "unary")
    .flatMap((next) => descendants(next, "name"))
    .find((use) => use.parent?.kind === "call" && source.variables.of(use) === variable);
  if (!again || !source.isReal(again)) return null;
  return {
    at: call,
    title: `The function goes on after ${show(call.callee)}`,
    detail: `Nothing leaves the function here, so ${show(callee)} is used again on line ${source.lineAt(again.start)} and runs twice.`,
    edits: siblingsOf(call)?.at(-1) === call && returnsAnything(source) ? prefixing(call, "return ") : undefined,
  };
}

function thrownAway(call: Call, { source, show }: CodeContext): CodeHit | null {
  if (!siblingsOf(call) || !isDiscarded(source, call) || !source.isComplete(call)) return null;
  const name = simpleName(call) ?? "";
  const isMade =
    call.form === "new" || (call.callee.kind === "name" && source.language.scoping.variables === "function");
  const isError = isMade && ERROR_TYPE.test(name);
  if (!isError && !apiOf(source, call, source.language.idioms.makesReply)) return null;
  return {
    at: call,
    title: isError
      ? `${show(call.callee)} is made but never raised`
      : `The result of ${show(call.callee)} is not returned`,
    detail: `${show(call)} only makes a value. Nothing takes it, so the code goes on as if this line were not there.`,
    edits: isError ? undefined : prefixing(call, "return "),
  };
}

const FILLS = /^(\.(append|extend|push|add|update|set|sort|insert)\(|\[[^\]]*\] ?=[^=])/;

/** The function still finds the value, but now only tests and logs it. */
function isLeftUnused(name: string, after: InSource): boolean {
  const { source, node } = after;
  const uses = startingIn(source, "name", node).filter((use) => use.name === name);
  const isLookedAt = (use: Node): boolean =>
    isCondition(use) || (use.parent !== null && nullTestOf(use.parent) !== null) || onlyLogs(source, statementOf(use));
  const isSet = (use: Node): boolean => use.parent?.kind === "assign" && use.parent.target === use;
  const last = uses.slice(uses.findLastIndex(isSet));
  // What is made here and then only filled in is of no use unless it is handed on.
  const isFilled = ({ parent }: Node): boolean =>
    (parent?.kind === "member" || parent?.kind === "index") &&
    FILLS.test(source.textOf(statementOf(parent)).slice(name.length)) &&
    statementOf(parent).start === parent.start;
  return last.some(isSet) && last.every((use) => isSet(use) || isLookedAt(use) || isFilled(use));
}

/** The call that was returned is now a statement, in a function whose other paths still give a result. */
function nowDiscarded(value: Node, old: Source, { source, node }: InSource, line: number): Node | undefined {
  const text = withoutSpacing(old.textOf(value));
  const call = startingIn(source, "call", node).find(
    (one) => source.lineAt(one.start) === line && withoutSpacing(source.textOf(wrapped(one))) === text,
  );
  const statement = call && wrapped(call);
  if (!statement || !isDiscarded(source, statement) || apiOf(source, call, source.language.idioms.sendsReply))
    return undefined;
  const siblings = siblingsOf(statement) ?? [];
  const givesResults = descendants(node, "jump", { ownOnly: true }).some((jump) => jump.how === "return" && jump.value);
  return givesResults && siblings.at(-1) === statement ? statement : undefined;
}

function lostReturn(source: Source, jump: Jump, context: ChangeContext): LineHit | null {
  const { file, change } = context;
  const oldLine = source.lineAt(jump.start);
  const func = enclosing(jump, "function");
  const after = func && jump.value && counterpartOf({ source, node: func }, oldLine, context);
  if (!after || !jump.value || after.node.kind !== "function" || source.language.scoping.implicitReturn) return null;
  const line = file.placeOfRemoval(oldLine);
  const discarded = nowDiscarded(jump.value, source, after, line);
  if (!discarded && !(jump.value.kind === "name" && isLeftUnused(jump.value.name, after))) return null;
  const shown = showerOf(source, change)(jump.value);
  return {
    line,
    symbol: enclosingSymbol(after.node),
    title: `${shown} is no longer returned`,
    detail: `The function still works out ${shown}, but now drops it and goes on, so its callers get another result.`,
    evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
    replacement: discarded && replacementFor(prefixing(discarded, "return "), after.source, context),
  };
}

/** Most removed returns are only rewritten, and those are not worth a parse of the old side. */
function mayLoseReturn(file: ChangedFile): boolean {
  const values = changedMatching(file, "old", /\breturn\b/).map(([, text]) =>
    text.replace(/^.*?\breturn\b/, "").trim(),
  );
  const added = new Set(values.length > 0 ? Array.from(file.changedLines("new"), ([, text]) => text.trim()) : []);
  return values.some(
    (value) => added.has(value) || (/^\$?(?!true|false|null|None)\w+;?$/.test(value) && !added.has(`return ${value}`)),
  );
}

export const missingReturn: CodeRule & ChangeRule = {
  id: "missing-return",
  summary: "A handler goes on after it has replied, or a reply, an error or a result is made and then dropped.",
  severity: "Medium",
  confidence: 85,
  effort: "XS",
  source: "CWE-698",
  roles: { script: "Low", example: "Low" },
  *check(context) {
    const { source } = context;
    for (const [call] of callsOf(source, source.language.idioms.sendsReply)) {
      const hit = runsOn(call, context);
      if (hit) yield hit;
    }
    yield* source.all("call").flatMap((call) => thrownAway(call, context) ?? callsBackTwice(call, context) ?? []);
  },
  checkChange(context) {
    const { file, parsed } = context;
    if (file.diff.status === "deleted" || !mayLoseReturn(file)) return [];
    return parsed.sources("old").flatMap((source) =>
      source
        .all("jump")
        .filter(({ how, start }) => how === "return" && file.isRemoved(source.lineAt(start)))
        .flatMap((jump) => lostReturn(source, jump, context) ?? []),
    );
  },
};
