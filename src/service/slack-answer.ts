import { reply } from "../adapters/slack/reply.ts";
import { slackMessage, slackNotice } from "../render/slack.ts";
import { asProblem, Problem } from "../shared/problem.ts";
import { type Backend, reviewStoreOf } from "./backend.ts";
import { lookUp } from "./history/lookup.ts";
import type { Job } from "./jobs/start.ts";

export async function answerSlack(
  { id, order }: Job,
  { replyTo, address }: NonNullable<Job["slack"]>,
  backend: Backend,
): Promise<null> {
  const found = await lookUp(reviewStoreOf(backend, order.principal.team), id).catch(asProblem);
  if (found === "running" || found instanceof Problem)
    await reply(
      replyTo,
      slackNotice(`The review failed. ${found === "running" ? "It stopped before it finished." : found.message}`),
      "ephemeral",
    );
  else await reply(replyTo, slackMessage(found.report, address), "in_channel");
  return null;
}
