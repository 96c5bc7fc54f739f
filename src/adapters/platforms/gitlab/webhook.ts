import { toHex } from "@exodus/bytes/hex.js";
import { decodeBase64 } from "hono/utils/encode";
import * as z from "zod";
import { isListed } from "../../../service/access.ts";
import type { FollowUp, Platform, PlatformEvent, Push, RepoRef } from "../../../service/ports.ts";
import type { Settings } from "../../../service/settings.ts";
import { type Fields, jsonObject, parseFields } from "../../../shared/fields.ts";
import { sha256 } from "../../../shared/hash.ts";
import { Problem } from "../../../shared/problem.ts";
import { PROJECT } from "../../../shared/repo-name.ts";
import { isSigned } from "../../../shared/signature.ts";
import { decodeText } from "../../../shared/text.ts";
import { shaSchema } from "../common/reading.ts";
import { isBotName, personOf, userSchema } from "./people.ts";

const MAX_DELIVERY_BYTES = 4 * 1024 * 1024;
const MAX_AGE_SECONDS = 300;
/** GitLab waits 10 s for the answer to a delivery. */
const LOOK_UP_MS = 4000;
const SIGNING_TOKEN = /^whsec_([A-Za-z\d+/]{43}=)$/;
const SIGNATURE = /\bv1,([A-Za-z\d+/]{43}=)/g;

const number = z.int().positive();
const projectEvent = z.object({ project: z.object({ path_with_namespace: z.string().regex(PROJECT) }) });
const requestEvent = z.object({
  changes: z.object({ draft: z.unknown().optional(), target_branch: z.unknown().optional() }).optional(),
  object_attributes: z.object({
    iid: number,
    /** A test delivery has none. */
    action: z.string().nullish(),
    state: z.string(),
    draft: z.boolean().default(false),
    oldrev: z.string().nullish(),
    last_commit: z.object({ id: shaSchema }).nullish(),
  }),
});
const noteEvent = z.object({
  user: userSchema,
  merge_request: z.object({ iid: number }).nullish(),
  object_attributes: z.object({
    id: z.int(),
    note: z.string(),
    /** Releases before 16.11 send none, and tell of no edit. */
    action: z.string().default("create"),
    /** Null for a comment that is in no thread. */
    type: z.string().nullish(),
    discussion_id: z.string().regex(/^\w+$/).nullish(),
    system: z.boolean().default(false),
    internal: z.boolean().nullish(),
  }),
});

const pipelineEvent = z.object({
  merge_request: z.object({ iid: number }).nullish(),
  object_attributes: z.object({ ref: z.string(), status: z.string(), tag: z.boolean().default(false) }),
});

type Happening = { push: Push } | { followUp: FollowUp } | { ignored: string };

function readRequest(fields: Fields, project: RepoRef): Happening {
  const { changes, object_attributes: request } = parseFields(fields, requestEvent);
  const { action, last_commit: head } = request;
  const ref = { ...project, number: request.iid };
  if (action === "close" || action === "merge") return { followUp: { ...ref, kind: "closed" } };
  const isChanged = action === "update" && (request.oldrev || changes?.draft || changes?.target_branch);
  if (!head || !(action === "open" || action === "reopen" || isChanged))
    return { ignored: "This action does not change the diff." };
  if (request.draft) return { ignored: "A draft is reviewed once it is marked ready." };
  if (request.state !== "opened") return { ignored: "The merge request is closed." };
  return { push: { ...ref, headSha: head.id } };
}

function readNote(fields: Fields, project: RepoRef): Happening {
  const { user, merge_request: request, object_attributes: note } = parseFields(fields, noteEvent);
  // Others can edit a person's comment, so only a new one speaks for its author.
  if (note.action !== "create" || note.system || !request)
    return { ignored: "Only a new comment on a merge request is read." };
  if (note.internal) return { ignored: "An answer could show an internal note to others." };
  if (isBotName(user.username)) return { ignored: "Bots are not answered." };
  const thread = (note.type && note.discussion_id) || null;
  const remark = { id: String(note.id), author: personOf(user), body: note.note, thread };
  return { followUp: { ...project, kind: "remark", number: request.iid, ...remark } };
}

