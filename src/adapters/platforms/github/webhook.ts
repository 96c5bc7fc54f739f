import * as z from "zod";
import type { FollowUp, PlatformEvent, Push } from "../../../service/ports.ts";
import { type Fields, jsonObject, parseFields } from "../../../shared/fields.ts";
import { Problem } from "../../../shared/problem.ts";
import { REPO } from "../../../shared/repo-name.ts";
import { isSigned } from "../../../shared/signature.ts";
import { decodeText } from "../../../shared/text.ts";

const MAX_DELIVERY_BYTES = 2 * 1024 * 1024;
const ACTIONS = ["opened", "reopened", "synchronize", "ready_for_review"];

const sha = z.string().regex(/^[\da-f]{40,64}$/);
const number = z.int().positive();
const common = z.object({ action: z.string(), repository: z.object({ full_name: z.string().regex(REPO) }) });
const pullEvent = common.extend({
  changes: z.object({ base: z.unknown().optional() }).optional(),
  pull_request: z.object({
    number,
    draft: z.boolean().default(false),
    state: z.string().default("open"),
    head: z.object({ sha }),
  }),
});
const commentEvent = common.extend({
  issue: z.object({ number, pull_request: z.unknown().optional() }).optional(),
  pull_request: z.object({ number }).optional(),
  comment: z.object({
    id: z.number(),
    in_reply_to_id: z.number().optional(),
    body: z.string(),
    user: z.object({ login: z.string(), type: z.string().optional() }).nullable(),
  }),
});
const queueEvent = common.extend({ merge_group: z.object({ head_sha: sha, head_ref: z.string() }) });

type Happening = { push: Push } | { followUp: FollowUp } | { ignored: string };

function readPull(fields: Fields): Happening {
  const { action, changes, repository, pull_request: pull } = parseFields(fields, pullEvent);
  const ref = { repo: repository.full_name, number: pull.number };
  if (action === "closed") return { followUp: { ...ref, kind: "closed" } };
  if (!ACTIONS.includes(action) && !(action === "edited" && changes?.base))
    return { ignored: "This action does not change the diff." };
  if (pull.draft) return { ignored: "A draft is reviewed once it is marked ready." };
  if (pull.state !== "open") return { ignored: "The pull request is closed." };
  return { push: { ...ref, headSha: pull.head.sha } };
}

function readComment(fields: Fields): Happening {
  const { action, repository, issue, pull_request: pull, comment } = parseFields(fields, commentEvent);
  const { id, in_reply_to_id: first, body, user } = comment;
  const on = pull ?? (issue?.pull_request ? issue : undefined);
  // Others can edit a person's comment, so only a new one speaks for its author.
  if (action !== "created" || !on) return { ignored: "Only a new comment on a pull request is read." };
  if (!user || user.type === "Bot") return { ignored: "Bots are not answered." };
  const remark = { id: String(id), author: { login: user.login }, body, thread: pull ? String(first ?? id) : null };
  return { followUp: { kind: "remark", repo: repository.full_name, number: on.number, ...remark } };
}

function readQueue(fields: Fields): Happening {
  const { action, repository, merge_group: group } = parseFields(fields, queueEvent);
  const [, digits] = /\/pr-(\d{1,9})-[\da-f]+$/.exec(group.head_ref) ?? [];
  if (action !== "checks_requested" || !digits) return { ignored: "This asks for no check of a pull request." };
  return { followUp: { kind: "queued", repo: repository.full_name, number: Number(digits), sha: group.head_sha } };
}

const READERS = new Map([
  ["pull_request", readPull],
  ["issue_comment", readComment],
  ["pull_request_review_comment", readComment],
  ["merge_group", readQueue],
]);

export async function readDelivery(
  secret: string | undefined,
  headers: Headers,
  readBody: (limit: number) => Promise<Uint8Array>,
): Promise<PlatformEvent> {
  if (!secret)
    throw new Problem(
      "webhook_off",
      "This server takes no webhooks. Its operator must set GITHUB_WEBHOOK_SECRET.",
      501,
    );
  const bytes = await readBody(MAX_DELIVERY_BYTES);
  const [, signature = ""] = /^sha256=(.*)/.exec(headers.get("x-hub-signature-256") ?? "") ?? [];
  if (!(await isSigned(secret, signature, bytes)))
    throw new Problem(
      "bad_signature",
      "The signature does not fit. The webhook's secret must be this server's GITHUB_WEBHOOK_SECRET.",
      401,
    );
  const read = READERS.get(headers.get("x-github-event") ?? "");
  if (!read) return { ignored: "Only events of pull requests, their comments and the merge queue are read." };

  const text = decodeText(bytes);
  // A repository's webhook can be set to send a form.
  const json = text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text;
  const happening = read(Object.entries(jsonObject(json, "The delivery")));
  if ("ignored" in happening) return happening;
  const deliveryId = headers.get("x-github-delivery")?.slice(0, 100);
  if (!deliveryId) throw new Problem("invalid_field", "`X-GitHub-Delivery` is missing.");
  return { ...happening, deliveryId };
}
