import type { Span } from "../../code/syntax/nodes.ts";
import { descendants, enclosing, enclosingSymbol } from "../../code/syntax/shapes.ts";
import type { Source } from "../../code/syntax/source.ts";
import type { Evidence } from "../../contract/report.ts";
import { groupBy } from "../../shared/collections.ts";
import { withoutSpacing } from "../../shared/wording.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import type { Side } from "../ingest/diff/types.ts";
import type { ParsedFile } from "../ingest/parsed-file.ts";
import { outsideOf } from "./across-files.ts";
import { basisOf } from "./basis.ts";
import { replacementFor } from "./replacement.ts";
import type { ChangeContext, CodeHit, CodeRule, LineHit } from "./rule.ts";
import { showerOf } from "./show.ts";

function textWithout(source: Source, span: Span, bodies: readonly Span[]): string {
  const comments = source.commentsWithin(span).filter(({ start }) => start > span.start);
  let text = "";
  let { start } = span;
  for (const cut of [...bodies, ...comments].sort((a, b) => a.start - b.start)) {
    if (cut.start < start) continue;
    text += source.textOf({ start, end: cut.start });
    start = cut.end;
  }
  return withoutSpacing(text + source.textOf({ start, end: span.end })).replace(/['",;]/g, "");
}

/**
 * The same code with the same fault, wherever it stands and however it is laid out, quoted or commented. An edit in a
 * call's callback, or in the body of a loop that a value passes through, does not make the fault a new one.
 */
function identityOf({ at, trail = [], severity, identity }: CodeHit, source: Source): string {
  if (identity !== undefined) return identity;
  const callbacks = at.kind === "call" ? descendants(at, "function") : [];
  const callbackBodies = callbacks.flatMap(({ body }) => (body?.kind === "block" ? [body] : []));
  const steps = trail.map(({ span }) => {
    const body = source.all("loop").find(({ start, end }) => start === span.start && end === span.end)?.body;
    return textWithout(source, span, body ? [body] : []);
  });
  return [severity, textWithout(source, at, callbackBodies), ...steps].join("\n");
}

/** It also stays the same through a change of style, as from `:only => :create` to `only: :create`. */
function likenessOf({ hit, source }: HitInSource): string {
  return hit.likeness ?? identityOf(hit, source).replace(/=>|:/g, "");
}

const MAX_LINES_MARKED = 12;

const countsBefore = new WeakMap<ParsedFile, Map<string, number>>();

interface HitInSource {
  hit: CodeHit;
  source: Source;
}

/** Runs a rule on the new side, and keeps what the old side did not already have. */
export function newHits(rule: CodeRule, context: ChangeContext): LineHit[] {
  const { file } = context;
  const after = hitsOn("new", rule, context);
  if (!after.some((found) => isNearChange(found, file))) return [];
  const before = groupBy(hitsOn("old", rule, context), ({ hit, source }) => identityOf(hit, source));

  // Of several that look alike, the ones on unchanged lines are those that were there before.
  const isAdded = ({ hit, source }: HitInSource): number =>
    Number(spansOf(hit).some((span) => hasAddedLine(source, span, file)));
  const unmatched = after
    .toSorted((a, b) => isAdded(a) - isAdded(b))
    .filter(({ hit, source }) => !before.get(identityOf(hit, source))?.pop());
  const gone = groupBy([...before.values()].flat(), likenessOf);
  return unmatched
    .filter((found) => !gone.get(likenessOf(found))?.pop())
    .filter((found) => !found.hit.isExplained && isNearChange(found, file))
    .map((found) => ({
      ...placed(found, file),
      basis: textsBehind(found, context),
      replacement: replacementFor(found.hit.edits, found.source, context),
    }));
}

function textsBehind({ hit, source }: HitInSource, { budget }: ChangeContext): string[] {
  if (!hit.trail) return [identityOf(hit, source), ...(hit.basis ?? [])];
  const texts = basisOf(hit.at, source, budget).map((span) => textWithout(source, span, []));
  return [identityOf(hit, source), ...texts, ...(hit.basis ?? [])];
}

/** How often the old side of the file has the fault. */
export function countBefore(rule: CodeRule, context: ChangeContext): number {
  const key = `${rule.id} ${context.limit}`;
  const counts = countsBefore.get(context.parsed) ?? new Map<string, number>();
  countsBefore.set(context.parsed, counts);
  if (!counts.has(key)) counts.set(key, hitsOn("old", rule, context).length);
  return counts.get(key) ?? 0;
}

function hitsOn(side: Side, rule: CodeRule, context: ChangeContext): HitInSource[] {
  const { file, change, limit, budget, neighbours } = context;
  const found: HitInSource[] = [];
  for (const source of context.parsed.sources(side)) {
    budget.charge(source.size >> 3);
    const outside = neighbours && rule.hazard ? outsideOf(neighbours, file.path, source, budget) : undefined;
    // Spelt out, because spreading an object into a wider one costs more than most rules do.
    const own = { file, change, limit, budget, neighbours, source, show: showerOf(source, change), outside };
    for (const hit of rule.check(own)) if (source.isReal(hit.focus ?? hit.at)) found.push({ hit, source });
  }
  return found;
}

function spansOf({ at, trail = [] }: CodeHit): Span[] {
  return [at, ...trail.map(({ span }) => span)];
}

function hasAddedLine(source: Source, span: Span, file: ChangedFile): boolean {
  const { line, endLine } = source.linesOf(span);
  const touched = file.firstTouched(line, endLine);
  return touched !== null && file.isAdded(touched);
}

/** The change touches the hit or its function: removing a check can make a fault of a line that stays. */
function firstTouchedLine({ hit, source }: HitInSource, file: ChangedFile): number | null {
  for (const span of [...spansOf(hit), enclosing(hit.at, "function") ?? hit.at]) {
    const { line, endLine } = source.linesOf(span);
    const touched = file.firstTouched(line, endLine);
    if (touched !== null) return touched;
  }
  return null;
}

function isNearChange(found: HitInSource, file: ChangedFile): boolean {
  return !found.source.whole || firstTouchedLine(found, file) !== null;
}

function placed(found: HitInSource, file: ChangedFile): LineHit {
  const { hit, source } = found;
  const {
    at,
    focus,
    trail = [],
    edits: _edits,
    identity: _identity,
    likeness: _likeness,
    isExplained: _isExplained,
    far,
    ...remark
  } = hit;
  const own = source.linesOf(focus ?? at);
  const evidence = new Map<number, Evidence>();
  for (const { span, note } of [...trail, { span: focus ?? at, note: undefined }]) {
    const line = source.lineAt(span.start);
    if (!evidence.has(line)) evidence.set(line, { file: file.path, line, quote: file.lineAt(line) ?? "", note });
  }
  // A comment can only be placed on the diff, so a fault outside it is shown where the change caused it.
  const line = file.isInHunk(own.line) ? own.line : (firstTouchedLine(found, file) ?? own.line);
  let endLine = line;
  while (line === own.line && endLine < Math.min(own.endLine, line + MAX_LINES_MARKED) && file.isInHunk(endLine + 1))
    endLine++;
  return {
    ...remark,
    line,
    endLine,
    symbol: enclosingSymbol(at),
    evidence: [...(far && far.file !== file.path ? [{ ...far, note: "the value enters" }] : []), ...evidence.values()],
  };
}
