import type { Node } from "../../../code/syntax/nodes.ts";
import { contains, declaredName, enclosingSymbol, simpleName } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { startingIn, statementOf } from "../../../code/syntax/usage.ts";
import type { Replacement } from "../../../contract/report.ts";
import { groupBy } from "../../../shared/collections.ts";
import { code, identifiersIn } from "../../../shared/wording.ts";
import type { ChangedFile } from "../../ingest/changed-file.ts";
import {
  addedIn,
  changedMatching,
  codeOf,
  counterpartOf,
  filesGaining,
  type InSource,
  removedEvidence,
  restStays,
} from "../both-sides.ts";
import type { ChangeContext, ChangeRule, LineHit } from "../rule.ts";
import { showerOf } from "../show.ts";
import { type Guard, guardsIn, routePathOf } from "./access/guards.ts";
import { lostOwnerFilters } from "./access/owner-filters.ts";
import { isGuardName, NARROWS, REFUSES, SPEAKS_OF_ACCESS } from "./access/words.ts";

/** Files from which a guard can cover code in others. */
const WIRING = /rout|middleware|guard|auth|polic|permi|secur|urls|base|application|kernel|server|\b(app|main|index)\./i;
const NAMES_CALLER = /user|uid|session|tenant|owner|auth/i;

const checksAccess = (text: string): boolean => REFUSES.test(text) || identifiersIn(text).some(isGuardName);

/** A decorator may lie before the start of what it decorates. */
function guardsWithin({ source, node }: InSource): Guard[] {
  return guardsIn(source).filter(({ holder }) => holder === node || contains(node, holder));
}

function removedLineOf({ node, action }: Guard, source: Source, file: ChangedFile): number | undefined {
  const { line, endLine } = source.linesOf(action ? statementOf(node) : node);
  for (let at = line; at <= endLine; at++) if (file.isRemoved(at)) return at;
  return undefined;
}

/** The change puts a guard around the code, or into something that it calls. */
function isGuardedElsewhere(after: InSource, { file, change }: ChangeContext): boolean {
  const { source, node } = after;
  const called = new Set(startingIn(source, "call", node).map(simpleName));
  const covers = ({ holder }: Guard): boolean =>
    contains(holder, node) ||
    (holder.kind === "call" &&
      node.kind === "function" &&
      source.textOf(holder).includes(declaredName(node) ?? "\0")) ||
    (holder.kind === "function" && (called.has(declaredName(holder)) || holder.modifiers.includes("constructor")));
  const isNew = ({ node: guard }: Guard): boolean => file.isAdded(source.lineAt(guard.start));
  if (guardsIn(source).some((guard) => guard.holder !== node && isNew(guard) && covers(guard))) return true;
  const own = node.kind === "function" ? declaredName(node) : null;
  const isRoutedBehindGuard = ([, text]: [number, string]): boolean => {
    const names = identifiersIn(text);
    return own !== null && names.includes(own) && names.some((name) => name !== own && isGuardName(name));
  };
  if (
    change.files.some(
      (one) => one.role === "source" && changedMatching(one, "new", SPEAKS_OF_ACCESS).some(isRoutedBehindGuard),
    )
  )
    return true;
  return filesGaining(change, SPEAKS_OF_ACCESS).some((other) => {
    const added = changedMatching(other, "new", SPEAKS_OF_ACCESS);
    if (other === file || !added.some(([, text]) => checksAccess(text))) return false;
    const names = other
      .hunkExcerpts("new")
      .flatMap(({ section, lines }) => identifiersIn([section, ...lines].join(" ")));
    return WIRING.test(other.path) || names.some((name) => name.length > 5 && called.has(name));
  });
}

/** What a guard on a class or a router covered is still there. */
function guardedStays(guard: Guard, before: InSource, after: InSource): boolean {
  if (guard.action) return after.source.all("function").some((func) => declaredName(func) === guard.action);
  if (guard.form === "mark") return true;
  const statement = statementOf(guard.node);
  const branches = statement.kind === "if" && statement.alternative ? statement.consequence : null;
  return branches ? restStays(before, branches.start, after, REFUSES) : restStays(before, statement.end, after);
}

/** The test stays, and so does every refusal: the branches are only laid out in another way. */
function isRearranged(guard: Guard, before: InSource, after: InSource): boolean {
  const refusals = (side: InSource): number =>
    codeOf(side)
      .split("\n")
      .filter((line) => REFUSES.test(line)).length;
  const test = before.source.textOf(guard.node);
  const stays = startingIn(after.source, "if", after.node).some(
    ({ condition, alternative }) => alternative && after.source.textOf(condition) === test,
  );
  return guard.form === "check" && stays && refusals(after) >= refusals(before);
}

