import * as z from "zod";
import type { ChangeGraph } from "../../../code/graph/change-graph.ts";
import type { SymbolChange } from "../../../code/graph/changes.ts";
import { spokenName } from "../../../code/graph/code-graph.ts";
import type { Edge } from "../../../code/graph/edges.ts";
import { Use } from "../../../code/graph/facts/facts.ts";
import { type CodeSymbol, isCall, type Reference } from "../../../code/graph/file.ts";
import { byText, distinctBy, groupBy } from "../../../shared/collections.ts";
import { plural } from "../../../shared/wording.ts";
import { type FileContext, noSuchPath, partialUpload } from "./file-tools.ts";
import type { Inquiry } from "./inquiry.ts";
import { defineTool, type Tool, ToolError } from "./tool.ts";
import { excerpt, numbered, rankOf, relativePath, withRest } from "./writer.ts";

const MAX_DEFINITION_LINES = 120;
const MAX_ROWS = 30;
const MAX_LISTED = 15;
const MAX_OTHERS = 8;
/** Of a result's characters, for its main list and for its namesakes. */
const MAIN_ROOM = 5600;
const OTHERS_ROOM = 1000;

export interface SymbolToolContext extends FileContext {
  graph: ChangeGraph;
  inquiry: Inquiry;
}

type Site = Pick<Edge, "reference"> & Partial<Pick<Edge, "precision">>;

const input = z.object({ name: z.string(), file: z.string() });
type Query = z.infer<typeof input>;

const isTestSite = ({ file, owner }: Reference): boolean => file.isTest || owner?.isTest === true;

