import { createHmac, randomUUID } from "node:crypto";
import { commentJson, pullJson, repositoryJson, threadCommentsJson, userJson } from "./rest-shapes.ts";

/** A signed delivery of any event. */
export function signed(event: string, repo, payload, { secret, delivery = randomUUID(), sender }) {
  const body = JSON.stringify({
    ...payload,
    repository: repositoryJson(repo),
    sender: userJson(sender),
    ...(repo.installed && { installation: { id: repo.installationId } }),
  });
  const headers = {
    "content-type": "application/json",
    "user-agent": "GitHub-Hookshot/stand-in",
    "x-github-event": event,
    "x-github-delivery": delivery,
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  return { headers, body };
}

export function deliveryOf(pull, action: string, options) {
  const payload = {
    action,
    number: pull.number,
    ...(action === "synchronize" && { before: pull.previousSha, after: pull.headSha }),
    // GitHub has not yet tried the merge when it sends a delivery.
    pull_request: { ...pullJson(pull), mergeable: null, mergeable_state: "unknown" },
  };
  return signed("pull_request", pull.repo, payload, { sender: pull.author, ...options });
}

/** The delivery for the newest comment of a thread, or of the conversation. */
export function commentDeliveryOf(pull, thread, secret: string) {
  const comment = thread ? threadCommentsJson(pull, thread).at(-1) : commentJson(pull, pull.comments.at(-1));
  const on = thread
    ? { pull_request: pullJson(pull) }
    : { issue: { number: pull.number, pull_request: { html_url: pull.url } } };
  const event = thread ? "pull_request_review_comment" : "issue_comment";
  return signed(event, pull.repo, { action: "created", comment, ...on }, { secret, sender: comment.user.login });
}
