import { folderOf } from "../../shared/paths.ts";
import type { CodeGraph } from "./code-graph.ts";
import { type ImportFact, Op, Use } from "./facts/facts.ts";
import type { GraphFile } from "./file.ts";

/** The search for a cycle gives up after this many files, so that the focused scope stays cheap. */
const MAX_FILES_FOLLOWED = 120;

export interface Load {
  path: string;
  fact: ImportFact;
}

/** TypeScript drops an import whose names are only used as types. */
function isErased(file: GraphFile, fact: ImportFact): boolean {
  if (!file.traits.erasesTypeImports || fact.alias === null || fact.modifiers.includes("export")) return false;
  const isValue = ({ use, term }: { use: number; term: number }): boolean =>
    use !== Use.Import && use !== Use.Type && file.term(term)[0] === Op.Import;
  const extended = file.facts.definitions.some(
    ({ kind, bases }) => kind === "class" && bases?.[0] !== undefined && file.nameOfTerm(bases[0]) === fact.alias,
  );
  return !extended && !file.referencesTo(fact.alias).some(isValue);
}

/** The files that run when this one is loaded, in languages where the order of loading matters. */
export function loadedBy(graph: CodeGraph, file: GraphFile): Load[] {
  const system = graph.resolver.systemOf(file);
  if (system.cycles === "harmless") return [];
  const eager = file.facts.imports.filter(
    (fact) => !fact.modifiers.some((one) => one === "type" || one === "deferred") && !isErased(file, fact),
  );
  return eager.flatMap((fact) => system.importedPaths(file, fact).map((path) => ({ path, fact })));
}

/** The shortest chain of imports from one file to another, both included. In Go the whole package counts. */
export async function importChain(
  graph: CodeGraph,
  from: string,
  to: string,
  maxFiles = MAX_FILES_FOLLOWED,
): Promise<string[] | null> {
  const isGoal = (path: string): boolean => path === to || (path.endsWith(".go") && folderOf(path) === folderOf(to));
  const cameFrom = new Map<string, string | null>([[from, null]]);
  for (let level = [from]; level.length > 0 && cameFrom.size <= maxFiles; ) {
    const loads = await graph.settle(() =>
      level.map((path) => [graph.side.file(path)].flatMap((file) => (file ? loadedBy(graph, file) : []))),
    );
    const next: string[] = [];
    for (const [at, importer] of level.entries()) {
      for (const { path } of loads[at] ?? []) {
        if (cameFrom.has(path)) continue;
        cameFrom.set(path, importer);
        next.push(path);
      }
    }
    const goal = next.find(isGoal);
    if (goal) return chainTo(goal, cameFrom);
    level = next;
  }
  return null;
}

function chainTo(path: string, cameFrom: ReadonlyMap<string, string | null>): string[] {
  const previous = cameFrom.get(path);
  return previous ? [...chainTo(previous, cameFrom), path] : [path];
}
