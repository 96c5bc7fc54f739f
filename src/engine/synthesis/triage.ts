import type { ChangeGraph } from "../../code/graph/change-graph.ts";
import type { Finding, Place, Replacement, Report, TriageRow } from "../../contract/report.ts";
import { CATEGORIES, isAtLeast } from "../../contract/vocabulary.ts";
import { paceOf } from "../../shared/budget.ts";
import { byText } from "../../shared/collections.ts";
import { namesCriticalFlow } from "../../shared/paths.ts";
import { UNDECODED } from "../../shared/text.ts";
import { code, shortened, wordsOf } from "../../shared/wording.ts";
import type { Candidate, Discussion } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import { withoutValue } from "../ingest/secrets/credential-files.ts";
import { MASK } from "../ingest/secrets/mask.ts";
import { type Calibrated, calibrate, NOTHING_KNOWN, type Surroundings } from "./calibrate.ts";
import { isRequired, shutsGate } from "./decide.ts";
import { discussionOf } from "./discussion.ts";
import { fingerprints } from "./identity.ts";
import { placeIn } from "./lead.ts";
import { quieted } from "./lessons.ts";
import { byRank, type Merged, merge } from "./merge.ts";
import { suppress } from "./suppress.ts";

/** What the graph knows about the innermost changed function that a candidate is in. */
async function surroundingsOf({ file, line }: Candidate, graph: ChangeGraph | null): Promise<Surroundings> {
  const holders = graph
    ?.changesIn(file)
    .flatMap(({ after }) =>
      after?.isCallable && after.definition.first <= line && line <= after.definition.last ? [after] : [],
    );
  const [symbol] = holders?.sort((a, b) => b.definition.first - a.definition.first) ?? [];
  if (!graph || !symbol) return NOTHING_KNOWN;
  const reach = graph.reachOf(symbol);
  // The graph marks whole files as bridges. A function in one counts only if other files reach it.
  const isShared = reach?.callers.some((caller) => caller.file !== symbol.file) ?? false;
  return {
    ...NOTHING_KNOWN,
    radius: reach?.callers.length ?? 0,
    isBridge: isShared && (await graph.isBridge(file)),
    isUntested: graph.testStatusOf(symbol) === "untested",
  };
}

const MAX_QUOTE_LENGTH = 240;
const WORK_FOR_A_CANDIDATE = 300;
const VERIFIERS: Record<Candidate["origin"], string> = {
  rule: "rule",
  graph: "code graph",
  model: "quote check",
  tool: "another tool",
};

export interface Triaged {
  /** The most severe first. */
  findings: Finding[];
  /** One for each candidate. */
  rows: TriageRow[];
  suppressions: Report["suppressions"];
  /** By fingerprint, the candidates that each finding was made from. */
  origins: ReadonlyMap<string, readonly Candidate[]>;
}

/** Checks, weighs and merges candidates into findings. */
export async function triage(
  candidates: readonly Candidate[],
  change: Change,
  graph: ChangeGraph | null,
): Promise<Triaged> {
  const dropped: TriageRow[] = [];
  const standing = new Map<Candidate, Calibrated>();
  const weigh = async (candidate: Candidate): Promise<Calibrated> =>
    calibrate(candidate, { ...(await surroundingsOf(candidate, graph)), isLinted: candidate.isLinted === true });
  const { reasons, notes, suppressions } = await suppress(candidates, change, async (one) =>
    shutsGate(await weigh(one)),
  );
  const pace = paceOf();
  const quoted = quoterOf(change);
  for (const raw of candidates) {
    await pace(WORK_FOR_A_CANDIDATE);
    const candidate = masked(raw, change, quoted);
    const reason = candidate.excuse ?? reasons.get(raw);
    const note = notes.get(raw);
    if (reason) dropped.push(rowOf(candidate, "dropped", reason));
    else standing.set(raw, await weigh(note ? { ...candidate, detail: `${note} ${candidate.detail}` } : candidate));
  }
  const groups = merge([...standing.values()], ({ sameAs }) => sameAs && standing.get(sameAs)).sort(
    (a, b) => byRank(a.head, b.head) || byText(a.head.file, b.head.file) || a.head.line - b.head.line,
  );
  const names = await fingerprints(groups.map(({ head }) => head));
  const counts = new Map<string, number>();
  const findings: Finding[] = [];
  const rows: TriageRow[] = [];
  const origins = new Map<string, Candidate[]>();
  for (const group of groups) {
    const discussed = discussedIn(group, change);
    // A comment can settle a model's lesser claim. It cannot remove a rule's finding, or one that bears on the decision.
    if (discussed?.resolved && group.head.origin === "model" && !isAtLeast(group.head.severity, "High")) {
      for (const one of [group.head, ...group.duplicates, ...group.repeats])
        dropped.push(rowOf(one, "already-addressed", creditOf(discussed)));
      continue;
    }
    const { prefix } = CATEGORIES[group.head.specialist];
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    const id = `${prefix}${counts.get(prefix)}`;
    const finding = quieted(
      { ...findingOf(group, id, names.get(group.head) ?? "", change), discussed },
      change.lessons,
    );
    findings.push(finding);
    origins.set(finding.fingerprint, [group.head, ...group.duplicates]);
    for (const row of rowsOf(group, finding)) rows.push(row);
  }
  return { findings, rows: [...rows, ...dropped], suppressions, origins };
}