/** `Type::method`, `Type#method` and `(*Type).method()` all give the type and the method. */
function partsOf(name: string): string[] {
  return name
    .replace(/\(\)$|^\(\*?|\)(?=\.)/g, "")
    .split(/\.|::|->|\\|(?<=\w)#/)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** A qualifier may also be a package or a module, which shows only in the file's path. */
function answersTo(symbol: CodeSymbol, parts: readonly string[]): boolean {
  const owners = symbol.path.split(".").slice(0, -1);
  const qualifier = parts.at(-2);
  if (symbol.name !== parts.at(-1) || symbol.kind === "impl") return false;
  if (qualifier === undefined || owners.includes(qualifier)) return true;
  return symbol.kind !== "method" && symbol.file.path.split(/[/.]/).includes(qualifier);
}

export function removals({ name, file }: Query, { graph }: SymbolToolContext): SymbolChange[] {
  const parts = partsOf(name);
  return graph.changes.filter(
    ({ kind, symbol, path }) =>
      kind === "removed" && answersTo(symbol, parts) && ["", path, symbol.file.path].includes(relativePath(file)),
  );
}

function titleOf({ file, definition, kind, path }: CodeSymbol, { writer }: SymbolToolContext): string {
  return `${writer.place(file.path, definition.line)} ${kind} ${writer.quote(path)}`;
}

/** The likeliest symbol of that name, and lines that tell of the others. */
export async function lookUp(
  query: Query,
  context: SymbolToolContext,
): Promise<{ symbol?: CodeSymbol; notes: string[] }> {
  const { change, files, inquiry } = context;
  const parts = partsOf(query.name);
  const name = parts.at(-1);
  const file = relativePath(query.file);
  if (name === undefined) throw new ToolError("Give the name of a function, a type or a Type.method.");
  const isRemoved = removals(query, context).length > 0;
  if (file !== "" && !isRemoved && !files.paths.includes(file)) throw noSuchPath(file, context);
  const find = async (where: string): Promise<{ symbols: CodeSymbol[]; isComplete: boolean }> => {
    const { symbols, isComplete } = await inquiry.definitions(name, where);
    return { symbols: symbols.filter((symbol) => answersTo(symbol, parts)), isComplete };
  };
  const own = await find(file);
  // The file that is given may be one that only uses the name.
  const isElsewhere = file !== "" && own.symbols.length === 0 && !isRemoved;
  const { symbols, isComplete } = isElsewhere ? await find("") : own;
  const isMinor = ({ kind, parent }: CodeSymbol): number =>
    Number(kind === "variable" || kind === "constructor" || parent?.kind === "interface");
  const isUnchanged = (symbol: CodeSymbol): number => Number(!change.file(symbol.file.path));
  const [symbol, ...others] = symbols.sort(
    (a, b) =>
      rankOf(a.file.path) - rankOf(b.file.path) ||
      isMinor(a) - isMinor(b) ||
      isUnchanged(a) - isUnchanged(b) ||
      byText(a.file.path, b.file.path) ||
      a.number - b.number,
  );
  const rows = others.slice(0, MAX_OTHERS).map((other) => titleOf(other, context));
  const notes = [
    ...(isElsewhere && symbol ? ["The file that you gave does not define it."] : []),
    ...(others.length > 0 ? ["Others of that name (choose with `file` or Type.method):"] : []),
    ...withRest(rows, others.length, OTHERS_ROOM),
    ...(isComplete ? [] : ["The name is common, so there may be further definitions of it."]),
  ];
  return { symbol, notes };
}

function notFound(query: Query, notes: readonly string[], context: SymbolToolContext): ToolError {
  if (removals(query, context).length > 0)
    return new ToolError("The change removes it. The diff has its text, and callers lists what still uses it.");
  const advice = "It may come from a library, or be made at run time. Try search.";
  const lines = [`The graph has no definition of ${context.writer.quote(query.name)}. ${advice}`, ...notes];
  return new ToolError([...lines, ...partialUpload(context)].join("\n"));
}

function symbolTool(
  name: string,
  description: string,
  answer: (symbol: CodeSymbol, context: SymbolToolContext) => Promise<string[]>,
): Tool<SymbolToolContext> {
  return defineTool({ name, description, input }, async (query, context: SymbolToolContext) => {
    const { symbol, notes } = await lookUp(query, context);
    if (!symbol) throw notFound(query, notes, context);
    return [titleOf(symbol, context), ...(await answer(symbol, context)), ...notes];
  });
}

/** One site for each line, keeping the first. */
function distinct(sites: readonly Site[]): Site[] {
  return distinctBy(sites, ({ reference }) => `${reference.line} ${reference.file.path}`);
}

async function siteRows(
  sites: readonly Site[],
  focus: string,
  room: number,
  context: SymbolToolContext,
): Promise<string[]> {
  const { files, writer } = context;
  const rows: string[] = [];
  for (const { reference, precision } of sites.slice(0, MAX_ROWS)) {
    const { file, line, owner } = reference;
    const marks = [
      owner?.path ? `in ${writer.quote(owner.path)}` : "",
      precision === "name" ? "name only" : precision,
      precision && isTestSite(reference) ? "test" : "",
      isCall(reference) ? "" : reference.use === Use.Import ? "import" : "not a call",
    ].filter(Boolean);
    const text = excerpt((await files.lines(file.path))?.[line - 1] ?? "", focus);
    rows.push(
      [writer.place(file.path, line), marks.length > 0 ? `(${marks.join(", ")})` : "", text].filter(Boolean).join(" "),
    );
  }
  return withRest(rows, sites.length, room);
}

async function usesOf(symbol: CodeSymbol, room: number, context: SymbolToolContext): Promise<string[]> {
  const rank = ({ reference, precision }: Edge): number =>
    4 * Number(precision === "name") + 2 * Number(isTestSite(reference)) + Number(!isCall(reference));
  const uses = (await context.inquiry.uses(symbol)).filter(({ reference }) => reference.use !== Use.Import);
  const sites = distinct(uses.sort((a, b) => rank(a) - rank(b)));
  if (sites.length === 0) return ["No use was found. A framework, reflection or another repository may still call it."];
  const doubtful = sites.filter(({ precision }) => precision === "name").length;
  const doubt = doubtful > 0 ? `, of which ${doubtful} by name only, which may mean something else` : "";
  return [`${plural(sites.length, "use")}${doubt}:`, ...(await siteRows(sites, spokenName(symbol), room, context))];
}

async function usesLeftBehind(
  removed: readonly SymbolChange[],
  room: number,
  context: SymbolToolContext,
): Promise<string[]> {
  const { graph, writer } = context;
  const [first] = removed;
  if (!first) return [];
  const lead = `The change removes ${writer.quote(first.symbol.path)} from ${writer.quote(first.path)}.`;
  const sites = distinct(removed.flatMap((change) => graph.breaksOf(change)));
  if (sites.length === 0) return [`${lead} The graph knows of no use that this breaks. Confirm with search.`];
  return [`${lead} It is still used here:`, ...(await siteRows(sites, first.symbol.name, room, context))];
}

const definition = symbolTool(
  "definition",
  'Shows the definition of `name` (or Type.method) in `file` ("" if unknown).',
  async ({ file, definition: { first, last } }, { files }) => {
    const lines = (await files.lines(file.path)) ?? [];
    const rows = numbered(lines, first, Math.min(last, first + MAX_DEFINITION_LINES - 1), MAIN_ROOM);
    const next = first + rows.length;
    const isCut = next <= Math.min(last, lines.length);
    return [...rows, ...(isCut ? [`It goes on from line ${next} to ${last}; use read_file.`] : [])];
  },
);

const callers = defineTool(
  { name: "callers", description: "Lists the uses of a symbol, also of one that the change removed.", input },
  async (query, context: SymbolToolContext) => {
    const removed = removals(query, context);
    const { symbol, notes } = await lookUp(query, context);
    if (!symbol && removed.length === 0) throw notFound(query, notes, context);
    const room = symbol && removed.length > 0 ? MAIN_ROOM / 2 : MAIN_ROOM;
    return [
      ...(await usesLeftBehind(removed, room, context)),
      ...(symbol ? [titleOf(symbol, context), ...(await usesOf(symbol, room, context))] : []),
      ...notes,
      ...partialUpload(context),
    ];
  },
);

const tests = symbolTool("tests", "Lists the tests that reach a symbol.", async (symbol, context) => {
  const reach = await context.inquiry.reach(symbol);
  const sites = distinct(reach.tests.map((reference) => ({ reference })));
  if (reach.isUntested) return ["Untested: every way into it was followed, and none starts in a test."];
  if (sites.length === 0)
    return [
      "Unknown: no test was found, but one may reach it in a way that the graph does not follow.",
      ...partialUpload(context),
    ];
  return [
    `Tests use it or its callers in ${plural(sites.length, "place")}, nearest first. That does not show what they check.`,
    ...(await siteRows(sites, spokenName(symbol), MAIN_ROOM, context)),
  ];
});

const impact = symbolTool(
  "impact",
  "Gives the functions and entry points that reach a symbol.",
  async (symbol, context) => {
    const { callers, entries, complete } = await context.inquiry.reach(symbol);
    const { writer } = context;
    const ways = [...groupBy(entries, ({ file, line, name }) => JSON.stringify([file, line, name])).values()];
    const wayRows = ways
      .slice(0, MAX_LISTED)
      .flatMap(([way]) => (way ? [`${writer.place(way.file, way.line)} ${writer.quote(way.name)}`] : []));
    const callerRows = callers.slice(0, MAX_LISTED).map((caller) => titleOf(caller, context));
    const paths = new Set(callers.map(({ file }) => file.path));
    return [
      `Radius: ${complete ? "" : "at least "}${plural(callers.length, "function")} in ${plural(paths.size, "file")}, tests aside, nearest first.`,
      ...withRest(callerRows, callers.length, MAIN_ROOM / 2),
      ways.length > 0 ? "Entry points:" : "No entry point was found, which does not prove that there is none.",
      ...withRest(wayRows, ways.length, MAIN_ROOM / 2),
      "Reach is not risk: a caller matters only if the change alters what it relies on.",
      ...partialUpload(context),
    ];
  },
);

export const SYMBOL_TOOLS: readonly Tool<SymbolToolContext>[] = [definition, callers, tests, impact];
