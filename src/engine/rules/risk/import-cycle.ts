import type { ChangeGraph } from "../../../code/graph/change-graph.ts";
import { Use } from "../../../code/graph/facts/facts.ts";
import type { GraphFile } from "../../../code/graph/file.ts";
import { importChain, type Load, loadedBy } from "../../../code/graph/imports.ts";
import type { ModuleSystem } from "../../../code/graph/modules/system.ts";
import { enclosing } from "../../../code/syntax/shapes.ts";
import type { Source } from "../../../code/syntax/source.ts";
import { dialectOf } from "../../../languages/index.ts";
import { folderOf } from "../../../shared/paths.ts";
import { code } from "../../../shared/wording.ts";
import type { GraphRule, LineHit } from "../rule.ts";

/** In the focused scope each import that is followed costs the parsing of further files. */
const MAX_FOCUSED_IMPORTS = 8;

/** The imports of a file that its old version lacked, one for each file that they load. */
function newLoads(file: GraphFile, graph: ChangeGraph): Load[] {
  const old = graph.earlier(file);
  const had = new Set(old ? loadedBy(graph.before, old).map(({ path }) => path) : []);
  const added = loadedBy(graph.after, file).filter(({ path }) => !had.has(path) && path !== file.path);
  return [...new Map(added.map((load) => [load.path, load])).values()];
}

/** One more strand in a tangle that was there before is not this change's cycle. */
async function wasTangled(
  circle: readonly string[],
  { before }: ChangeGraph,
  reach: number | undefined,
): Promise<boolean> {
  const [first, second] = circle.filter((path) => before.side.has(path));
  if (first === undefined) return false;
  // With one old file in the circle, the new ones may be joining it as others already do.
  const partners = second
    ? [second]
    : await before.settle(() =>
        [before.side.file(first)].flatMap((file) => (file ? loadedBy(before, file).map(({ path }) => path) : [])),
      );
  for (const partner of [...new Set(partners)].slice(0, 30)) {
    const leadsBack = await importChain(before, partner, first, reach);
    if (leadsBack && (await importChain(before, first, partner, reach))) return true;
  }
  return false;
}

/** Where several new imports make one cycle, the file that sorts last reports it. */
function isReportedElsewhere(circle: readonly string[], graph: ChangeGraph): boolean {
  return circle.slice(1).some((path, at) => {
    const file = path > (circle[0] ?? "") ? graph.after.side.loaded(path) : null;
    const next = circle[at + 2] ?? circle[0];
    return file !== null && graph.earlier(file) !== file && newLoads(file, graph).some((load) => load.path === next);
  });
}

/** New files that all load each other are one tangle, and the one that sorts last reports it. */
async function joinsLaterFile(path: string, graph: ChangeGraph): Promise<boolean> {
  if (graph.scope !== "whole") return false;
  const isLaterAndNew = (other: string): boolean => other > path && !graph.before.side.has(other);
  const seen = new Set([path]);
  for (const from of seen) {
    const file = graph.after.side.loaded(from);
    for (const load of file ? loadedBy(graph.after, file) : []) seen.add(load.path);
  }
  for (const other of [...seen].filter(isLaterAndNew)) {
    if (await importChain(graph.after, other, path, Number.POSITIVE_INFINITY)) return true;
  }
  return false;
}

/** The file needs the imported value while it loads, and not only later, inside its functions. */
function isNeededAtOnce(
  file: GraphFile,
  { fact, path }: Load,
  system: ModuleSystem,
  sources: readonly Source[],
): boolean {
  // A component's script runs when it is shown.
  if (dialectOf(file.path)?.host) return false;
  if (system.takesValueAtImport(file, fact, path)) return true;
  const uses = fact.alias === null ? [] : file.referencesTo(fact.alias);
  // The graph has no symbol for a callback.
  const isInCallback = (line: number): boolean =>
    sources.some((source) =>
      source
        .all("name")
        .some((one) => one.name === fact.alias && source.lineAt(one.start) === line && enclosing(one, "function")),
    );
  return uses.some(
    ({ use, owner, line }) => use !== Use.Import && use !== Use.Type && !owner?.isCallable && !isInCallback(line),
  );
}

function describe(
  file: GraphFile,
  load: Load,
  circle: readonly string[],
  system: ModuleSystem,
  sources: readonly Source[],
): LineHit {
  const { fact } = load;
  const isError = system.cycles === "error";
  const isUrgent = isNeededAtOnce(file, load, system, sources);
  const names = [...circle, circle[0] ?? ""].map((path) => code(isError ? folderOf(path) : path)).join(" → ");
  const harm = isError
    ? "Packages that import each other do not build."
    : isUrgent
      ? "This file needs the import while it loads, when the other may be half initialised, so what works depends on the order of imports."
      : "It works only as long as none of them uses the next while it loads.";
  return {
    line: fact.line,
    title: `Importing ${code(fact.module ?? "")} closes an import cycle`,
    detail: `${names}. ${harm}`,
    ...(isError ? { check: "Build the module." } : { severity: isUrgent ? "Medium" : "Low" }),
  };
}

export const importCycle: GraphRule = {
  id: "import-cycle",
  summary: "A new import closes a circle of files that load each other.",
  severity: "High",
  confidence: 85,
  effort: "M",
  oncePerChange: true,
  source: "graph:cycles",
  lintedAs: ["import/no-cycle", "noImportCycles", "cyclic-import"],
  async checkGraph({ graph, file, parsed }) {
    const now = graph.after.side.loaded(file.path);
    if (!now) return [];
    const isWhole = graph.scope === "whole";
    const reach = isWhole ? Number.POSITIVE_INFINITY : undefined;
    const added = newLoads(now, graph).filter(({ fact }) => file.isAdded(fact.line));
    for (const load of isWhole ? added : added.slice(0, MAX_FOCUSED_IMPORTS)) {
      const chain = await importChain(graph.after, load.path, file.path, reach);
      const circle = chain && [file.path, ...chain.slice(0, -1)];
      if (!circle || isReportedElsewhere(circle, graph) || (await wasTangled(circle, graph, reach))) continue;
      if (await joinsLaterFile(file.path, graph)) return [];
      return [describe(now, load, circle, graph.after.resolver.systemOf(now), parsed.sources("new"))];
    }
    return [];
  },
};
