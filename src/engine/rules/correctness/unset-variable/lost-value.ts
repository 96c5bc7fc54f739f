/** Finds a read that always had a value, until the change moved it, or took away an assignment, a test or a way out. */
import { isGuarded, unassignedReads } from "../../../../code/names/assigned.ts";
import type { NameUse } from "../../../../code/names/scopes.ts";
import { wordPattern } from "../../../../code/names/table.ts";
import { unsetReads } from "../../../../code/names/unset.ts";
import { enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { groupBy } from "../../../../shared/collections.ts";
import { code } from "../../../../shared/wording.ts";
import { addedIn, changedMatching, counterpartOf, type InSource, removedEvidence } from "../../both-sides.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";
import { isExcused, scopesOf } from "../names/scopes.ts";

const SETS_OR_LEAVES = /^\s*(?:(\$?\w+)\s*=[^=]|(?:return|continue|break|raise|throw)\b)/;
const ASKS = /\b(isset|empty)\s*\(|\?\?/;
/** In a function that is written anew, conditions may go together in ways that are not followed here. */
const MAX_LINES_ADDED = 8;

type Removed = [line: number, text: string];

/** By variable of a function or a file: its reads that may find it unset. One that cannot be followed has no entry. */
function doubtfulReads({ source, node }: InSource, isWanted: (name: string) => boolean): Map<string, NameUse[]> {
  const scopes = scopesOf(source);
  const isFile = node === source.root;
  const scope = scopes?.all.find(({ kind, span }) => (kind === "file" ? isFile : !isFile && span.start === node.start));
  const body = node.kind === "function" ? node.body : node;
  const all = new Map<string, NameUse[]>();
  if (!scopes || !scope || scope.isOpen || !body) return all;
  const uses = scopes.uses.filter((use) => use.scope === scope);
  for (const [name, reads] of groupBy(uses, (use) => use.name)) {
    const variable = isWanted(name) ? scope.names.get(name) : undefined;
    if (variable?.setAt)
      all.set(name, isGuarded(body, variable) ? [] : unassignedReads(source, body, variable.setAt, reads));
  }
  // One that is only asked about has no reads.
  for (const { name, probes } of scope.names.values()) if (probes && !all.has(name)) all.set(name, []);
  return all;
}

/** The innermost function around a line, or else the file. */
function holderAt(source: Source, line: number): InSource {
  const func = source.all("function").findLast((one) => {
    const lines = source.linesOf(one);
    return lines.line <= line && line <= lines.endLine;
  });
  return { source, node: func ?? source.root };
}

/** A function, or a file that this one includes or is included by, may now set a variable of the file. */
function mayBeSetElsewhere(name: string, source: Source, { change, file }: ChangeContext): boolean {
  const word = new RegExp(`\\b${name.replace("$", "")}\\b`);
  const isMoved = change.files.some((other) => other !== file && changedMatching(other, "new", word).length > 0);
  return isMoved || new RegExp(`\\bglobal\\b.*${word.source}`).test(source.text);
}

/** The old side of what holds a removed line, if that became `after`. */
function earlierSelf(after: InSource, line: number, context: ChangeContext): InSource | null {
  const [old] = context.parsed.sources("old");
  const before = old && holderAt(old, line);
  return before && counterpartOf(before, line, context)?.node === after.node ? before : null;
}

function lostIn(after: InSource, lost: readonly Removed[], context: ChangeContext): LineHit[] {
  const { file, budget } = context;
  const { source, node } = after;
  const [scopes, outcome] = [scopesOf(source), source.language.names?.unset];
  if (!scopes || !outcome || addedIn(after, file).length > MAX_LINES_ADDED) return [];
  budget.charge((node.end - node.start) >> 4);
  const targetOf = ([, text]: Removed): string | undefined => SETS_OR_LEAVES.exec(text)?.[1];
  const naming = (name: string): Removed[] => lost.filter(([, text]) => new RegExp(wordPattern(name)).test(text));
  const causeOf = (name: string): Removed | undefined =>
    lost.find((one) => targetOf(one) === name) ??
    lost.find((one) => SETS_OR_LEAVES.test(one[1]) && targetOf(one) === undefined) ??
    naming(name).find(([, text]) => ASKS.test(text) || !SETS_OR_LEAVES.test(text));
  const oldTexts = new Set(Array.from(file.changedLines("old"), ([, text]) => text.trim()));
  const stoodBefore = ({ name, start }: NameUse): boolean =>
    !file.isAdded(source.lineAt(start)) ||
    oldTexts.has(file.lineAt(source.lineAt(start))?.trim() ?? "") ||
    naming(name).some(([, text]) => ASKS.test(text));
  const doubts = [...doubtfulReads(after, (name) => causeOf(name) !== undefined).values()].flatMap(
    (reads) => reads.find(stoodBefore) ?? [],
  );
  // Most edits leave no read in doubt, and then the old side need not be parsed.
  const before = doubts.length > 0 ? earlierSelf(after, lost[0]?.[0] ?? 1, context) : null;
  if (!before) return [];
  const earlier = doubtfulReads(before, (name) => doubts.some((use) => use.name === name));
  const proven = [...unsetReads(source, scopes)].filter(({ func }) => func === node).map(({ use }) => use.name);
  return doubts.flatMap(({ name, start }): LineHit[] => {
    const [cause] = causeOf(name) ?? [];
    if (!cause || earlier.get(name)?.length !== 0 || proven.includes(name) || isExcused(source, start)) return [];
    if (node === source.root && mayBeSetElsewhere(name, source, context)) return [];
    const at = source.lineAt(start);
    return [
      {
        line: file.isAdded(at) ? at : file.placeOfRemoval(cause),
        symbol: enclosingSymbol(node),
        severity: "Medium",
        title: `${code(name)} may no longer have a value on line ${at}`,
        detail: `Before this change it was set or tested on every way to that line, and now it is not. Then ${outcome.text}.`,
        evidence: [removedEvidence(file, cause), { file: file.path, line: at, quote: file.lineAt(at) ?? "" }],
      },
    ];
  });
}

/** The removed lines that set a variable, leave, ask whether one is set, or are only indented anew. */
function lostLines({ file }: ChangeContext): Removed[] {
  const isSmall = file.diff.additions <= MAX_LINES_ADDED;
  const added = isSmall ? Array.from(file.changedLines("new"), ([, text]) => text) : [];
  const isShifted = (text: string): boolean => added.some((one) => one !== text && one.trim() === text.trim());
  return changedMatching(file, "old", /\w/).filter(
    ([, text]) => SETS_OR_LEAVES.test(text) || ASKS.test(text) || isShifted(text),
  );
}

export function lostValues(context: ChangeContext): LineHit[] {
  const { file, parsed } = context;
  const removed = file.whole && !file.traits.isTemplate ? lostLines(context) : [];
  const [source] = removed.length > 0 ? parsed.sources("new") : [];
  if (!source?.language.names?.unset) return [];
  const byHolder = groupBy(removed, ([line]) => holderAt(source, file.placeOfRemoval(line)).node);
  return [...byHolder].flatMap(([node, lost]) => lostIn({ source, node }, lost, context));
}
