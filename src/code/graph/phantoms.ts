import { identifiersIn } from "../../shared/wording.ts";
import type { FileChange, SymbolChange } from "./changes.ts";
import type { CodeSymbol } from "./file.ts";

/**
 * Syntax that the grammar does not know can hide a definition on one side, which then looks removed, added or
 * changed. So where either side has syntax errors, such a change counts only if the diff itself shows it.
 */
export function withoutPhantoms(changes: SymbolChange[], file: FileChange, addedText: string): SymbolChange[] {
  const isOn = (symbol: CodeSymbol | null, lines: readonly number[]): boolean =>
    symbol !== null && lines.includes(symbol.definition.line);
  const addedWords = new Set(identifiersIn(addedText));
  return changes.flatMap((change) => {
    const { kind, before, after, symbol } = change;
    if (kind === "removed") return isOn(before, file.removed) && !addedWords.has(symbol.name) ? [change] : [];
    const isShown = kind === "modified" || kind === "moved" || isOn(after, file.added) || isOn(before, file.removed);
    return isShown ? [change] : kind === "signature" ? [{ ...change, kind: "modified" }] : [];
  });
}
