/** The ship gate, and the decisions by which people open it. */

import type { Gate, RulingAnswer } from "../contract/answers.ts";
import { caveatsIn, unfinishedIn } from "../contract/gaps.ts";
import type { Report } from "../contract/report.ts";
import type { ClearingReason } from "../contract/vocabulary.ts";
import { createMasker } from "../engine/ingest/secrets/mask.ts";
import { shutsGate } from "../engine/synthesis/decide.ts";
import { logFailure } from "../shared/log.ts";
import { asProblem, Problem } from "../shared/problem.ts";
import type { Principal } from "./access.ts";
import { type Backend, reviewStoreOf } from "./backend.ts";
import { findingIn } from "./finding-in.ts";
import { type AuditAction, recordAction, type StoredEntry, served, type Trail } from "./history/audit.ts";
import { audited, sealsOn } from "./history/decisions.ts";
import { finishedReview, lookUp } from "./history/lookup.ts";
import { type StoredReview, withTrail } from "./history/stored-review.ts";
import { learnFromDecision } from "./learning.ts";
import { followGate } from "./publish/commit-status.ts";

const mask = createMasker([]);

export type Ruling = { by?: string | null; login?: string } & (
  | { action: "clear" | "reopen"; rationale: string; reason?: ClearingReason | null }
  | { action: "acknowledge"; answer: "yes" | "defer" }
);

function gateOf(report: Report): Gate {
  const { overall, findings } = report;
  const caveats = caveatsIn(report).map(({ text }) => text);
  return {
    gate: overall.gate,
    status: "done",
    open_findings: findings.filter(shutsGate),
    gaps: report.gaps_accepted ? [] : unfinishedIn(report).map(({ text }) => text),
    ...(caveats.length > 0 && { caveats }),
    unacknowledged: findings
      .filter(({ effort, acknowledged, cleared }) => effort === "XL" && !acknowledged && !cleared)
      .map(({ id }) => id),
  };
}

export async function readGate(backend: Backend, { team }: Principal, id: string): Promise<Gate> {
  const found = await lookUp(reviewStoreOf(backend, team), id);
  const shut: Omit<Gate, "status" | "gaps"> = { gate: "shut", open_findings: [], unacknowledged: [] };
  if (found === "running") return { ...shut, status: "running", gaps: ["The review is still running."] };
  return found instanceof Problem ? { ...shut, status: "failed", gaps: [found.message] } : gateOf(found.report);
}

/** A reopening that was sent before is let through, so that its retry succeeds. */
function refuseUnlessCleared(
  isCleared: boolean,
  { entries }: Trail,
  isReopening: (entry: StoredEntry) => boolean,
): void {
  if (!isCleared && !entries.some(isReopening))
    throw new Problem("not_cleared", "It has not been cleared, so there is nothing to take back.", 409);
}

function actionOf(
  { report, record, trail }: StoredReview,
  name: string,
  ruling: Ruling,
  key: string | null,
): AuditAction {
  const { by, login } = ruling;
  const actor = { key, by: login ?? (by ? mask(by) : null), ...(login && { login }) };
  if (ruling.action === "acknowledge") {
    const finding = findingIn(report, name);
    if (finding.effort !== "XL")
      throw new Problem(
        "not_extra_large",
        `Only an XL effort is acknowledged, and that of ${finding.id} is ${finding.effort}.`,
      );
    return { ...actor, action: "acknowledge", finding: audited(finding), answer: ruling.answer };
  }
  const said = { ...actor, rationale: mask(ruling.rationale) };
  if (name !== "incomplete") {
    const finding = findingIn(report, name);
    if (ruling.action === "clear")
      return {
        ...said,
        action: "clear",
        finding: audited(finding),
        reason: ruling.reason ?? undefined,
        seals: sealsOn(finding, record.seals),
      };
    refuseUnlessCleared(
      finding.cleared !== undefined,
      trail,
      (one) => one.action === "reopen" && one.finding.fingerprint === finding.fingerprint,
    );
    return { ...said, action: "reopen", finding: audited(finding) };
  }
  if (report.overall.complete)
    throw new Problem("already_complete", "The review is complete, so there are no gaps to accept.");
  if (ruling.action === "reopen") {
    refuseUnlessCleared(report.gaps_accepted !== undefined, trail, ({ action }) => action === "reopen-gaps");
    return { ...said, action: "reopen-gaps" };
  }
  const accepted = unfinishedIn(report);
  const gaps = { gaps: accepted.map(({ text }) => text), gap_details: accepted, patch_digest: report.patch_digest };
  return { ...said, action: "accept-gaps", ...gaps, seals: record.seals?.gaps };
}

/** Safe to repeat: the same request is recorded once. */
export async function decide(
  backend: Backend,
  principal: Principal,
  reviewId: string,
  finding: string,
  ruling: Ruling,
): Promise<RulingAnswer> {
  const reviews = reviewStoreOf(backend, principal.team);
  const before = await finishedReview(reviews, reviewId);
  const action = actionOf(before, finding, ruling, principal.name);
  const { entry, trail } = await recordAction(reviews.reconnect, before.report, before.trail, action);
  const after = await withTrail(reviews.reconnect(), before.record, trail);
  // The decision stands without it, and sending it again makes up for it.
  await learnFromDecision(reviews.reconnect(), before.report, entry).catch((error) => logFailure("learning", error));
  const status =
    action.action === "acknowledge"
      ? null
      : await followGate(backend, principal, after).catch((error: unknown) => ({
          error: `${asProblem(error).message} Publish the review again to set the status.`,
        }));
  return { ...gateOf(after.report), entry: served(entry), commit_status: status, durable: reviews.durable };
}
