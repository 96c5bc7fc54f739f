import type { Break } from "../../../code/graph/breaks.ts";
import type { SymbolChange } from "../../../code/graph/changes.ts";
import { Use } from "../../../code/graph/facts/facts.ts";
import { isCall } from "../../../code/graph/file.ts";
import type { Evidence } from "../../../contract/report.ts";
import { BROKEN_CALLER } from "../../../contract/vocabulary.ts";
import { distinctBy } from "../../../shared/collections.ts";
import { code, listed, plural } from "../../../shared/wording.ts";
import { declarationOf, evidenceAt } from "../graph-places.ts";
import type { GraphContext, GraphRule, LineHit, Merit } from "../rule.ts";
import { describeMismatch } from "../signatures.ts";
import { isMigrationFile } from "../sql-files.ts";
import { isOnlySeeming } from "./seeming-breaks.ts";

const MAX_EVIDENCE = 20;

function whatHappened({ kind, renamed, symbol, path }: SymbolChange, hasMismatch: boolean): string {
  const name = code(symbol.path);
  if (hasMismatch) return kind === "removed" ? `An overload of ${name} is removed` : `The parameters of ${name} change`;
  if (renamed) return `${name} is renamed to ${code(renamed.name)}`;
  return kind === "moved"
    ? `${name} moves to ${code(path)}`
    : kind === "removed"
      ? `${name} is removed`
      : `${name} is no longer exported`;
}

/** PHP does not load what a `use` line names until other code needs it. */
function isHarmless({ reference }: Break): boolean {
  return reference.use === Use.Import && reference.file.traits.lazyImports === true;
}

function isOldMigration({ reference: { file } }: Break, { change }: GraphContext): boolean {
  return file.traits.reopensTypes === true && isMigrationFile(file.path) && !change.file(file.path);
}

async function hitFor(change: SymbolChange, breaks: readonly Break[], context: GraphContext): Promise<LineHit> {
  const ordered = breaks.toSorted((a, b) => Number(isCall(b.reference)) - Number(isCall(a.reference)));
  const places = [...new Map(ordered.map((one) => [`${one.reference.file.path}:${one.reference.line}`, one]))];
  const calls = places.filter(([, { reference }]) => isCall(reference)).length;
  const mismatch = breaks.find((one) => one.mismatch)?.mismatch;
  const isCertain = breaks.some(({ precision }) => precision === "resolved");
  const users = calls > 0 ? plural(calls, "call") : plural(places.length, "use");
  const one = (calls || places.length) === 1;
  const declaration = declarationOf(change, context.file);
  const evidence: Evidence[] = [declaration.evidence];
  for (const [, { reference, precision }] of places.slice(0, MAX_EVIDENCE)) {
    evidence.push(
      await evidenceAt(
        context.change,
        reference.file.path,
        reference.line,
        `${precision === "inferred" ? "probably " : ""}left behind`,
      ),
    );
  }
  const where = listed(places.map(([place]) => code(place)));
  const outcome = mismatch
    ? `${places.length > 1 ? `At ${code(places.find(([, left]) => left.mismatch)?.[0] ?? "")}` : "There"}, ${describeMismatch(mismatch)}.`
    : "There it will fail to build or to run.";
  const unread = context.graph.unreadUsesOf(change);
  const mayBeShort =
    unread.length > 0
      ? ` This list may be short: the name is also in ${listed(unread.map(code), 3)}, where the graph cannot follow it.`
      : "";
  const { renamed, symbol } = change;
  return {
    line: declaration.line,
    symbol: symbol.path,
    title: `${whatHappened(change, Boolean(mismatch))}, but ${users} ${one ? "is" : "are"} not updated`,
    detail: `It is still used the old way at ${where}. ${outcome}${isCertain ? "" : " The graph could not prove this. Does that code still work?"}${mayBeShort}`,
    fix:
      renamed && !mismatch
        ? `Use ${code(renamed.name)} in those places, or keep ${code(symbol.name)} as an alias.`
        : mismatch
          ? "Update those calls, or keep the old form working with a default or an overload."
          : undefined,
    check: `Run ${code(`git grep -nw ${symbol.kind === "constructor" ? symbol.parent?.name : symbol.name}`)} on this branch.`,
    evidence,
    ...(isCertain ? { certainty: "proven" } : { severity: "High", confidence: 75, certainty: "uncertain" }),
    // They have run wherever the program does, and new databases are mostly made from the schema.
    ...(breaks.every((one) => isOldMigration(one, context)) && { severity: "Medium" }),
  };
}

const callersUpdated: Merit = {
  rank: 2,
  inFunction({ before, after, kind, renamed }, { graph, change }) {
    const calls = (graph.after.usesOf(after) ?? []).filter(
      ({ reference, precision }) => isCall(reference) && precision !== "name",
    );
    const isReshaped =
      renamed !== undefined ||
      (kind === "signature" && before?.definition.parameters?.join() !== after.definition.parameters?.join());
    const areUpdated = calls.every(({ reference }) => change.file(reference.file.path)?.isAdded(reference.line));
    return isReshaped && calls.length > 1 && areUpdated
      ? `All ${calls.length} calls of ${code(after.path)} are updated with it`
      : null;
  },
};

export const brokenCaller: GraphRule = {
  id: BROKEN_CALLER,
  summary: "A symbol is removed, renamed or given other parameters, and a caller is left behind.",
  severity: "Critical",
  confidence: 97,
  effort: "S",
  readsMarkup: true,
  praises: [callersUpdated],
  source: "graph:callers",
  metr: "collateral-effects",
  reports: ["reach"],
  roles: { test: "Critical", example: "High", script: "Critical" },
  async checkGraph(context) {
    const { graph, file } = context;
    const broken = [...graph.changesIn(file.path), ...graph.lostFieldsIn(file.path)]
      .filter((change) => !graph.breaksOf(change).every(isHarmless))
      .filter((change) => !isOnlySeeming(change, context));
    // With a type gone, its members need no findings of their own.
    const gone = new Set(broken.flatMap(({ kind, before }) => (kind === "removed" && before?.isType ? [before] : [])));
    const own = broken.filter(({ before }) => !(before?.parent && gone.has(before.parent)));
    // Overloads that go together leave the same callers behind.
    const placesOf = (change: SymbolChange): string =>
      graph
        .breaksOf(change)
        .map(({ reference }) => `${reference.file.path}:${reference.line}`)
        .join();
    return Promise.all(
      distinctBy(own, (change) => `${change.symbol.path} ${placesOf(change)}`).map((change) =>
        hitFor(change, graph.breaksOf(change), context),
      ),
    );
  },
};
