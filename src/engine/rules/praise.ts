import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import { RULES } from "./index.ts";
import type { ChangeContext, Merit } from "./rule.ts";

/** Something done well, at a place that can be looked at. */
export interface Praise {
  /** The report gives one of each kind. */
  kind: Merit;
  file: string;
  line: number;
  text: string;
}

const MERITS = RULES.flatMap(({ praises = [] }) => praises).sort((a, b) => a.rank - b.rank);

export function* praiseFor(context: ChangeContext, graph: ChangeGraph | null): Iterable<Praise> {
  const { path: file, skipped } = context.file;
  if (skipped !== null) return;
  for (const change of graph?.changesIn(file) ?? []) {
    const { after } = change;
    if (!graph || !after?.isCallable || after.isTest) continue;
    for (const kind of MERITS) {
      const text = kind.inFunction?.({ ...change, after }, { ...context, graph });
      if (text) yield { kind, file, line: after.definition.line, text };
    }
  }
  for (const kind of MERITS) for (const place of kind.inFile?.(context) ?? []) yield { kind, file, ...place };
}
