/** Finds an edit that puts one variable in place of another, which is then still worked out but never read. */
import type { Name, Node } from "../../../../code/syntax/nodes.ts";
import { contains, enclosing, enclosingSymbol } from "../../../../code/syntax/shapes.ts";
import type { Source } from "../../../../code/syntax/source.ts";
import { hasText, startingIn } from "../../../../code/syntax/usage.ts";
import { code, identifiersIn } from "../../../../shared/wording.ts";
import { removedEvidence } from "../../both-sides.ts";
import type { ChangeContext, LineHit } from "../../rule.ts";

/** Each added line is compared with each removed one, and a large change has other reasons to leave a variable behind. */
const MAX_LINES = 30;
const TOKEN = /[\w$]+|\S/g;

/** The two words by which two lines differ, if they differ in nothing else. */
function swapBetween(old: readonly string[], now: readonly string[]): { lost: string; gained: string } | null {
  const differing = old.length === now.length ? old.flatMap((word, at) => (word === now[at] ? [] : [at])) : [];
  const [lost, gained] = [old[differing[0] ?? -1], now[differing[0] ?? -1]];
  if (!lost || !gained || !/^\$?[a-z]/.test(lost)) return null;
  return differing.every((at) => old[at] === lost && now[at] === gained) ? { lost, gained } : null;
}

/** It is the target of an assignment or a loop, or an element of it is being set. */
function isWritten(node: Node): boolean {
  const { parent } = node;
  if (parent?.kind === "index") return parent.object === node && isWritten(parent);
  return (parent?.kind === "assign" && parent.target === node) || (parent?.kind === "loop" && parent.variable === node);
}

/** Where the function gives the variable a value, if it never reads it. */
function unreadIn(source: Source, stand: Name, name: string): Name | undefined {
  const func = enclosing(stand, "function");
  const { readsAllParameters } = source.language.style;
  if (!func || !source.isComplete(func) || (readsAllParameters && hasText(source, func, readsAllParameters)))
    return undefined;
  const mentions = startingIn(source, "name", func).filter((one) => one.name === name);
  const [first] = mentions;
  const scope = first && source.variables.of(first)?.scope;
  // By text too, since format strings and `compact` read by name.
  const spelt = identifiersIn(source.textOf(func)).filter((word) => word.replace("$", "") === name.replace("$", ""));
  const isOwn = scope && contains(func, scope) && first.start < stand.start;
  return isOwn && mentions.every(isWritten) && spelt.length === mentions.length ? first : undefined;
}

/** The assignment now goes to a name that nothing reads, while the code below goes on reading the former one. */
function readLeftBehind(source: Source, target: Name, former: string): Name | undefined {
  const func = enclosing(target, "function");
  const isPlain = target.parent?.kind === "assign" && !target.parent.declares && !/^\$?_/.test(target.name);
  if (!func || !isPlain || !unreadIn(source, { ...target, start: func.end }, target.name)) return undefined;
  const later = startingIn(source, "name", { start: target.end, end: func.end }).filter(({ name }) => name === former);
  const read = later.find((one) => !isWritten(one) && enclosing(one, "assign") !== target.parent);
  if (!read || source.variables.of(read)?.scope !== func) return undefined;
  const isSetAnew = later.some((one) => one.start < read.start && contains(enclosing(one, "block") ?? func, read));
  return isSetAnew ? undefined : read;
}

export function displacedVariables({ file, parsed }: ChangeContext): LineHit[] {
  const { additions, deletions } = file.diff;
  if (!file.whole || deletions === 0 || Math.max(additions, deletions) > MAX_LINES) return [];
  const removed = Array.from(file.changedLines("old"), ([line, text]) => ({ line, words: text.match(TOKEN) ?? [] }));
  return [...file.changedLines("new")].flatMap(([line, text]): LineHit[] => {
    const words = text.match(TOKEN) ?? [];
    const old = removed.find(
      (one) => Math.abs(file.placeOfRemoval(one.line) - line) <= 3 && swapBetween(one.words, words),
    );
    const swap = old && swapBetween(old.words, words);
    const [source] = swap ? parsed.sources("new") : [];
    if (!old || !swap || !source) return [];
    const stand = source.all("name").find(({ name, start }) => name === swap.gained && source.lineAt(start) === line);
    const evidence = [removedEvidence(file, old.line), { file: file.path, line, quote: text }];
    const read = stand && readLeftBehind(source, stand, swap.lost);
    if (read) {
      const title = `${code(swap.gained)} is set where ${code(swap.lost)} is read`;
      const detail = `Nothing reads ${code(swap.gained)}, and line ${source.lineAt(read.start)} still reads ${code(swap.lost)}, which no longer gets this value.`;
      return [{ line, symbol: enclosingSymbol(read), title, detail, evidence }];
    }
    const [binding] = (stand && !isWritten(stand) && source.variables.of(stand)?.bindings) || [];
    // A variable that the change brings in was made to take the place.
    if (!stand || !binding || !enclosing(binding.node, "function") || file.isAdded(source.lineAt(binding.node.start)))
      return [];
    const unread = unreadIn(source, stand, swap.lost);
    if (!unread) return [];
    const made = source.lineAt(unread.start);
    return [
      {
        line,
        symbol: enclosingSymbol(stand),
        title: `${code(swap.gained)} takes the place of ${code(swap.lost)}, which nothing reads now`,
        detail: `Line ${made} still gives ${code(swap.lost)} its value, so either this line has the wrong variable or that one is left over.`,
        evidence,
      },
    ];
  });
}
