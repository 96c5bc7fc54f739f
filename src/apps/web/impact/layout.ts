/** Three columns: callers, changed symbols and tests. Each symbol has a band of rows for the nodes that it adds. */

import type { ImpactSymbol } from "../../../contract/impact.ts";
import type { Report } from "../../../contract/report.ts";
import { BROKEN_CALLER } from "../../../contract/vocabulary.ts";
import { groupBy } from "../../../shared/collections.ts";
import { plural } from "../../../shared/wording.ts";
import { type BadgeTone, placeOf } from "../ui/text.tsx";

const MAX_NEIGHBOURS = 4;

export type CallerPrecision = ImpactSymbol["callers"][number]["precision"];

export interface GraphNode {
  column: 0 | 1 | 2;
  row: number;
  name: string;
  note: string;
  tone: BadgeTone;
  /** It stands for several, or for none. */
  isSummary?: boolean;
}

export interface GraphEdge {
  from: GraphNode;
  to: GraphNode;
  precision: CallerPrecision | "test" | "summary";
  isBroken?: boolean;
}

export interface GraphLayout {
  nodes: GraphNode[];
  edges: GraphEdge[];
  rows: number;
}

type Neighbour = Omit<GraphNode, "row" | "column"> & Omit<GraphEdge, "from" | "to"> & { key: string };

export const CHANGES: Record<ImpactSymbol["change"], string> = {
  added: "Added",
  modified: "Modified",
  signature: "New signature",
  removed: "Removed",
};

/** The furthest-reaching first. Test code is left out, and a type is told of through its changed methods. */
export function drawnSymbols({ impact, files }: Report): ImpactSymbol[] {
  const testFiles = new Set(files.filter(({ role }) => role === "test").map(({ path }) => path));
  const mayBreak = ({ change, caller_count }: ImpactSymbol): number =>
    Number(caller_count > 0 && (change === "signature" || change === "removed"));
  return impact.symbols
    .filter(({ file, callers }) => !testFiles.has(file) || callers.some(({ test }) => !test))
    .filter(({ kind, change }) => kind !== "type" || change === "removed")
    .sort((a, b) => mayBreak(b) - mayBreak(a) || b.radius - a.radius || b.caller_count - a.caller_count);
}

function capped(all: Neighbour[], noun: string, symbol: ImpactSymbol): Neighbour[] {
  if (all.length <= MAX_NEIGHBOURS) return all;
  const rest = all.slice(MAX_NEIGHBOURS - 1);
  const broken = rest.filter(({ isBroken }) => isBroken).length;
  const name = plural(rest.length, `more ${noun}`);
  const note = broken === 0 ? "" : `${broken === rest.length ? "all" : broken} left behind`;
  const key = `more ${noun} ${placeOf(symbol)}`;
  const isBroken = broken > 0;
  return [
    ...all.slice(0, MAX_NEIGHBOURS - 1),
    { key, name, note, tone: isBroken ? "bad" : "plain", precision: "summary", isSummary: true, isBroken },
  ];
}

/** A finding quotes only the first of the calls that are left behind, and older reviews mark no others. */
function leftBehind(symbol: ImpactSymbol, { findings }: Report): ImpactSymbol["callers"] {
  const own = findings.filter(({ rule, file }) => rule === BROKEN_CALLER && file === symbol.file);
  const quoted = new Set(own.flatMap(({ evidence }) => evidence.map(placeOf)));
  const mayBreak = own.length > 0 && (symbol.change === "signature" || symbol.change === "removed");
  return symbol.callers.filter((call) => mayBreak && (call.broken ?? quoted.has(placeOf(call))));
}

function callersOf(symbol: ImpactSymbol, broken: ImpactSymbol["callers"]): Neighbour[] {
  const byFunction = groupBy(
    symbol.callers.filter(({ test }) => !test),
    ({ file, from }) => `caller ${file} ${from}`,
  );
  const all = [...byFunction].flatMap(([key, calls]): Neighbour[] => {
    const left = calls.find((call) => broken.includes(call));
    const call = left ?? calls[0];
    if (!call) return [];
    return [
      {
        key,
        name: call.from ?? "top level",
        note: placeOf(call),
        tone: left ? "bad" : "plain",
        precision: call.precision,
        isBroken: Boolean(left),
      },
    ];
  });
  if (all.length === 0) {
    const name = symbol.caller_count > 0 ? "Only tests call it" : "No caller found";
    return [
      { key: `no caller ${placeOf(symbol)}`, name, note: "", tone: "plain", precision: "summary", isSummary: true },
    ];
  }
  return capped(
    all.sort((a, b) => Number(b.isBroken) - Number(a.isBroken)),
    "caller",
    symbol,
  );
}

function testsOf(symbol: ImpactSymbol, broken: ImpactSymbol["callers"]): Neighbour[] {
  const failing = new Set(broken.filter(({ test }) => test).map(({ file }) => file));
  const files = [...new Set([...failing, ...symbol.tests.map(({ file }) => file)])];
  const all = files.map(
    (file): Neighbour => ({
      key: `test ${file}`,
      name: file.split("/").at(-1) ?? file,
      note: file,
      tone: failing.has(file) ? "bad" : "good",
      precision: "test",
      isBroken: failing.has(file),
    }),
  );
  if (all.length > 0 || symbol.change === "removed") return capped(all, "test file", symbol);
  const isProven = symbol.test_status === "untested";
  const name = isProven ? "No test reaches it" : "Cannot tell";
  return [
    {
      key: `no test ${placeOf(symbol)}`,
      name,
      note: "",
      tone: isProven ? "warn" : "plain",
      precision: "summary",
      isSummary: true,
    },
  ];
}

export function layOut(symbols: readonly ImpactSymbol[], report: Report): GraphLayout {
  const placed = new Map<string, GraphNode>();
  const layout: GraphLayout = { nodes: [], edges: [], rows: 0 };
  for (const symbol of symbols) {
    const broken = leftBehind(symbol, report);
    const sides = [
      { column: 0 as const, neighbours: callersOf(symbol, broken) },
      { column: 2 as const, neighbours: testsOf(symbol, broken) },
    ].map((side) => ({ ...side, fresh: side.neighbours.filter(({ key }) => !placed.has(key)).length }));
    const height = Math.max(1, ...sides.map(({ fresh }) => fresh));
    const note = CHANGES[symbol.change];
    const to: GraphNode = {
      column: 1,
      row: layout.rows + (height - 1) / 2,
      name: symbol.qualified_name,
      note,
      tone: "accent",
    };
    layout.nodes.push(to);
    for (const { column, neighbours, fresh } of sides) {
      let row = layout.rows + (height - fresh) / 2;
      for (const { key, precision, isBroken, ...look } of neighbours) {
        const from = placed.get(key) ?? { ...look, column, row: row++ };
        // One node can serve several symbols, and is broken if any of them breaks it.
        if (isBroken) from.tone = "bad";
        placed.set(key, from);
        layout.edges.push({ from, to, precision, isBroken });
      }
    }
    layout.rows += height;
  }
  layout.nodes.push(...placed.values());
  return layout;
}
