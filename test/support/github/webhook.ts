import { createHmac, randomUUID } from "node:crypto";
import { pullJson, repositoryJson, userJson } from "./rest-shapes.ts";

/** A signed `pull_request` delivery. */
export function deliveryOf(pull, action: string, { secret, delivery = randomUUID(), sender = pull.author }) {
  const { repo } = pull;
  const body = JSON.stringify({
    action,
    number: pull.number,
    ...(action === "synchronize" && { before: pull.previousSha, after: pull.headSha }),
    // GitHub has not yet tried the merge when it sends a delivery.
    pull_request: { ...pullJson(pull), mergeable: null, mergeable_state: "unknown" },
    repository: repositoryJson(repo),
    sender: userJson(sender),
    ...(repo.installed && { installation: { id: repo.installationId } }),
  });
  const headers = {
    "content-type": "application/json",
    "user-agent": "GitHub-Hookshot/stand-in",
    "x-github-event": "pull_request",
    "x-github-delivery": delivery,
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
  };
  return { headers, body };
}
