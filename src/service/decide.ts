/** The ship gate, and the decisions by which people open it. */

import type { Gate, RulingAnswer } from "../contract/answers.ts";
import { unfinishedIn } from "../contract/gaps.ts";
import type { Finding, Report } from "../contract/report.ts";
import { createMasker } from "../engine/ingest/secrets/mask.ts";
import { shutsGate } from "../engine/synthesis/decide.ts";
import { asProblem, Problem } from "../shared/problem.ts";
import { code, listed, shortened } from "../shared/wording.ts";
import { openRepository, type Principal } from "./access.ts";
import { type Backend, reviewStoreOf } from "./backend.ts";
import { type AuditAction, recordAction } from "./history/audit.ts";
import { audited } from "./history/decisions.ts";
import { finishedReview, lookUp } from "./history/lookup.ts";
import { followGate, lastPublished } from "./publish/commit-status.ts";

const mask = createMasker([]);

export type Ruling = { by?: string | null } & ({ rationale: string } | { answer: "yes" | "defer" });

function gateOf(report: Report): Gate {
  const { overall, findings } = report;
  return {
    gate: overall.gate,
    status: "done",
    open_findings: findings.filter(shutsGate),
    gaps: report.gaps_accepted ? [] : unfinishedIn(report).map(({ text }) => text),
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

function findingIn({ findings }: Report, name: string): Finding {
  const finding = findings.find(
    ({ id, fingerprint }) => id.toLowerCase() === name.toLowerCase() || fingerprint === name,
  );
  if (finding) return finding;
  const known =
    findings.length > 0
      ? `It has ${listed(
          findings.map(({ id }) => id),
          12,
        )}.`
      : "It has none.";
  throw new Problem("finding_not_found", `The review has no finding ${code(shortened(name))}. ${known}`, 404);
}

function actionOf(report: Report, name: string, ruling: Ruling): AuditAction {
  if ("answer" in ruling) {
    const finding = findingIn(report, name);
    if (finding.effort !== "XL")
      throw new Problem(
        "not_extra_large",
        `Only an XL effort is acknowledged, and that of ${finding.id} is ${finding.effort}.`,
      );
    return { action: "acknowledge", finding: audited(finding), answer: ruling.answer };
  }
  const rationale = mask(ruling.rationale);
  if (name !== "incomplete") return { action: "clear", finding: audited(findingIn(report, name)), rationale };
  if (report.overall.complete)
    throw new Problem("already_complete", "The review is complete, so there are no gaps to accept.");
  const accepted = unfinishedIn(report);
  return {
    action: "accept-gaps",
    gaps: accepted.map(({ text }) => text),
    gap_details: accepted,
    patch_digest: report.patch_digest,
    rationale,
  };
}

async function updateStatus(
  reviewId: string,
  principal: Principal,
  backend: Backend,
): Promise<RulingAnswer["commit_status"]> {
  try {
    const reviews = reviewStoreOf(backend, principal.team);
    const repo = (await lastPublished(reviews, reviewId))?.report.pull_request?.repo;
    return repo ? await followGate(await openRepository(backend, principal, repo), reviews, reviewId) : null;
  } catch (error) {
    return { error: `${asProblem(error).message} Publish the review again to set the status.` };
  }
}

export async function decide(
  backend: Backend,
  principal: Principal,
  reviewId: string,
  finding: string,
  ruling: Ruling,
): Promise<RulingAnswer> {
  const reviews = reviewStoreOf(backend, principal.team);
  const { report } = await finishedReview(reviews, reviewId);
  const action = actionOf(report, finding, ruling);
  const entry = await recordAction(
    reviews.records,
    report,
    { key: principal.name, by: ruling.by ? mask(ruling.by) : null },
    action,
  );
  const commitStatus = action.action === "acknowledge" ? null : await updateStatus(reviewId, principal, backend);
  const gate = gateOf((await finishedReview(reviews, reviewId)).report);
  return { ...gate, entry, commit_status: commitStatus, durable: reviews.durable };
}
