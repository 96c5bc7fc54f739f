/** Application code looks a record up, and creates it when the lookup came up empty. */

import type { Call, Node } from "../../../../code/syntax/nodes.ts";
import { enclosing, enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { wordsOf } from "../../../../shared/wording.ts";
import type { CodeContext, CodeHit } from "../../rule.ts";
import { emptyAt } from "./absence.ts";
import { DatabaseCalls, type TableAccess } from "./database-calls.ts";

/** Matched against a function's words: it takes a lock, or deals with the conflict. */
const PROTECTED =
  /\b(\w?lock(ed|s)?|updlock|holdlock|synchronized?|mutex|semaphore|serializable|for update|on conflict|on duplicate|integrity|duplicate (key|entry)|dup entry|not unique|unique (violation|constraint)|constraint violation|db update exception|p 2002|23505|23000|2601|11000|1062|2627|skip duplicates|ignore conflicts|duplicated key)\b/;
/** Rows that people race to make by a double click, and whose twin does real harm. */
const MUST_BE_UNIQUE =
  /(user|account|customer|member|subscriber|subscription|payment|charge|order|invoice|vote|redemption|booking|reservation)s?$/i;
const NOT_A_LOCK = /\b[bc]lock(ed|s)?\b/g;

function outermostFunction(node: Node): Node | null {
  let owner = enclosing(node, "function");
  while (owner?.parent?.kind === "call" && enclosing(owner, "function")) owner = enclosing(owner, "function");
  return owner;
}

function isProtected(scope: Node, source: Source): boolean {
  let text = "";
  let from = Math.min(scope.start, ...(scope.kind === "function" ? scope.decorators.map(({ start }) => start) : []));
  for (const comment of source.commentsWithin(scope)) {
    text += source.textOf({ start: from, end: comment.start });
    from = comment.end;
  }
  const words = wordsOf(text + source.textOf({ start: from, end: scope.end })).join(" ");
  return PROTECTED.test(words.replace(NOT_A_LOCK, ""));
}

function lookupFor(insert: TableAccess, calls: DatabaseCalls): TableAccess | null {
  // `if (!user) user = new User(); … save(user)` decides where the object is made, not where it is stored.
  for (const place of [insert.call, calls.entityOf(insert.call)]) {
    for (const empty of place ? emptyAt(place) : []) {
      const lookup = calls.lookupBehind(empty);
      if (lookup?.subjects.some((subject) => insert.subjects.includes(subject))) return lookup;
    }
  }
  return null;
}

export function* racesInCode({ source, show, budget }: CodeContext): Iterable<CodeHit> {
  const calls = new DatabaseCalls(source);
  const reported = new Set<Call>();
  const protectedScopes = new Map<Node, boolean>();
  for (const call of source.all("call")) {
    const insert = calls.insertAt(call);
    const lookup = insert && lookupFor(insert, calls);
    if (!lookup || reported.has(lookup.call)) continue;
    const scope = outermostFunction(call) ?? source.root;
    if (!protectedScopes.has(scope)) {
      budget.charge(source.comments.length);
      protectedScopes.set(scope, isProtected(scope, source));
    }
    if (protectedScopes.get(scope)) continue;
    reported.add(lookup.call);
    const isInView = source.whole || source.isComplete(scope);
    yield {
      at: call,
      focus: { start: Math.min(lookup.call.start, call.start), end: Math.max(lookup.call.end, call.end) },
      trail: [
        { span: lookup.call, note: "looks for the row" },
        { span: call, note: "creates it when absent" },
      ],
      likeness: `${enclosingSymbol(call)} ${source.textOf(call.callee)}`,
      title: `The check and ${show(call.callee)} can race`,
      detail: `Two callers can both get nothing from ${show(lookup.call)}, and then both create the row: one fails on a unique key, or the row is duplicated.${isInView ? "" : " No lock or handler for the conflict is in the part of the function that the diff shows."}`,
      severity: insert.subjects.some((subject) => MUST_BE_UNIQUE.test(subject)) ? undefined : "Low",
      confidence: isInView ? 75 : 60,
    };
  }
}
