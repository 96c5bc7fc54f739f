import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { checkResponseUrl } from "../../adapters/slack/reply.ts";
import { commandSchema } from "../../contract/bodies.ts";
import { slackNotice } from "../../render/slack.ts";
import { startForSlack } from "../../service/jobs/start.ts";
import { readOptions } from "../../service/request-options.ts";
import { parseFields } from "../../shared/fields.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { isSigned } from "../../shared/signature.ts";
import { decodeText } from "../../shared/text.ts";
import { pause } from "../../shared/time-limit.ts";
import { code } from "../../shared/wording.ts";
import { readBytes } from "../http/body.ts";
import type { AppEnv } from "../http/caller.ts";
import { answer, body, route } from "../http/openapi.ts";
import { outliving } from "../http/respond.ts";
import { optionsIn } from "./command.ts";

const MAX_COMMAND_BYTES = 64 * 1024;
const MAX_AGE_SECONDS = 300;
/** Slack waits three seconds, which must also cover a cold start and the network. */
const PATIENCE_MS = 1500;

async function signedForm(c: Context<AppEnv>): Promise<{ form: URLSearchParams; signature: string }> {
  const secret = c.var.backend.settings.SLACK_SIGNING_SECRET;
  if (!secret)
    throw new Problem(
      "slack_off",
      "This server takes no Slack commands. Its operator must set SLACK_SIGNING_SECRET.",
      501,
    );
  const bytes = await readBytes(c.req.raw, MAX_COMMAND_BYTES);
  const timestamp = c.req.header("x-slack-request-timestamp") ?? "";
  const [, signature = ""] = /^v0=(.*)/.exec(c.req.header("x-slack-signature") ?? "") ?? [];
  if (!(await isSigned(secret, signature, bytes, `v0:${timestamp}:`)))
    throw new Problem("bad_signature", "The signature does not fit this server's SLACK_SIGNING_SECRET.", 401);
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= MAX_AGE_SECONDS))
    throw new Problem("stale_signature", "The request was signed more than five minutes from now.", 401);
  return { form: new URLSearchParams(decodeText(bytes)), signature: signature.toLowerCase() };
}

/** Resolves to what the user is told. A start that is slow goes on after the answer, and reports its own failure. */
async function start(c: Context<AppEnv>, text: string, signature: string, replyTo: string): Promise<string> {
  const { backend } = c.var;
  const options = readOptions(optionsIn(text), []);
  const reviewing = `Reviewing ${code(options.pr ?? "")}. The result will be posted here.`;
  const starting = startForSlack(backend, options, { signature, replyTo, origin: new URL(c.req.url).origin });
  const answered = new AbortController();
  const isNew = await Promise.race([starting, pause(PATIENCE_MS, answered.signal)]).finally(() => answered.abort());
  if (isNew !== undefined) return isNew ? reviewing : "This command has been taken already.";
  const sayFailed = (error: unknown): Promise<void> =>
    backend.replyInSlack(replyTo, slackNotice(`The review did not start. ${asProblem(error).message}`), "ephemeral");
  outliving(c, starting.catch(sayFailed));
  return reviewing;
}

export const slackRoute = new OpenAPIHono<AppEnv>().openapi(
  route("post /v1/slack/command", "slackCommand", "Take a signed slash command from Slack", {
    security: [],
    request: body("SlackCommand", true, "application/x-www-form-urlencoded"),
    responses: { 200: answer("A message for the user.") },
  }),
  async (c) => {
    const { form, signature } = await signedForm(c);
    // Slack's test of the certificate.
    if (form.has("ssl_check")) return c.body(null, 200);
    const { text, response_url: replyTo } = parseFields([...form], commandSchema);
    checkResponseUrl(replyTo, c.var.backend.settings.SLACK_RESPONSE_ORIGIN);
    // Slack shows the user an answer only if it is a 200.
    const notice = await start(c, text, signature, replyTo).catch((error: unknown) => asProblem(error).message);
    return c.json({ response_type: "ephemeral", ...slackNotice(notice) });
  },
);
