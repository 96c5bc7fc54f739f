import { byText } from "../core/collections.ts";
import { shortened } from "../core/wording.ts";
import type { ChangeGraph } from "../graph/change-graph.ts";
import type { Change } from "../ingest/change.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import type { Candidate } from "../report/candidate.ts";
import type { Finding, TriageRow } from "../report/schema.ts";
import { CATEGORIES } from "../report/vocabulary.ts";
import { anchor } from "./anchor.ts";
import { type Calibrated, calibrate } from "./calibrate.ts";
import { fingerprints } from "./fingerprint.ts";
import { byRank, type Merged, merge } from "./merge.ts";
import { surroundingsOf } from "./surroundings.ts";

const MAX_QUOTE_LENGTH = 240;
const VERIFIERS: Record<Candidate["origin"], string> = { rule: "rule", graph: "code graph", model: "quote check" };

export interface Triaged {
  /** The most severe first. */
  findings: Finding[];
  /** One for each candidate. */
  rows: TriageRow[];
}

/** Checks, weighs and merges candidates into findings. */
export async function triage(
  candidates: readonly Candidate[],
  change: Change,
  graph: ChangeGraph | null,
): Promise<Triaged> {
  const dropped: TriageRow[] = [];
  const standing: Calibrated[] = [];
  for (const candidate of candidates) {
    const anchored = anchor(candidate, change);
    if ("dropped" in anchored) dropped.push(rowOf(masked(candidate, change), "dropped", anchored.dropped));
    else standing.push(calibrate(masked(anchored, change), await surroundingsOf(anchored, graph)));
  }
  const groups = merge(standing).sort(
    (a, b) => byRank(a.lead, b.lead) || byText(a.lead.file, b.lead.file) || a.lead.line - b.lead.line,
  );
  const names = await fingerprints(groups.map(({ lead }) => lead));
  const counts = new Map<string, number>();
  const findings: Finding[] = [];
  const rows: TriageRow[] = [];
  for (const group of groups) {
    const { prefix } = CATEGORIES[group.lead.specialist];
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    const id = `${prefix}${counts.get(prefix)}`;
    findings.push(findingOf(group, id, names.get(group.lead) ?? "", change));
    for (const row of rowsOf(group, id)) rows.push(row);
  }
  return { findings, rows: [...rows, ...dropped] };
}

function masked(candidate: Candidate, { mask }: Change): Candidate {
  const fix = mask(candidate.fix);
  const { replacement, check, decision } = candidate;
  return {
    ...candidate,
    symbol: mask(candidate.symbol),
    title: mask(candidate.title),
    detail: mask(candidate.detail),
    // Pasting a fix that holds the mask would overwrite the real value with it.
    fix: fix.includes(MASK) ? "The proposed fix is left out because it repeats a secret." : fix,
    replacement: replacement && mask(replacement.text) === replacement.text ? replacement : undefined,
    check: check && mask(check),
    decision: decision && { why: mask(decision.why), options: decision.options.map(mask) },
    evidence: candidate.evidence.map((one) => ({ ...one, quote: shortened(mask(one.quote).trim(), MAX_QUOTE_LENGTH) })),
  };
}

function rowOf(
  { title, file, line, origin }: Candidate,
  disposition: TriageRow["disposition"],
  reason: string,
): TriageRow {
  return {
    claim: title,
    location: `${shortened(file, 300)}:${line}`,
    disposition,
    reason,
    verified_by: VERIFIERS[origin],
  };
}

function rowsOf({ lead, duplicates, repeats }: Merged<Calibrated>, id: string): TriageRow[] {
  return [
    lead.revision
      ? rowOf(lead, "revised", `Reported as ${id}. ${lead.revision}`)
      : rowOf(lead, "confirmed", `Reported as ${id}`),
    ...duplicates.map((one) => rowOf(one, "revised", `Merged into ${id}: the same fault`)),
    ...repeats.map((one) => rowOf(one, "revised", `Merged into ${id}: the same fault elsewhere in the file`)),
  ];
}

function findingOf({ lead, repeats }: Merged<Calibrated>, id: string, fingerprint: string, change: Change): Finding {
  return {
    id,
    fingerprint,
    rule: lead.rule,
    origin: lead.origin,
    category: CATEGORIES[lead.specialist].category,
    severity: lead.severity,
    label: lead.label,
    priority: lead.priority,
    effort: lead.effort,
    file: lead.file,
    line: lead.line,
    end_line: lead.endLine,
    side: change.file(lead.file)?.diff.status === "deleted" ? "old" : "new",
    title: lead.title,
    detail: lead.detail,
    source: lead.source,
    suggested_fix: lead.fix,
    replacement: lead.replacement,
    quick_check: lead.check,
    why_human_judgment: lead.decision?.why,
    options: lead.decision?.options,
    metr_category: lead.metr,
    clean_code_id: lead.cleanCode,
    lean_tag: lead.lean,
    confidence: lead.confidence,
    score: lead.score,
    evidence_tier: lead.evidenceTier,
    evidence: lead.evidence,
    places: repeats
      .toSorted((a, b) => a.line - b.line)
      .map(({ line, endLine, title }) => ({ line, end_line: endLine, title })),
  };
}
