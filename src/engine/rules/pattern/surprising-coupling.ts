import type { CodeGraph } from "../../../code/graph/code-graph.ts";
import type { GraphFile, Reference } from "../../../code/graph/file.ts";
import { folderOf } from "../../../shared/paths.ts";
import { code } from "../../../shared/wording.ts";
import type { GraphRule, LineHit } from "../rule.ts";

/** The files in other folders that some references lead to, each with the first such reference. */
function usedBy(
  graph: CodeGraph,
  file: GraphFile,
  include: (reference: Reference) => boolean,
): Map<GraphFile, Reference> {
  const used = new Map<GraphFile, Reference>();
  for (const reference of file.references()) {
    for (const { target, precision } of include(reference) ? graph.edges.from(reference) : []) {
      if (precision === "resolved" && folderOf(target.file.path) !== folderOf(file.path) && !used.has(target.file))
        used.set(target.file, reference);
    }
  }
  return used;
}

export const surprisingCoupling: GraphRule = {
  id: "surprising-coupling",
  summary: "A file starts to use a folder that until now only depended on its own.",
  severity: "Low",
  confidence: 75,
  effort: "M",
  area: "Architecture",
  source: "graph:coupling",
  cleanCode: "G13",
  reports: ["reach"],
  async checkGraph({ graph, file }) {
    const now = graph.scope === "whole" ? graph.after.side.loaded(file.path) : null;
    if (!now) return [];
    const old = graph.earlier(now);
    const added = usedBy(graph.after, now, ({ line, owner }) => file.isAdded(line) && !owner?.isTest);
    const had = new Set(
      old && added.size > 0 ? [...usedBy(graph.before, old, () => true).keys()].map(({ path }) => folderOf(path)) : [],
    );
    const fresh = [...added].filter(([{ path }]) => !had.has(folderOf(path)));
    const surprises = fresh.length > 0 ? ((await graph.fileUses())?.surprisingCouplings() ?? []) : [];
    return fresh
      .filter(([{ path }]) => surprises.some(({ from, to }) => from === file.path && to === path))
      .map(([{ path }, { line }]): LineHit => {
        const [own, other] = [code(folderOf(file.path)), code(folderOf(path))];
        return {
          line,
          title: `${own} now depends on ${other}, which depends on it`,
          detail: `${other} is built on ${own}, and nothing in ${own} used ${other} until this use of ${code(path)}. Does what is needed here belong in the lower layer?`,
        };
      });
  },
};
