import { exits } from "../../../code/flow/exits.ts";
import { apiOf, callsOf } from "../../../code/syntax/library-calls.ts";
import type { Block, Call, Func, If, Node } from "../../../code/syntax/nodes.ts";
import { descendants, enclosing, simpleName, statementsOf, unwrapped } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { isDiscarded, siblingsOf, wrapped } from "../../../code/syntax/usage.ts";
import type { ChangeRule, CodeContext, CodeHit, CodeRule } from "../rule.ts";
import { lostReturns, prefixing } from "./missing-return/lost.ts";

const REFUSAL = /\b4\d\d\b|error|forbid|unauthori|bad_?request|not_?(found|allowed)/i;
const ASKS_IF_SENT = /headersSent|writableEnded|performed\?|\.sent\b|isCommitted|IsAborted|Written\(/;
const ERROR_TYPE = /^[A-Z]\w*(Error|Exception)$|^(Error|Exception|PermissionDenied|Http404)$/;
const CALLBACK = /^(next|callback|cb|done)$/;
const MIN_ALIKE = 2;
const LISTENS = /^(on|once|add\w*|push|set\w*|catch)$/;

/** Where results are declared or are errors, `return` cannot simply be put before a call. */
const returnsAnything = ({ language }: Source): boolean =>
  !language.traits.typedSignatures && !language.library.errors.fallible;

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

/** `if (…) { reject(error); }`, after which the work that was refused is started all the same. */
function worksAfterRejecting(call: Call, { source, show }: CodeContext): CodeHit | null {
  const { callee, parent } = call;
  const guard = parent?.kind === "block" && parent.statements.at(-1) === call ? parent.parent : parent;
  if (callee.kind !== "name" || callee.name !== "reject" || guard?.kind !== "if" || guard.alternative) return null;
  const executor = source.variables.of(callee)?.bindings[0]?.node.parent;
  const siblings = guard.condition === call ? [] : (siblingsOf(guard) ?? []);
  if (executor?.parent?.kind !== "call" || simpleName(executor.parent) !== "Promise") return null;
  // Settling a second time does nothing, and listeners and timers often settle a promise and then tidy up.
  if (enclosing(call, "function") !== executor) return null;
  const next = siblings
    .slice(siblings.indexOf(guard) + 1)
    .find((one) => descendants(one, "call").some((inner) => !/^(resolve|reject)$/.test(simpleName(inner) ?? "")));
  if (!next || !source.isReal(next)) return null;
  return {
    at: call,
    title: `The function goes on after ${show(callee)}`,
    detail: `Rejecting does not leave the function, so line ${source.lineAt(next.start)} still runs, in the very case that was refused.`,
    edits: prefixing(call, "return "),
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

/** A function ends with two branches that each work out its result, and only one returns it. */
function returnedByOneBranch(func: Func, { source, show }: CodeContext): CodeHit | null {
  const last = statementsOf(func.body).at(-1);
  if (last?.kind !== "if" || source.language.scoping.implicitReturn || !source.isComplete(func)) return null;
  const ends = [last.consequence, last.alternative].map((branch) => statementsOf(branch).at(-1));
  const given = ends.find((one) => one?.kind === "jump" && one.how === "return");
  const made = ends.find((one) => one?.kind === "assign");
  const value = given?.kind === "jump" ? given.value : null;
  if (value?.kind !== "name" || made?.kind !== "assign" || source.textOf(made.target) !== source.textOf(value))
    return null;
  const scope = source.variables.of(value)?.scope;
  if (!scope || scope.start < func.start || /\b(global|nonlocal|static)\s/.test(source.textOf(func.body ?? func)))
    return null;
  return {
    at: last,
    focus: value,
    trail: [{ span: made.target, note: "worked out, and not returned" }],
    title: `Only one branch returns ${show(value)}`,
    detail: `The other branch sets ${show(value)} on line ${source.lineAt(made.start)}, and the function then ends with no result.`,
  };
}

/** What a branch does last before it leaves: its callee, and the first word of a message. */
function lastActOf(branch: Node | null, source: Source): { act: string; call: Call; leaves: boolean } | null {
  const statements = statementsOf(branch);
  const last = statements.at(-1);
  const leaves = last?.kind === "jump" && last.how === "return";
  const statement = statements.at(leaves ? -2 : -1);
  const call = statement && unwrapped(statement);
  if (call?.kind !== "call" || call.args.length === 0) return null;
  const words = call.args.map((one) => /^f?["'`](\w*)/.exec(source.textOf(one))?.[1] ?? source.textOf(one));
  // A message that opens with a tag or a sign may say anything.
  if (words[0] === "") return null;
  return { act: `${source.textOf(call.callee)}(${words.join()})`, call, leaves };
}

/** Guards in a row that each do the same and leave, and one among them that does the same and runs on. */
function oddBranchOut({ statements }: Block, { source, show }: CodeContext): CodeHit | null {
  const armsOf = (node: Node | null): If[] => (node?.kind === "if" ? [node, ...armsOf(node.alternative)] : []);
  const arms = statements.flatMap(armsOf);
  const ends = arms.length > MIN_ALIKE ? arms.map(({ consequence }) => lastActOf(consequence, source)) : [];
  for (const [at, end] of ends.entries()) {
    const alike = ends.filter((one) => one !== end && one?.act === end?.act);
    const arm = arms[at];
    if (!end || !arm || end.leaves || alike.length < MIN_ALIKE || !alike.every((one) => one?.leaves)) continue;
    const [next] = afterBranch(wrapped(end.call));
    if (
      !next ||
      !source.isReal(next) ||
      exits(arm.consequence) ||
      ![ends[at - 1], ends[at + 1]].some((one) => one?.act === end.act)
    )
      continue;
    return {
      at: arm,
      focus: end.call.callee,
      trail: alike.flatMap((one) => (one ? [{ span: one.call.callee, note: "this one then returns" }] : [])),
      title: `The function goes on after ${show(end.call.callee)}`,
      detail: `${alike.length} branches beside it end with a like call and then return. This one runs on to line ${source.lineAt(next.start)}.`,
    };
  }
  return null;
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
    yield* source
      .all("call")
      .flatMap(
        (call) =>
          thrownAway(call, context) ?? callsBackTwice(call, context) ?? worksAfterRejecting(call, context) ?? [],
      );
    yield* source.all("function").flatMap((func) => returnedByOneBranch(func, context) ?? []);
    yield* source.all("block").flatMap((block) => oddBranchOut(block, context) ?? []);
  },
  checkChange: lostReturns,
};
