import type { Impact, ImpactSymbol } from "../../contract/impact.ts";
import type { Report } from "../../contract/report.ts";
import { code, listed, plural } from "../../shared/wording.ts";
import { aside, list, table, type ViewBlock } from "./blocks.ts";

const COLUMNS = ["Symbol", "Change", "Direct calls", "Functions that reach it", "Tests"];
const MAX_ROWS = 12;
const MIN_DIAGRAM_EDGES = 4;
const MAX_DIAGRAM_EDGES = 16;

const at = ({ file, line }: { file: string; line: number }): string => code(`${file}:${line}`);

function likelyCallers({ callers }: ImpactSymbol): ImpactSymbol["callers"] {
  return callers.filter(({ precision, test }) => precision !== "name" && !test);
}

function rowOf(symbol: ImpactSymbol): string[] {
  const { callers_before: before, callers_after: after, radius, radius_complete: isComplete, tests } = symbol;
  const count = before === after || symbol.change === "added" ? `${after}` : `${before} → ${after}`;
  const places = [...new Set(likelyCallers(symbol).map(at))];
  const known = places.length > 0 ? `${count}: ${listed(places, 3)}` : after > 0 ? `${count}, all in tests` : count;
  const { unread_uses: unread } = symbol;
  const callers = unread ? `${known}; perhaps more in ${listed(unread.map(code), 2)}` : known;
  const reach = radius === 0 ? "" : `${radius}${isComplete ? "" : " or more"}`;
  const tested = {
    tested: listed([...new Set(tests.map(({ file }) => code(file)))], 1),
    untested: "none",
    unknown: "",
  }[symbol.test_status];
  return [
    code(symbol.qualified_name),
    symbol.change,
    callers,
    symbol.change === "removed" ? "" : reach,
    symbol.change === "removed" ? "" : tested,
  ];
}

/** A diagram says more than the table only where calls form chains, which the table cannot show. */
function diagramOf(symbols: readonly ImpactSymbol[]): ViewBlock[] {
  const edges = [
    ...new Set(
      symbols.flatMap((symbol) =>
        likelyCallers(symbol).flatMap(({ from }) =>
          from && from !== symbol.qualified_name ? [`${from}\n${symbol.qualified_name}`] : [],
        ),
      ),
    ),
  ].map((edge) => edge.split("\n"));
  const names = [...new Set(edges.flat())];
  const chained = edges.filter(([from]) => edges.some(([, to]) => to === from));
  if (edges.length < MIN_DIAGRAM_EDGES || edges.length > MAX_DIAGRAM_EDGES || chained.length < 2) return [];
  // A single chain reads as well in a line.
  if (
    new Set(edges.map(([from]) => from)).size === edges.length &&
    new Set(edges.map(([, to]) => to)).size === edges.length
  )
    return [];
  const changed = new Set(symbols.map(({ qualified_name }) => qualified_name));
  // Labels keep only characters that mean nothing to Mermaid.
  const nodes = names.map(
    (name, id) =>
      `  n${id}["${name.replace(/[^\p{L}\p{N}_./ -]/gu, "").slice(0, 60) || "_"}"]${changed.has(name) ? ":::changed" : ""}`,
  );
  const arrows = edges.map(([from = "", to = ""]) => `  n${names.indexOf(from)} --> n${names.indexOf(to)}`);
  const mermaid = ["flowchart LR", ...nodes, ...arrows, "  classDef changed stroke-width:3px"].join("\n");
  return [{ kind: "diagram", mermaid }];
}

function notesOf({ symbols, events, owners }: Impact): string[] {
  const entries = [
    ...new Map(
      symbols.flatMap(({ entry_points }) => entry_points.map((entry) => [at(entry), entry] as const)),
    ).values(),
  ];
  const ends = (places: Impact["events"][number]["emitters"]): string =>
    listed(places.map(at), 3) || "no place that was found";
  return [
    ...(entries.length > 0
      ? [`Entry points reached: ${listed(entries.map((entry) => `${code(entry.name)} (${at(entry)})`))}.`]
      : []),
    ...events.map(
      ({ name, emitters, subscribers }) =>
        `The event ${code(name)} is emitted at ${ends(emitters)}, and handled at ${ends(subscribers)}.`,
    ),
    ...(owners.length > 0
      ? [
          `Owners: ${listed(
            owners.map(({ owner, changed }) => `${code(owner)}${changed.length === 0 ? " (of callers)" : ""}`),
            8,
          )}.`,
        ]
      : []),
  ];
}

export function impactBlocks({ impact, files }: Report): ViewBlock[] {
  const isTest = ({ file, callers }: ImpactSymbol): boolean =>
    files.some(({ path, role }) => path === file && role === "test") && callers.every(({ test }) => test);
  // A changed type shows up through its methods. A row with no caller would say nothing.
  const isWorthARow = (symbol: ImpactSymbol): boolean =>
    !isTest(symbol) &&
    (symbol.kind !== "type" || symbol.change === "removed") &&
    symbol.callers_before + symbol.callers_after > 0;
  const symbols = impact.symbols
    .filter(isWorthARow)
    .sort((a, b) => Number(b.change !== "added") - Number(a.change !== "added") || b.radius - a.radius);
  const shown = symbols.slice(0, MAX_ROWS);
  const rows = shown.map(rowOf);
  const isFilled = (_: string, column: number): boolean => rows.some((row) => row[column] !== "");
  const isWide = shown.some(({ radius }) => radius >= 20);
  return [
    ...table(
      COLUMNS.filter(isFilled),
      rows.map((row) => row.filter(isFilled)),
    ),
    ...aside(symbols.length > MAX_ROWS && `The JSON report has ${plural(symbols.length - MAX_ROWS, "more symbol")}.`),
    ...aside(isWide && "Reach is not risk: many callers show where a mistake would be felt, not that there is one."),
    ...list(notesOf(impact)),
    ...diagramOf(shown),
  ];
}

export function architectureNotes({ architecture }: Report): string[] {
  if (!architecture) return [];
  const { hubs, untested_hubs, bridges, communities, cycles, surprising_couplings, large_functions } = architecture;
  const hub = ({ name, callers }: (typeof hubs)[number]): string => `${code(name)} (${callers})`;
  const lists: Array<[string, string[]]> = [
    ["Hubs, by callers", hubs.map(hub)],
    ["Hubs that no call from a test leads to", untested_hubs.map(hub)],
    ["Bridges", bridges.map(code)],
    ["Communities, by files", communities.map(({ centre, files }) => `around ${code(centre)} (${files})`)],
    ["Import cycles", cycles.map((files) => `${plural(files.length, "file")} around ${code(files[0] ?? "")}`)],
    ["Surprising coupling", surprising_couplings.map(({ from, to }) => `${code(from)} → ${code(to)}`)],
    ["Large functions, by lines", large_functions.map(({ name, lines }) => `${code(name)} (${lines})`)],
  ];
  return lists.filter(([, items]) => items.length > 0).map(([label, items]) => `${label}: ${listed(items)}.`);
}
