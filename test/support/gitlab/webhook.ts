import { createHmac, randomUUID } from "node:crypto";
import { typeOf } from "./merge-request.ts";

/** A signing token signs the delivery, and any other secret is sent as it is. */
function delivery(event: string, { project }, fields, { secret, time = Math.floor(Date.now() / 1000) }) {
  const body = JSON.stringify({ project: { id: project.id, path_with_namespace: project.path }, ...fields });
  const id = randomUUID();
  const sign = () =>
    createHmac("sha256", Buffer.from(secret.slice(6), "base64"))
      .update(`${id}.${time}.${body}`)
      .digest("base64");
  const proof = secret.startsWith("whsec_")
    ? { "webhook-id": id, "webhook-timestamp": String(time), "webhook-signature": `v1,${sign()}` }
    : { "x-gitlab-token": secret };
  const headers = { "content-type": "application/json", "x-gitlab-event": event, "idempotency-key": id, ...proof };
  return { body, headers: { ...headers, "x-gitlab-event-uuid": randomUUID() } };
}

/** `action` may also be "push", which is an update that names the head before it. */
export function requestHook(request, action: string, { changes = {}, ...options }) {
  const attributes = {
    iid: request.number,
    state: request.state,
    draft: request.draft,
    last_commit: { id: request.headSha },
    ...(action === "push" ? { action: "update", oldrev: request.previousSha } : { action }),
  };
  const fields = { object_kind: "merge_request", user: request.author, object_attributes: attributes, changes };
  return delivery("Merge Request Hook", request, fields, options);
}

/** For the discussion's last note. */
export function noteHook(request, discussion, { action = "create", ...options }) {
  const { id, author, body, system, internal } = discussion.notes.at(-1);
  const place = { noteable_type: "MergeRequest", discussion_id: discussion.id, type: typeOf(discussion) };
  const attributes = { id, note: body, system, internal, action, ...place };
  const fields = {
    object_kind: "note",
    user: author,
    merge_request: { iid: request.number },
    object_attributes: attributes,
  };
  return delivery("Note Hook", request, fields, options);
}

/** Only a pipeline on a merge request's own refs names it. */
export function pipelineHook(request, { id, ref, sha }, options) {
  const named = ref.startsWith("refs/merge-requests/") ? { iid: request.number } : null;
  const attributes = { id, sha, ref: named ? request.branch : ref, tag: false, status: "running" };
  return delivery(
    "Pipeline Hook",
    request,
    { object_kind: "pipeline", merge_request: named, object_attributes: attributes },
    options,
  );
}