/** A line is masked whole before it is shortened, and only once: a long one may have thousands of candidates. */
function quoterOf({ mask }: Change): (line: string) => string {
  const quotes = new Map<string, string>();
  return (line) => {
    const quote = quotes.get(line) ?? shortened(mask(line).trim(), MAX_QUOTE_LENGTH);
    quotes.set(line, quote);
    return quote;
  };
}

/** Applying it must not overwrite a secret with the mask, or a byte that could not be decoded with anything else. */
function isSafeToApply({ line, end_line, text }: Replacement, path: string, { mask, file }: Change): boolean {
  const replaced = Array.from({ length: end_line - line + 1 }, (_, at) => file(path)?.lineAt(line + at) ?? "");
  return mask(text) === text && !text.includes(MASK) && ![text, ...replaced].some((one) => one.includes(UNDECODED));
}

function masked(candidate: Candidate, change: Change, quoted: (line: string) => string): Candidate {
  const { mask } = change;
  const fix = mask(candidate.fix);
  const { replacement, check, decision } = candidate;
  return {
    ...candidate,
    basis: [...(candidate.basis ?? []), ...candidate.evidence.map(({ quote }) => quote)],
    symbol: mask(candidate.symbol),
    title: mask(candidate.title),
    detail: mask(candidate.detail),
    // Pasting a fix that holds the mask would overwrite the real value with it.
    fix: fix.includes(MASK) ? "The proposed fix is left out because it repeats a secret." : fix,
    replacement: replacement && isSafeToApply(replacement, candidate.file, change) ? replacement : undefined,
    check: check && mask(check),
    decision: decision && { why: mask(decision.why), options: decision.options.map(mask) },
    evidence: candidate.evidence.map((one) => ({
      ...one,
      quote: quoted(change.holdsCredentials(one.file) ? withoutValue(one.quote) : one.quote),
    })),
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

function discussedIn({ head, duplicates }: Merged<Calibrated>, { pullRequest }: Change): Discussion | undefined {
  const known = [head, ...duplicates].find(({ discussed }) => discussed)?.discussed;
  return known ?? (pullRequest ? discussionOf(head, pullRequest.context) : undefined);
}

function creditOf({ by, url, resolved }: Discussion): string {
  return `Raised by ${code(by)} at ${url}${resolved ? ", in a thread that was resolved" : ""}`;
}

function rowsOf({ head, duplicates, repeats }: Merged<Calibrated>, finding: Finding): TriageRow[] {
  const { id, discussed } = finding;
  const { claimed = head.severity, reason = "" } = head.verification ?? {};
  const revision = head.revision ?? (claimed === head.severity ? null : `${claimed} became ${head.severity}`);
  // Resolving a thread does not mend the code, so what must be fixed is not yet addressed.
  const credited = discussed && (discussed.resolved && !isRequired(finding) ? "already-addressed" : "already-raised");
  const reasons = [`Reported as ${id}`, discussed && creditOf(discussed), revision, reason].filter(Boolean);
  return [
    { ...rowOf(head, credited ?? (revision ? "revised" : "confirmed"), reasons.join(". ")), finding: id },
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

function placesOf({ head, duplicates, repeats }: Merged<Calibrated>): Place[] {
  const elsewhere = duplicates.filter(
    ({ file, line, endLine, verification, origin, sameAs }) =>
      (origin === "model" ? verification?.result === "upheld" : sameAs !== undefined) &&
      (file !== head.file || endLine < head.line || line > head.endLine),
  );
  return [...repeats.toSorted((a, b) => a.line - b.line), ...elsewhere].map((one) => ({
    ...placeIn(head, { ...one, end_line: one.endLine }),
    ...(one.replacement && one.origin !== "model" && one.file === head.file && { replacement: one.replacement }),
  }));
}

function toolsOf({ head, duplicates }: Merged<Calibrated>): Finding["tools"] {
  const credits = [head, ...duplicates].flatMap(({ rule, tool }) =>
    tool ? [[rule, { name: tool.name, rule: tool.rule }] as const] : [],
  );
  return credits.length > 0 ? [...new Map(credits).values()] : undefined;
}

function findingOf(group: Merged<Calibrated>, id: string, fingerprint: string, change: Change): Finding {
  const { head } = group;
  return {
    id,
    fingerprint,
    rule: head.rule,
    origin: head.origin,
    category: CATEGORIES[head.specialist].category,
    severity: head.severity,
    lead: shutsGate(head),
    label: head.label,
    tag: tagOf(head),
    priority: head.priority,
    effort: head.effort,
    file: head.file,
    line: head.line,
    end_line: head.endLine,
    side: change.file(head.file)?.diff.status === "deleted" ? "old" : "new",
    title: head.title,
    detail: head.detail,
    source: head.source,
    suggested_fix: head.fix,
    replacement: head.replacement,
    quick_check: head.check,
    why_human_judgment: head.decision?.why,
    options: head.decision?.options,
    metr_category: head.metr,
    clean_code_id: head.cleanCode,
    lean_tag: isCarvedOut(head) ? undefined : head.lean,
    ...scopeOf(head, change),
    confidence: head.confidence,
    score: head.score,
    evidence_tier: head.evidenceTier,
    evidence: head.evidence,
    verification: verificationOf(head),
    secret_check: head.secretCheck,
    edge_case: head.isEdgeCase || undefined,
    tools: toolsOf(group),
    places: placesOf(group),
  };
}
