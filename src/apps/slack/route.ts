import { type Context, Hono } from "hono";
import type { z } from "zod";
import { readTarget } from "../../adapters/platforms/github/target.ts";
import { checkResponseUrl } from "../../adapters/slack/reply.ts";
import { commandSchema } from "../../contract/bodies.ts";
import { slackNotice } from "../../render/slack.ts";
import { DEFAULT_TEAM, isListed, type Principal } from "../../service/access.ts";
import { NOTHING_SENT } from "../../service/fetch-submission.ts";
import { startJobOnce } from "../../service/jobs/start.ts";
import { checkRate } from "../../service/quota.ts";
import { readOptions } from "../../service/request-options.ts";
import { asProblem, Problem } from "../../shared/problem.ts";
import { isSigned } from "../../shared/signature.ts";
import { decodeText } from "../../shared/text.ts";
import { code } from "../../shared/wording.ts";
import { readBytes } from "../http/body.ts";
import type { AppEnv } from "../http/env.ts";
import { parseFields } from "../http/fields.ts";
import { optionsIn } from "./command.ts";

const MAX_COMMAND_BYTES = 64 * 1024;
const MAX_AGE_SECONDS = 300;
/** Anyone in the workspace may ask, so it is trusted with nothing beyond ALLOWED_REPOS. */
const SLACK: Principal = { team: DEFAULT_TEAM, name: "slack", account: "slack", isTrusted: false, githubToken: null };

async function signedForm(c: Context<AppEnv>): Promise<{ form: URLSearchParams; signature: string }> {
  const secret = c.var.backend.settings.SLACK_SIGNING_SECRET;
  if (!secret)
    throw new Problem(
      "slack_off",
      "This server takes no Slack commands. Its operator must set SLACK_SIGNING_SECRET.",
      501,
    );
  const body = await readBytes(c.req.raw, MAX_COMMAND_BYTES);
  const timestamp = c.req.header("x-slack-request-timestamp") ?? "";
  const [, signature = ""] = /^v0=(.*)/.exec(c.req.header("x-slack-signature") ?? "") ?? [];
  if (!(await isSigned(secret, signature, body, `v0:${timestamp}:`)))
    throw new Problem("bad_signature", "The signature does not fit this server's SLACK_SIGNING_SECRET.", 401);
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= MAX_AGE_SECONDS))
    throw new Problem("stale_signature", "The request was signed more than five minutes from now.", 401);
  return { form: new URLSearchParams(decodeText(body)), signature: signature.toLowerCase() };
}

async function start(
  c: Context<AppEnv>,
  { text, response_url: replyTo }: z.infer<typeof commandSchema>,
  signature: string,
): Promise<string> {
  const { backend, runner } = c.var;
  const { ALLOWED_REPOS: allowed, GITHUB_API_URL: apiUrl } = backend.settings;
  const options = readOptions(optionsIn(text), []);
  if (allowed.length === 0)
    throw new Problem(
      "repo_not_allowed",
      "The server's operator must list the repositories for Slack in ALLOWED_REPOS.",
    );
  const onlyRepo =
    allowed.length === 1 && !allowed[0]?.includes("*") && /^#?\d+$/.test(options.pr ?? "") ? allowed[0] : null;
  const target = readTarget(options.pr ?? "", options.repo ?? onlyRepo ?? null, apiUrl);
  if ("repo" in target && !isListed(allowed, target.repo))
    throw new Problem("repo_not_allowed", `${code(target.repo)} is not in the server's ALLOWED_REPOS.`);
  await checkRate(backend, SLACK);
  const id = crypto.randomUUID();
  const order = { principal: SLACK, sent: NOTHING_SENT, target, options };
  const slack = { replyTo, address: new URL(`/reviews/${id}`, c.req.url).href };
  const isNew = await startJobOnce(`slack:${signature}`, { id, order, slack }, backend, runner);
  return isNew
    ? `Reviewing ${code(options.pr ?? "")}. The result will be posted here.`
    : "This command has been taken already.";
}

export const slack = new Hono<AppEnv>().post("/", async (c) => {
  const { form, signature } = await signedForm(c);
  // Slack's test of the certificate.
  if (form.has("ssl_check")) return c.body(null, 200);
  const command = parseFields([...form], commandSchema);
  checkResponseUrl(command.response_url, c.var.backend.settings.SLACK_RESPONSE_ORIGIN);
  // Slack shows the user an answer only if it is a 200.
  const notice = await start(c, command, signature).catch((error: unknown) => asProblem(error).message);
  return c.json({ response_type: "ephemeral", ...slackNotice(notice) });
});