/** A branch's pipeline names no merge request, so that is looked up. */
async function readPipeline(fields: Fields, project: RepoRef, open: Platform["open"]): Promise<Happening> {
  const { merge_request: request, object_attributes: pipeline } = parseFields(fields, pipelineEvent);
  if (pipeline.tag || !["pending", "running", "success"].includes(pipeline.status))
    return { ignored: "This pipeline lets nothing be merged." };
  const head = `${project.repo.split("/")[0]}:${pipeline.ref}`;
  const iid =
    request?.iid ??
    (await (await open(project.repo, null, AbortSignal.timeout(LOOK_UP_MS))).pullNumberOf(head).catch(() => null));
  return iid
    ? { followUp: { ...project, kind: "pipeline", number: iid } }
    : { ignored: "No open merge request was found for this pipeline." };
}

const READERS = new Map<string, (...given: Parameters<typeof readPipeline>) => Happening | Promise<Happening>>([
  ["Pipeline Hook", readPipeline],
  ["Merge Request Hook", readRequest],
  ["Note Hook", readNote],
]);

/** A secret token is sent as it is. A signing token signs the delivery's id, time and body. */
async function isAuthentic(secret: string, headers: Headers, body: Uint8Array): Promise<boolean> {
  // Digests are compared, so that the time taken says nothing about the secret.
  if ((await sha256(headers.get("x-gitlab-token") ?? "")) === (await sha256(secret))) return true;
  const [, key] = SIGNING_TOKEN.exec(secret) ?? [];
  const time = headers.get("webhook-timestamp");
  if (!key || !(Math.abs(Date.now() / 1000 - Number(time)) <= MAX_AGE_SECONDS)) return false;
  const prefix = `${headers.get("webhook-id")}.${time}.`;
  for (const [, signature = ""] of [...(headers.get("webhook-signature") ?? "").matchAll(SIGNATURE)].slice(0, 3))
    if (await isSigned(decodeBase64(key), toHex(decodeBase64(signature)), body, prefix)) return true;
  return false;
}

export async function readDelivery(
  { GITLAB_WEBHOOK_SECRET: secret, ALLOWED_REPOS: allowed }: Settings,
  open: Platform["open"],
  headers: Headers,
  readBody: (limit: number) => Promise<Uint8Array>,
): Promise<PlatformEvent> {
  if (!secret)
    throw new Problem(
      "webhook_off",
      "This server takes no webhooks from GitLab. Its operator must set GITLAB_WEBHOOK_SECRET.",
      501,
    );
  const bytes = await readBody(MAX_DELIVERY_BYTES);
  if (!(await isAuthentic(secret, headers, bytes)))
    throw new Problem(
      "bad_signature",
      "The webhook's secret token or signing token must be this server's GITLAB_WEBHOOK_SECRET, and a signature at most five minutes old.",
      401,
    );
  const read = READERS.get(headers.get("x-gitlab-event") ?? "");
  if (!read) return { ignored: "Only events of merge requests, their comments and pipelines are read." };

  const fields = Object.entries(jsonObject(decodeText(bytes), "The delivery"));
  const project: RepoRef = { host: "gitlab", repo: parseFields(fields, projectEvent).project.path_with_namespace };
  // A refusal would count against a whole group's hook, which GitLab pauses after four.
  if (allowed.length > 0 && !isListed(allowed, project)) return { ignored: "The project is not in ALLOWED_REPOS." };
  const happening = await read(fields, project, open);
  if ("ignored" in happening) return happening;
  // Releases before 17.4 send no id that a retry keeps.
  const id = headers.get("webhook-id") ?? headers.get("idempotency-key") ?? (await sha256(bytes));
  return { ...happening, deliveryId: id.slice(0, 100) };
}
