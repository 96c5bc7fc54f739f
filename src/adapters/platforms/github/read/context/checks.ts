/** By REST, since GraphQL answers null both when there are no checks and when the token may not see them. */
import * as z from "zod";
import type { Check, ContextPart } from "../../../../../engine/ingest/pull-request.ts";
import { Problem } from "../../../../../shared/problem.ts";
import { capped } from "../../../../linear/ticket.ts";
import { found, MAX_LENGTH, OWN_STATUS, reasonOf, unavailable } from "../../../common/context.ts";
import { orProblem } from "../../../common/requests.ts";
import type { PullReading } from "../pull.ts";

const RESULTS: Record<string, Check["result"]> = {
  success: "passed",
  pending: "pending",
  neutral: "skipped",
  skipped: "skipped",
  cancelled: "skipped",
  stale: "skipped",
};

const runsSchema = z.object({
  check_runs: z.array(
    z.object({
      name: z.string(),
      conclusion: z.string().nullable(),
      output: z.object({ title: z.string().nullable(), summary: z.string().nullable() }),
    }),
  ),
});
const statusesSchema = z.object({
  statuses: z.array(z.object({ context: z.string(), state: z.string(), description: z.string().nullable() })),
});

export async function readChecks({ requests, pull }: PullReading): Promise<ContextPart<Check[]>> {
  const [runs, statuses] = await Promise.all([
    orProblem(requests.page(`commits/${pull.head.sha}/check-runs`, 1, runsSchema)),
    orProblem(requests.page(`commits/${pull.head.sha}/status`, 1, statusesSchema)),
  ]);
  const checks = [
    ...(runs instanceof Problem ? [] : runs.check_runs).map(({ name, conclusion, output }) =>
      checkOf(name, conclusion ?? "pending", output.title || output.summary),
    ),
    ...(statuses instanceof Problem ? [] : statuses.statuses)
      .filter(({ context }) => context !== OWN_STATUS)
      .map(({ context, state, description }) => checkOf(context, state, description)),
  ];
  // Half of the list can show that a check fails, but not that all pass.
  const failure = [runs, statuses].find((answer) => answer instanceof Problem);
  return failure && !checks.some(({ result }) => result === "failed") ? unavailable(reasonOf(failure)) : found(checks);
}

function checkOf(name: string, outcome: string, summary: string | null): Check {
  return {
    name: capped(name, MAX_LENGTH.line),
    result: RESULTS[outcome] ?? "failed",
    summary: capped(summary ?? "", MAX_LENGTH.line),
  };
}
