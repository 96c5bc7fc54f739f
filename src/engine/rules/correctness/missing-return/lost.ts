import { exits } from "../../../../code/flow/exits.ts";
import { apiOf } from "../../../../code/syntax/library-calls.ts";
import type { Func, Jump, Node } from "../../../../code/syntax/nodes.ts";
import {
  declaredName,
  descendants,
  enclosing,
  enclosingSymbol,
  simpleName,
  statementsOf,
  unwrapped,
} from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { isCondition, nullTestOf } from "../../../../code/syntax/truth.ts";
import { isDiscarded, siblingsOf, startingIn, statementOf, wrapped } from "../../../../code/syntax/usage.ts";
import { withoutSpacing, wordsOf } from "../../../../shared/wording.ts";
import type { ChangedFile } from "../../../ingest/changed-file.ts";
import { addedIn, changedMatching, counterpartOf, type InSource, removedEvidence } from "../../both-sides.ts";
import { isFuture } from "../../futures.ts";
import { replacementFor } from "../../replacement.ts";
import type { ChangeContext, LineHit, SpanEdit } from "../../rule.ts";
import { showerOf } from "../../show.ts";

import { ChangedRepository } from "../names/repository.ts";

const ABSENCE = /^\(?(?:(?:!|not )([\w$.>-]+)|([\w$.>-]+) (?:is None|===? (?:null|undefined)))\)?$/;
/** The words of a name that asks for something. */
const QUERY = /^(find|is|has|can|to|calculate|compute)( |$)|^get |^\w+ by /;
const LOGS = /\b(log|logger|logging|console|winston|slog)\b/i;

export const prefixing = ({ start }: Node, text: string): SpanEdit[] => [{ span: { start, end: start }, text }];
const onlyLogs = (source: Source, node: Node): boolean => node.kind === "call" && LOGS.test(source.textOf(node.callee));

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

const plainly = (text: string): string => withoutSpacing(text.replace(/^await /, ""));

