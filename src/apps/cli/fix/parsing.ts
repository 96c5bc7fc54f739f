import { parseAllDocuments } from "yaml";
import { loadParser } from "../../../code/syntax/parser.ts";
import { refusalsIn } from "../../../code/syntax/refusals.ts";
import { ChangedFile } from "../../../engine/ingest/changed-file.ts";
import { asAdded } from "../../../engine/ingest/whole-files.ts";
import type { Assets } from "../../../shared/assets.ts";
import { Budget } from "../../../shared/budget.ts";
import { sum } from "../../../shared/collections.ts";
import { splitLines } from "../../../shared/text.ts";

function faultsOfData(path: string, text: string): number {
  if (/\.ya?ml$/i.test(path)) return sum([...parseAllDocuments(text)], ({ errors }) => errors.length);
  try {
    if (/\.(json|ipynb)$/i.test(path)) JSON.parse(text);
    return 0;
  } catch {
    return 1;
  }
}

/** Counts the syntax errors of a file's text, in each language that it holds. Throws `Unparsable`. */
export async function errorCounterFor(path: string, text: string, assets: Assets): Promise<(text: string) => number> {
  const file = new ChangedFile(asAdded(path, text), null);
  const dialects = [file, ...file.otherRegions()].flatMap(({ dialect }) => dialect ?? []);
  const parsers = await Promise.all(dialects.map((dialect) => loadParser(assets, dialect)));
  return (edited) =>
    faultsOfData(path, edited) +
    sum(parsers, (parser) => {
      const source = parser.file(
        `${splitLines(edited).join("\n")}\n`,
        new Budget(Number.POSITIVE_INFINITY, new AbortController().signal),
      );
      return source.errors.length + refusalsIn(source, source.language.refusals ?? {}).length;
    });
}
