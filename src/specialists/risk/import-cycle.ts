import { folderOf } from "../../core/paths.ts";
import { code } from "../../core/wording.ts";
import { importChain, loadedBy } from "../../graph/imports.ts";
import type { GraphRule, LineHit } from "../rule.ts";

const MAX_IMPORTS_FOLLOWED = 8;

export const importCycle: GraphRule = {
  id: "import-cycle",
  summary: "A new import closes a circle of files that load each other.",
  severity: "High",
  confidence: 85,
  effort: "M",
  source: "graph:cycles",
  lintedAs: ["import/no-cycle", "noImportCycles", "cyclic-import"],
  async checkGraph({ graph, file }) {
    const { before, after } = graph;
    const now = after.side.loaded(file.path);
    if (!now) return [];
    const old = graph.earlier(now);
    const had = new Set(old ? loadedBy(before, old).map(({ path }) => path) : []);
    const added = loadedBy(after, now).filter(
      ({ path, fact }) => file.isAdded(fact.line) && !had.has(path) && path !== file.path,
    );
    const isError = after.resolver.systemOf(now).cycles === "error";
    const reach = graph.scope === "whole" ? Number.POSITIVE_INFINITY : undefined;
    for (const { path, fact } of [...new Map(added.map((load) => [load.path, load])).values()].slice(
      0,
      graph.scope === "whole" ? undefined : MAX_IMPORTS_FOLLOWED,
    )) {
      const chain = await importChain(after, path, file.path, reach);
      if (!chain) continue;
      // One more strand in a tangle that was there before is not this change's cycle.
      const [second = ""] = chain;
      const stayed = chain.filter((link) => before.side.has(link) && link !== file.path);
      const anchor = old?.path ?? stayed.at(-1);
      const partner = stayed.find((link) => link !== anchor) ?? second;
      const wasTangled =
        anchor !== undefined &&
        partner !== anchor &&
        (await importChain(before, anchor, partner, reach)) &&
        (await importChain(before, partner, anchor, reach));
      // Where several new imports make one cycle, the last file of the diff reports it.
      const isReportedLater = chain
        .slice(0, -1)
        .some((link, at) => link > file.path && addsImport(link, chain[at + 1] ?? ""));
      if (wasTangled || isReportedLater) continue;
      const circle = [file.path, ...chain].map((link) => code(isError ? folderOf(link) : link)).join(" → ");
      const hit: LineHit = {
        line: fact.line,
        title: `Importing ${code(fact.module ?? "")} closes an import cycle`,
        detail: `${circle}. ${isError ? "Packages that import each other do not build." : "Whichever of these loads first sees the others half initialised, so what works depends on the order of imports."}`,
        ...(isError ? { check: "Build the module." } : { severity: "Medium" }),
      };
      return [hit];
    }
    return [];

    function addsImport(importer: string, imported: string): boolean {
      const current = after.side.loaded(importer);
      const earlier = current && graph.earlier(current);
      return (
        current !== null &&
        earlier !== current &&
        !(earlier && loadedBy(before, earlier).some(({ path }) => path === imported))
      );
    }
  },
};