function documentsResult(func: Func, source: Source): boolean {
  const above = source.comments.findLast(({ end }) => end <= func.start);
  const isOwn = above && source.lineAt(above.end) >= source.lineAt(func.start) - 1;
  return isOwn ? /@returns? +(?!\{?(Promise<)?(void|null|undefined|never)\b)\S/.test(source.textOf(above)) : false;
}

/** A step of a chain of promises, whose result the next step or the chain's caller waits for. */
function isAwaitedStep({ parent }: Func, source: Source): boolean {
  return parent?.kind === "call" && simpleName(parent) === "then" && !isDiscarded(source, parent);
}

const givesPromise = (node: Node, source: Source): boolean =>
  node.kind === "call" && (/^(then|all)$/.test(simpleName(node) ?? "") || isFuture(source, node));

/** Its other paths still give a result, its name, type or comment promises one, or a caller takes one. */
async function owesResult(func: Func, source: Source, { change }: ChangeContext): Promise<boolean> {
  if (descendants(func, "jump", { ownOnly: true }).some((jump) => jump.how === "return" && jump.value)) return true;
  if (func.returns)
    return !/void|none|never|noreturn|undefined|any|unknown|mixed|iter|generator/i.test(source.textOf(func.returns));
  const name = declaredName(func) ?? "";
  if (QUERY.test(wordsOf(name).join(" ")) || documentsResult(func, source)) return true;
  // A name of one word is as likely to be another function's.
  if (!/^\w+$/.test(name) || wordsOf(name).length < 2) return false;
  const takes = new RegExp(
    `(\\s=|\\bif \\(?!?) *(await )?[\\w$.>:-]*\\b${name}\\(|\\b${name}\\([^()\\n]*\\)(\\.|->)\\w`,
  );
  const declares = new RegExp(`\\b(def|function) ${name}\\(|^\\s*(async )?${name}\\(.*\\) *\\{`, "gm");
  let [isTaken, declarations] = [false, 0];
  for await (const { text } of ChangedRepository.of(change).mentioning(name)) {
    isTaken ||= takes.test(text);
    declarations += text.match(declares)?.length ?? 0;
  }
  return isTaken && declarations <= 1;
}

/** The call that was returned is now the last statement of its block. */
function nowDiscarded(value: Node, old: Source, { source, node }: InSource, line: number): Node | undefined {
  const text = plainly(old.textOf(value));
  const call = startingIn(source, "call", node).find(
    (one) => source.lineAt(one.start) === line && plainly(source.textOf(wrapped(one))) === text,
  );
  const statement = call && wrapped(call);
  if (!statement || !isDiscarded(source, statement) || apiOf(source, call, source.language.idioms.sendsReply))
    return undefined;
  return siblingsOf(statement)?.at(-1) === statement ? statement : undefined;
}

/** `if (!url) { warn(); return; }` keeps its branch but no longer leaves, and the value is used after it. */
function openedGuard(source: Source, jump: Jump, context: ChangeContext): LineHit | null {
  const { file, change } = context;
  const [guard, func] = [jump.parent?.parent, enclosing(jump, "function")];
  if (guard?.kind !== "if" || guard.alternative || !func) return null;
  const oldLine = source.lineAt(jump.start);
  const after = counterpartOf({ source, node: func }, oldLine, context);
  if (!after) return null;
  const line = file.placeOfRemoval(oldLine);
  const textWithout = (text: string): string => withoutSpacing(text).replaceAll(";", "");
  const rest = textWithout(source.text.slice(guard.start, jump.start) + source.text.slice(jump.end, guard.end));
  const kept = startingIn(after.source, "if", after.node).find((one) => textWithout(after.source.textOf(one)) === rest);
  const absent = kept && ABSENCE.exec(after.source.textOf(unwrapped(kept.condition)));
  const value = absent?.[1] ?? absent?.[2];
  if (!kept || !value || exits(kept.consequence) || descendants(kept, "assign").length > 0) return null;
  const siblings = siblingsOf(kept) ?? [];
  const use = siblings
    .slice(siblings.indexOf(kept) + 1)
    .flatMap((next) => [...descendants(next, "name"), ...descendants(next, "member")])
    .filter((one) => after.source.textOf(one) === value)
    .toSorted((a, b) => a.start - b.start)[0];
  if (!use) return null;
  const [guardEnd, useLine] = [after.source.lineAt(kept.end), after.source.lineAt(use.start)];
  // Code that was edited too may now do without the value.
  if (Array.from(file.changedLines("new")).some(([added]) => added > guardEnd && added <= useLine)) return null;
  if (!/^(member|index|call)$/.test(use.parent?.kind ?? "") || enclosing(use, "if") !== enclosing(kept, "if"))
    return null;
  const shown = showerOf(after.source, change)(use);
  return {
    line,
    symbol: enclosingSymbol(after.node),
    title: `The function now goes on without ${shown}`,
    detail: `The branch for a missing ${shown} no longer leaves, and line ${useLine} uses it all the same.`,
    evidence: [removedEvidence(file, oldLine), { file: file.path, line: useLine, quote: file.lineAt(useLine) ?? "" }],
  };
}

/** It was the function's last statement, and the function is otherwise as it was. */
function endedIt(jump: Jump, after: InSource, file: ChangedFile): boolean {
  const endOf = (body: Node | null): Node | undefined => {
    const last = statementsOf(body).at(-1);
    return last?.kind === "try" ? endOf(last.body) : last;
  };
  return (
    endOf(enclosing(jump, "function")?.body ?? null) === jump &&
    file.diff.deletions <= 2 &&
    addedIn(after, file).length === 0
  );
}

async function lostReturn(source: Source, jump: Jump, context: ChangeContext): Promise<LineHit | null> {
  const { file, change } = context;
  const oldLine = source.lineAt(jump.start);
  const func = enclosing(jump, "function");
  const after = func && jump.value && counterpartOf({ source, node: func }, oldLine, context);
  if (!func || !after || !jump.value || after.node.kind !== "function" || source.language.scoping.implicitReturn)
    return null;
  // With another type of result, the function is meant to give something else.
  if (func.returns && after.node.returns && func.returns.name !== after.node.returns.name) return null;
  const line = file.placeOfRemoval(oldLine);
  const discarded = nowDiscarded(jump.value, source, after, line);
  const isLost = discarded
    ? (isAwaitedStep(after.node, after.source) && givesPromise(discarded, after.source)) ||
      (await owesResult(after.node, after.source, context))
    : jump.value.kind === "name" &&
      (isLeftUnused(jump.value.name, after) ||
        (endedIt(jump, after, file) && (await owesResult(after.node, after.source, context))));
  if (!isLost) return null;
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
    (value) =>
      (/^(false|null|None)?;?$/.test(value) && !added.has(`return ${value}`.replace(/ (;?)$/, "$1"))) ||
      added.has(value) ||
      added.has(value.replace(/^await /, "")) ||
      (/^\$?(?!true|false|null|None)\w+;?$/.test(value) && !added.has(`return ${value}`)),
  );
}

export async function lostReturns(context: ChangeContext): Promise<LineHit[]> {
  const { file, parsed } = context;
  if (file.diff.status === "deleted" || !mayLoseReturn(file)) return [];
  const hits: Array<LineHit | null> = [];
  for (const source of parsed.sources("old"))
    for (const jump of source.all("jump"))
      if (jump.how === "return" && file.isRemoved(source.lineAt(jump.start)))
        hits.push((await lostReturn(source, jump, context)) ?? openedGuard(source, jump, context));
  return hits.filter((hit) => hit !== null);
}