/** Puts back a mark that had a line to itself, if the file still knows its name. */
function restoring(guard: Guard, oldLine: number, after: InSource, file: ChangedFile): Replacement | undefined {
  const line = file.placeOfRemoval(oldLine);
  const isAlone = !file.isRemoved(oldLine - 1) && !file.isRemoved(oldLine + 1) && !file.isAdded(line);
  if (guard.form !== "mark" || !isAlone || !after.source.text.includes(guard.name)) return undefined;
  return { line, end_line: line, text: `${file.lineAt(oldLine, "old")}\n${file.lineAt(line)}` };
}

function nameOf(holder: Node): string {
  const route = holder.kind === "function" ? holder.parent : holder;
  const name = (route?.kind === "call" && routePathOf(route)) || enclosingSymbol(holder);
  return name ? code(name) : "this code";
}

function lostGuardOf(before: InSource, guards: Guard[], context: ChangeContext): LineHit | null {
  const { file, change } = context;
  const lineOf = (guard: Guard): number => removedLineOf(guard, before.source, file) ?? 0;
  const after = guards[0] && counterpartOf(before, lineOf(guards[0]), context);
  if (!after) return null;
  const [had, has] = [guardsWithin(before), guardsWithin(after)];
  const lost = guards.find(({ name }) => !has.some((one) => one.name === name));
  if (!lost || has.some(({ name }) => !had.some((one) => one.name === name))) return null;
  const removed = new Set([...file.changedLines("old")].flatMap(([, text]) => identifiersIn(text)));
  const fresh = addedIn(after, file)
    .flatMap(identifiersIn)
    .filter((word) => !removed.has(word));
  const mayReplace = (word: string): boolean =>
    checksAccess(word) || (lost.form === "check" && NAMES_CALLER.test(word));
  if (addedIn(after, file).some((text) => NARROWS.test(text))) return null;
  if (isRearranged(lost, before, after)) return null;
  if (fresh.some(mayReplace) || !guardedStays(lost, before, after) || isGuardedElsewhere(after, context)) return null;

  const oldLine = lineOf(lost);
  const line = file.placeOfRemoval(oldLine);
  const shown = lost.form === "mark" && !lost.action ? code(lost.name) : showerOf(before.source, change)(lost.node);
  const place = lost.action ? code(lost.action) : nameOf(after.node);
  const [left] = has.filter(({ action }) => action === lost.action);
  const mayHaveMoved = filesGaining(change, SPEAKS_OF_ACCESS).some((other) => other !== file);
  if (left && mayHaveMoved) return null;
  const isRewritten = lost.form === "check" && fresh.length > 0;
  return {
    line,
    symbol: enclosingSymbol(after.node),
    severity: left || isRewritten || mayHaveMoved ? "Medium" : "High",
    title: `The access check ${shown} is removed from ${place}`,
    detail: `What it guarded stays, and the change adds no check in its place. ${
      left
        ? `Whoever passes ${showerOf(after.source, change)(left.node)} now gets through.`
        : "No other check is left there."
    }`,
    check: "Make the request as somebody whom the check turned away.",
    evidence: [removedEvidence(file, oldLine), { file: file.path, line, quote: file.lineAt(line) ?? "" }],
    replacement: restoring(lost, oldLine, after, file),
  };
}

export const accessCheckRemoved: ChangeRule = {
  id: "access-check-removed",
  summary: "An access check, a guard or an owner filter is removed and not replaced, while what it guarded stays.",
  severity: "High",
  confidence: 80,
  effort: "XS",
  source: "CWE-862",
  *checkChange(context) {
    const { file, parsed } = context;
    if (file.diff.status === "deleted") return;
    yield* lostOwnerFilters(context);
    if (changedMatching(file, "old", SPEAKS_OF_ACCESS).length === 0) return;
    for (const source of parsed.sources("old")) {
      const touched = guardsIn(source).filter(
        (guard) => source.isReal(guard.node) && removedLineOf(guard, source, file),
      );
      for (const [node, guards] of groupBy(touched, ({ holder }) => holder)) {
        const hit = lostGuardOf({ source, node }, guards, context);
        if (hit) yield hit;
      }
    }
  },
};
