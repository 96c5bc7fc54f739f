/** Puts claims to a second reader, who tries to refute them and says which are the same fault. */

import { atMost } from "../../contract/vocabulary.ts";
import { byText } from "../../shared/collections.ts";
import { shortened } from "../../shared/wording.ts";
import type { Candidate } from "../candidate.ts";
import type { Change } from "../ingest/change.ts";
import type { Thread } from "../ingest/pull-request.ts";
import { discussionIn } from "../synthesis/discussion.ts";
import { PRECEDENCE } from "./briefs.ts";
import type { Conclusion } from "./conversation.ts";
import { quoted } from "./quoting.ts";
import type { Verdict } from "./reply.ts";

const USUAL_BATCH = 6;
const MAX_BATCH = 14;
/** Claims that are nearer than this may be one fault, so they stay in one batch. */
const NEAR_LINES = 15;

const MAX_OTHERS_LISTED = 40;

/** Claims by the id that the verifier knows them by. */
export type ClaimBatch = ReadonlyMap<string, Candidate>;

function byPrecedence(a: Candidate, b: Candidate): number {
  return PRECEDENCE.indexOf(a.specialist) - PRECEDENCE.indexOf(b.specialist);
}

/** Small enough to be judged with care, and all at once. Ids run on from one batch to the next. */
export function batchesOf(claims: readonly Candidate[]): ClaimBatch[] {
  const batches: Array<Map<string, Candidate>> = [];
  const ordered = claims.toSorted((a, b) => byText(a.file, b.file) || a.line - b.line || byPrecedence(a, b));
  for (const [at, claim] of ordered.entries()) {
    const last = ordered[at - 1];
    const isNear = last?.file === claim.file && claim.line - last.endLine <= NEAR_LINES;
    if ((batches.at(-1)?.size ?? MAX_BATCH) >= (isNear ? MAX_BATCH : USUAL_BATCH)) batches.push(new Map());
    batches.at(-1)?.set(`K${at + 1}`, claim);
  }
  return batches;
}

/** Who made a claim and how sure they were is left out, so that it is judged on the code alone. */
export function statementsOf(
  batch: ClaimBatch,
  all: readonly ClaimBatch[],
  { mask }: Change,
): { claims: string[]; others: string[] } {
  const claims = [...batch].map(([id, { file, line, severity, title, detail, evidence, source }]) =>
    [
      `${id} at ${quoted(mask(file))}:${line}, claimed ${severity}: ${quoted(`${title}. ${detail}`, 3000)}`,
      ...evidence.map((one) => `  ${quoted(mask(one.file))}:${one.line} ${quoted(mask(one.quote).trim(), 240)}`),
      ...(source.startsWith("model:") ? [] : [`  It cites ${quoted(source)}.`]),
    ].join("\n"),
  );
  const others = all
    .flatMap((other) => (other === batch ? [] : [...other]))
    .slice(0, MAX_OTHERS_LISTED)
    .map(([id, { file, line, title }]) => `${id} ${quoted(mask(file))}:${line} ${quoted(title)}`);
  return { claims, others };
}

/** A verifier may lower a severity, never raise it. */
function judged(claim: Candidate, verdict: Verdict | undefined, silence: string, { mask }: Change): Candidate {
  if (!verdict) return { ...claim, verification: { result: "unverified", reason: silence, claimed: claim.severity } };
  const reason = shortened(mask(verdict.reason), 600);
  const verification = { result: verdict.result, reason, claimed: claim.severity };
  if (verdict.result === "refuted") return { ...claim, verification, excuse: `Refuted: ${reason}` };
  const severity = atMost(claim.severity, verdict.severity);
  if (verdict.result === "unsettled") return { ...claim, verification, severity };
  const evidenceTier = claim.source.startsWith("model:")
    ? "reference"
    : claim.source.startsWith("check:")
      ? "e2e"
      : "project-historical";
  return { ...claim, verification, severity, evidenceTier, certainty: "ordinary" };
}

/** The one whose words stand for a fault: a rule's finding, else an upheld claim, and a bug before its symptoms. */
function leadOf(same: readonly Candidate[]): Candidate | undefined {
  const rank = ({ verification }: Candidate): number => (verification ? (verification.result === "upheld" ? 1 : 2) : 0);
  return same.toSorted((a, b) => rank(a) - rank(b) || byPrecedence(a, b))[0];
}

/** `known` holds the rules' findings. A claim can be merged into one, and nothing here can alter or remove one. */
export function applyVerdicts(
  heard: ReadonlyArray<readonly [{ batch: ClaimBatch }, Conclusion]>,
  known: ReadonlyMap<string, Candidate>,
  threads: ReadonlyMap<string, Thread>,
  change: Change,
): Candidate[] {
  const verdicts = new Map<string, Verdict | undefined>();
  const claims = new Map<string, Candidate>();
  for (const [{ batch }, conclusion] of heard) {
    const given = conclusion.state === "done" ? conclusion.reply.verdicts : [];
    const silence = conclusion.state === "done" ? "The verifier passed over it" : conclusion.reason;
    for (const [id, claim] of batch) {
      verdicts.set(
        id,
        given.find((verdict) => verdict.claim === id),
      );
      const thread = threads.get(verdicts.get(id)?.same_as ?? "");
      claims.set(id, {
        ...judged(claim, verdicts.get(id), silence, change),
        discussed: thread && discussionIn(thread),
      });
    }
  }
  const faults = new Map<Candidate, Candidate[]>();
  for (const [id, claim] of claims) {
    const otherId = verdicts.get(id)?.same_as ?? "";
    const rule = known.get(otherId);
    const other = claims.get(otherId) ?? (rule?.file === claim.file ? rule : undefined);
    if (!other || other.excuse || claim.excuse) continue;
    const same = [...new Set([other, claim].flatMap((one) => faults.get(one) ?? one))];
    for (const one of same) faults.set(one, same);
  }
  return [...claims.values()].map((claim) => {
    const lead = leadOf(faults.get(claim) ?? []);
    return lead && lead !== claim ? { ...claim, sameAs: lead } : claim;
  });
}
