import { type Context, Hono } from "hono";
import { deliverySchema } from "../../contract/bodies.ts";
import { DEFAULT_OPTIONS } from "../../engine/options.ts";
import { checkAccess, DEFAULT_TEAM, isListed, type Principal } from "../../service/access.ts";
import { NOTHING_SENT } from "../../service/fetch-submission.ts";
import type { Push } from "../../service/jobs/pushes.ts";
import { startJobOnce } from "../../service/jobs/start.ts";
import { Problem } from "../../shared/problem.ts";
import { isSigned } from "../../shared/signature.ts";
import { decodeText } from "../../shared/text.ts";
import { readBytes } from "./body.ts";
import type { AppEnv } from "./env.ts";
import { jsonObject, parseFields } from "./fields.ts";
import { respondRunning } from "./respond.ts";

const MAX_DELIVERY_BYTES = 2 * 1024 * 1024;
const ACTIONS = ["opened", "reopened", "synchronize", "ready_for_review"];
const WEBHOOK: Principal = {
  team: DEFAULT_TEAM,
  name: "webhook",
  account: "webhook",
  isTrusted: true,
  githubToken: null,
};

async function signedBody(c: Context<AppEnv>): Promise<string> {
  const secret = c.var.backend.settings.GITHUB_WEBHOOK_SECRET;
  if (!secret)
    throw new Problem(
      "webhook_off",
      "This server takes no webhooks. Its operator must set GITHUB_WEBHOOK_SECRET.",
      501,
    );
  const body = await readBytes(c.req.raw, MAX_DELIVERY_BYTES);
  const [, signature = ""] = /^sha256=(.*)/.exec(c.req.header("x-hub-signature-256") ?? "") ?? [];
  if (!(await isSigned(secret, signature, body)))
    throw new Problem(
      "bad_signature",
      "The signature does not fit. The webhook's secret must be this server's GITHUB_WEBHOOK_SECRET.",
      401,
    );
  const text = decodeText(body);
  // A repository's webhook can be set to send a form.
  return text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text;
}

/** The push to review, or why there is none. */
function pushIn(event: string | undefined, body: string): Push | string {
  if (event !== "pull_request") return "Only pull_request events start a review.";
  const {
    action,
    changes,
    repository,
    pull_request: pull,
  } = parseFields(Object.entries(jsonObject(body, "The delivery")), deliverySchema);
  if (!ACTIONS.includes(action) && !(action === "edited" && changes?.base))
    return "This action does not change the diff.";
  if (pull.draft) return "A draft is reviewed once it is marked ready.";
  if (pull.state !== "open") return "The pull request is closed.";
  return { repo: repository.full_name, number: pull.number, headSha: pull.head.sha };
}

export const webhook = new Hono<AppEnv>().post("/", async (c) => {
  const { backend, runner } = c.var;
  const push = pushIn(c.req.header("x-github-event"), await signedBody(c));
  if (typeof push === "string") return c.json({ status: "ignored", reason: push });
  checkAccess(backend, WEBHOOK, push.repo);
  const delivery = c.req.header("x-github-delivery")?.slice(0, 100);
  if (!delivery) throw new Problem("invalid_field", "`X-GitHub-Delivery` is missing.");

  const id = crypto.randomUUID();
  const target = { repo: push.repo, number: push.number };
  const order = {
    principal: WEBHOOK,
    sent: NOTHING_SENT,
    target,
    options: { ...DEFAULT_OPTIONS, audience: "peer" as const },
  };
  const job = { id, order, push, publishes: isListed(backend.settings.PUBLISH_REPOS, push.repo) };
  if (!(await startJobOnce(`delivery:${delivery}`, job, backend, runner)))
    return c.json({ status: "ignored", reason: "This delivery has been taken already." });
  return respondRunning(c, id);
});
