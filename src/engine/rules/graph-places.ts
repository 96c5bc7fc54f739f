/** Turns what the graph knows into lines and evidence. */

import type { SymbolChange } from "../../code/graph/changes.ts";
import type { Evidence } from "../../contract/report.ts";
import { splitLines } from "../../shared/text.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";

/** Quotes a line of any file of the new side. */
export async function evidenceAt(change: Change, path: string, line: number, note: string): Promise<Evidence> {
  const quote =
    change.file(path)?.lineAt(line) ?? splitLines((await change.snapshot?.read(path)) ?? "")[line - 1] ?? "";
  return { file: path, line, quote, note };
}

/** Where in the diff to report a changed symbol, and its declaration as evidence. */
export function declarationOf(
  { symbol, after, renamed }: SymbolChange,
  file: ChangedFile,
): { line: number; evidence: Evidence } {
  const present = after ?? renamed;
  if (!present) {
    const { line } = symbol.definition;
    return {
      line: file.placeOfRemoval(line),
      evidence: { file: file.path, line, quote: file.lineAt(line, "old") ?? "", note: "removed" },
    };
  }
  const { line, first, last } = present.definition;
  const shown = file.isInHunk(line) ? line : (file.firstTouched(first, last) ?? line);
  return { line: shown, evidence: { file: file.path, line, quote: file.lineAt(line) ?? "" } };
}
