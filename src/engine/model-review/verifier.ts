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

const USUAL_BATCH = 10;
const MAX_BATCH = 16;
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
function statementOf([id, claim]: readonly [string, Candidate], { mask }: Change): string {
  const { file, line, severity, title, detail, evidence, source, origin } = claim;
  // A rule's evidence has not been masked yet, and its lines are in the diff.
  const quotes = origin === "model" ? evidence : [];
  return [
    `${id} at ${quoted(mask(file))}:${line}, claimed ${severity}: ${quoted(mask(`${title}. ${detail}`), 3000)}`,
    ...quotes.map((one) => `  ${quoted(mask(one.file))}:${one.line} ${quoted(mask(one.quote).trim(), 240)}`),
    ...(source.startsWith("model:") || origin !== "model" ? [] : [`  It cites ${quoted(source)}.`]),
  ].join("\n");
}

/** All that a claim may be merged into is given whole: a title does not tell whether two faults are one. */
export function statementsOf(
  batch: ClaimBatch,
  all: readonly ClaimBatch[],
  known: ReadonlyMap<string, Candidate>,
  change: Change,
): { claims: string[]; others: string[] } {
  const files = new Set(Array.from(batch.values(), ({ file }) => file));
  const isNear = ([, { file }]: readonly [string, Candidate]): boolean => files.has(file);
  const claims = all.flatMap((other) => (other === batch ? [] : [...other]));
  const others = [...[...known].filter(isNear), ...claims.sort((a, b) => Number(isNear(b)) - Number(isNear(a)))];
  return {
    claims: [...batch].map((one) => statementOf(one, change)),
    others: others.slice(0, MAX_OTHERS_LISTED).map((one) => statementOf(one, change)),
  };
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
function headOf(same: readonly Candidate[]): Candidate | undefined {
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
    const head = headOf(faults.get(claim) ?? []);
    return head && head !== claim ? { ...claim, sameAs: head } : claim;
  });
}
