import { byText } from "../core/collections.ts";
import { namesCriticalFlow } from "../core/paths.ts";
import { shortened, wordsOf } from "../core/wording.ts";
import type { ChangeGraph } from "../graph/change-graph.ts";
import type { Change } from "../ingest/change.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import type { Candidate } from "../report/candidate.ts";
import type { Finding, Report, TriageRow } from "../report/schema.ts";
import { CATEGORIES } from "../report/vocabulary.ts";
import { type Calibrated, calibrate } from "./calibrate.ts";
import { fingerprints } from "./fingerprint.ts";
import { byRank, type Merged, merge } from "./merge.ts";
import { suppress } from "./suppress.ts";
import { surroundingsOf } from "./surroundings.ts";

const MAX_QUOTE_LENGTH = 240;
const VERIFIERS: Record<Candidate["origin"], string> = { rule: "rule", graph: "code graph", model: "quote check" };

export interface Triaged {
  /** The most severe first. */
  findings: Finding[];
  /** One for each candidate. */
  rows: TriageRow[];
  suppressions: Report["suppressions"];
}

/** Checks, weighs and merges candidates into findings. */
export async function triage(
  candidates: readonly Candidate[],
  change: Change,
  graph: ChangeGraph | null,
): Promise<Triaged> {
  const dropped: TriageRow[] = [];
  const standing = new Map<Candidate, Calibrated>();
  const { reasons, suppressions } = suppress(candidates, change);
  for (const raw of candidates) {
    const candidate = masked(raw, change);
    const reason = candidate.excuse ?? reasons.get(raw);
    if (reason) dropped.push(rowOf(candidate, "dropped", reason));
    else
      standing.set(
        raw,
        calibrate(candidate, { ...(await surroundingsOf(raw, graph)), isLinted: raw.isLinted === true }),
      );
  }
  const groups = merge([...standing.values()], ({ sameAs }) => sameAs && standing.get(sameAs)).sort(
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
  return { findings, rows: [...rows, ...dropped], suppressions };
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
  { title, file, line, origin, verification }: Candidate,
  disposition: TriageRow["disposition"],
  reason: string,
): TriageRow {
  return {
    claim: title,
    location: `${shortened(file, 300)}:${line}`,
    disposition,
    reason,
    verified_by: verification && verification.result !== "unverified" ? "quote check and verifier" : VERIFIERS[origin],
  };
}

function rowsOf({ lead, duplicates, repeats }: Merged<Calibrated>, id: string): TriageRow[] {
  const { claimed = lead.severity, reason = "" } = lead.verification ?? {};
  const revision = lead.revision ?? (claimed === lead.severity ? null : `${claimed} became ${lead.severity}`);
  return [
    rowOf(lead, revision ? "revised" : "confirmed", [`Reported as ${id}`, revision, reason].filter(Boolean).join(". ")),
    ...duplicates.map((one) => rowOf(one, "revised", `Merged into ${id}: the same fault`)),
    ...repeats.map((one) => rowOf(one, "revised", `Merged into ${id}: the same fault elsewhere in the file`)),
  ];
}

function tagOf({ label, priority, detail, verification }: Calibrated): Finding["tag"] {
  if (verification?.result === "unsettled" && label === "nit") return "Question";
  if (label === "blocking" || label === "BLOCKED" || priority === "P1") return "Blocking";
  return label !== "learning" ? "Non-blocking" : detail.includes("?") ? "Question" : "Observation";
}

/** Guards, error handling and what protects data are never tagged as surplus, however idle they look. */
function isCarvedOut({ lean, specialist, file, symbol }: Candidate): boolean {
  const protects = wordsOf(symbol).some((word) =>
    /^(validat|verif|saniti|escap|guard|error|exception|recover|rollback|backup|audit|redact|mask|encrypt|permission)/.test(
      word,
    ),
  );
  return (
    lean !== "stdlib" &&
    lean !== "native" &&
    (specialist === "security" || protects || namesCriticalFlow(`${file} ${symbol}`))
  );
}

/** A finding about doing more or less than was asked says both what was asked and what was done. */
function scopeOf(
  { metr, title }: Candidate,
  { intent, mask }: Change,
): Pick<Finding, "requested_change" | "observed_delta"> {
  if (metr === "code-quality" || metr === "style") return {};
  const stated = intent.title || intent.commits.map(({ subject }) => subject).join("; ") || intent.description;
  return {
    requested_change: stated
      ? shortened(mask(stated), 300)
      : "Not stated: the change came with no title or description.",
    observed_delta: title,
  };
}

function verificationOf({ verification }: Calibrated): Finding["verification"] {
  if (!verification || verification.result === "refuted") return undefined;
  return { ...verification, result: verification.result };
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
    tag: tagOf(lead),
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
    lean_tag: isCarvedOut(lead) ? undefined : lead.lean,
    ...scopeOf(lead, change),
    confidence: lead.confidence,
    score: lead.score,
    evidence_tier: lead.evidenceTier,
    evidence: lead.evidence,
    verification: verificationOf(lead),
    edge_case: lead.isEdgeCase || undefined,
    places: repeats
      .toSorted((a, b) => a.line - b.line)
      .map(({ line, endLine, title }) => ({ line, end_line: endLine, title })),
  };
}
