/** What the graph knows of the code on either side of a change: who calls it, and what it calls. */

import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { type CodeSymbol, isCall } from "../../code/graph/file.ts";
import { BudgetSpent } from "../../shared/budget.ts";
import { plural } from "../../shared/wording.ts";
import type { Change } from "../ingest/change.ts";
import type { ChangedFile } from "../ingest/changed-file.ts";
import { oneLine, quoted, section } from "./quoting.ts";
import type { MaskedFiles } from "./tools/masked-files.ts";

const MAX_SYMBOLS = 15;
const MAX_CALLERS_OF_ONE = 3;
const MAX_CALLEES = 25;
const MAX_SIGNATURE_LINES = 6;
const MAX_LENGTH = 220;

export interface RelatedSources {
  change: Change;
  graph: ChangeGraph;
  files: MaskedFiles;
  /** The lines that the prompt has already, by path. */
  shown: ReadonlyMap<string, ReadonlySet<number>>;
}

async function signatureOf({ file, definition }: CodeSymbol, { files }: RelatedSources): Promise<string> {
  const { line, last } = definition;
  const lines = (await files.lines(file.path))?.slice(line - 1, Math.min(last, line - 1 + MAX_SIGNATURE_LINES)) ?? [];
  const end = lines.findIndex((_, at) => {
    const text = lines.slice(0, at + 1).join("");
    return text.split("(").length <= text.split(")").length;
  });
  return oneLine(
    lines
      .slice(0, end === -1 ? undefined : end + 1)
      .map((one) => one.trim())
      .join(" "),
    MAX_LENGTH,
  );
}

function placeOf(path: string, line: number, { change }: RelatedSources): string {
  return `${quoted(change.mask(path))}:${line}`;
}

async function callersOf(symbol: CodeSymbol, view: RelatedSources): Promise<string[]> {
  const calls = (view.graph.after.usesOf(symbol) ?? [])
    // A call through an interface is far more often meant for one of its other implementations.
    .filter(({ precision, dispatched, reference }) => precision !== "name" && !dispatched && isCall(reference))
    .map(({ reference }) => reference);
  const unseen = calls.filter(({ file, line }) => !file.isTest && !view.shown.get(file.path)?.has(line));
  if (unseen.length === 0) return [];
  const rows = [
    `${quoted(view.change.mask(symbol.path))} has ${plural(unseen.length, "other direct call")} outside tests:`,
  ];
  for (const { file, line, owner } of unseen.slice(0, MAX_CALLERS_OF_ONE)) {
    const text = oneLine((await view.files.lines(file.path))?.[line - 1]?.trim() ?? "", MAX_LENGTH);
    rows.push(`${placeOf(file.path, line, view)} ${text}`);
    if (owner?.isCallable && owner.name !== "")
      rows.push(`${placeOf(file.path, owner.definition.line, view)} in ${await signatureOf(owner, view)}`);
  }
  return rows;
}

/** The functions of the repository that added lines call, and that the prompt does not show. */
function calleesOf(changed: readonly ChangedFile[], { graph, shown }: RelatedSources): Promise<CodeSymbol[]> {
  return graph.after.settle(() => {
    const targets = new Set<CodeSymbol>();
    for (const file of changed) {
      for (const reference of graph.after.side.loaded(file.path)?.references() ?? []) {
        if (targets.size >= MAX_CALLEES) break;
        if (!isCall(reference) || !file.isAdded(reference.line) || !shown.get(file.path)?.has(reference.line)) continue;
        const target = graph.after.edges.from(reference).find((edge) => edge.target.isCallable)?.target;
        if (target && !shown.get(target.file.path)?.has(target.definition.line)) targets.add(target);
      }
    }
    return [...targets];
  });
}

export async function relatedCode(changed: readonly ChangedFile[], view: RelatedSources): Promise<string[]> {
  const code = changed.filter(({ role }) => role !== "test");
  const altered = code
    .flatMap(({ path }) => view.graph.changesIn(path))
    .flatMap(({ kind, after }) => (after?.isCallable && (kind === "modified" || kind === "signature") ? [after] : []));
  const callers: string[] = [];
  for (const symbol of altered.slice(0, MAX_SYMBOLS)) callers.push(...(await callersOf(symbol, view)));
  const callees: string[] = [];
  try {
    for (const target of await calleesOf(code, view))
      callees.push(`${placeOf(target.file.path, target.definition.line, view)} ${await signatureOf(target, view)}`);
  } catch (error) {
    // The diff can be read without them.
    if (!(error instanceof BudgetSpent)) throw error;
  }
  return [section("Callers of what changed", callers), section("What the added lines call", callees)];
}
