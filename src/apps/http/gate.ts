/** The ship gate, the decisions that open it, and publishing. */

import { type Context, Hono } from "hono";
import type { Gate } from "../../contract/answers.ts";
import { acknowledgmentSchema, clearingSchema, publishingSchema } from "../../contract/bodies.ts";
import { unfinishedIn } from "../../contract/gaps.ts";
import type { Report } from "../../contract/report.ts";
import { shutsGate } from "../../engine/synthesis/decide.ts";
import { reviewStoreOf } from "../../service/backend.ts";
import { decide, type Ruling } from "../../service/decide.ts";
import { finishedReview, lookUp } from "../../service/history/lookup.ts";
import { publish } from "../../service/publish/publish.ts";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./env.ts";
import { readFields } from "./fields.ts";
import { outliving } from "./outlive.ts";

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

function gateWithoutReport(run: "running" | Problem): Gate {
  const [status, gap] =
    run === "running" ? ([run, "The review is still running."] as const) : (["failed", run.message] as const);
  return { gate: "shut", status, open_findings: [], gaps: [gap], unacknowledged: [] };
}

async function answerRuling(
  c: Context<AppEnv>,
  { id, finding }: { id: string; finding: string },
  ruling: Ruling,
): Promise<Response> {
  const { backend, principal } = c.var;
  const { entry, report, commitStatus } = await outliving(c, decide(id, finding, ruling, principal, backend));
  return c.json({ ...gateOf(report), entry, commit_status: commitStatus, durable: backend.store.durable });
}

export const gate = new Hono<AppEnv>()
  .get("/:id/gate", async (c) => {
    const found = await lookUp(reviewStoreOf(c.var.backend, c.var.principal.team), c.req.param("id"));
    const state = found === "running" || found instanceof Problem ? gateWithoutReport(found) : gateOf(found.report);
    return c.json(state, state.gate === "open" ? 200 : 422);
  })
  .post("/:id/findings/:finding/clear", async (c) =>
    answerRuling(c, c.req.param(), await readFields(c.req.raw, clearingSchema)),
  )
  .post("/:id/findings/:finding/acknowledge", async (c) =>
    answerRuling(c, c.req.param(), await readFields(c.req.raw, acknowledgmentSchema)),
  )
  .get("/:id/audit", async (c) => {
    const { report, trail } = await finishedReview(
      reviewStoreOf(c.var.backend, c.var.principal.team),
      c.req.param("id"),
    );
    return c.json({ change_id: report.change_id ?? null, entries: trail });
  })
  .post("/:id/publish", async (c) => {
    const { confirm, as_verdict: asVerdict } = await readFields(c.req.raw, publishingSchema);
    // A client that leaves must not stop a post halfway.
    const signal = confirm ? new AbortController().signal : c.req.raw.signal;
    const { principal, backend } = c.var;
    return c.json(await outliving(c, publish(c.req.param("id"), { confirm, asVerdict }, principal, backend, signal)));
  });
