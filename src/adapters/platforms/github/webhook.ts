import { deliverySchema } from "../../../contract/bodies.ts";
import type { PlatformEvent } from "../../../service/ports.ts";
import { jsonObject, parseFields } from "../../../shared/fields.ts";
import { Problem } from "../../../shared/problem.ts";
import { isSigned } from "../../../shared/signature.ts";
import { decodeText } from "../../../shared/text.ts";

const MAX_DELIVERY_BYTES = 2 * 1024 * 1024;
const ACTIONS = ["opened", "reopened", "synchronize", "ready_for_review"];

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
  if (headers.get("x-github-event") !== "pull_request") return { ignored: "Only pull_request events start a review." };

  const text = decodeText(bytes);
  // A repository's webhook can be set to send a form.
  const json = text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text;
  const delivery = parseFields(Object.entries(jsonObject(json, "The delivery")), deliverySchema);
  const { action, changes, repository, pull_request: pull } = delivery;
  if (!ACTIONS.includes(action) && !(action === "edited" && changes?.base))
    return { ignored: "This action does not change the diff." };
  if (pull.draft) return { ignored: "A draft is reviewed once it is marked ready." };
  if (pull.state !== "open") return { ignored: "The pull request is closed." };
  const deliveryId = headers.get("x-github-delivery")?.slice(0, 100);
  if (!deliveryId) throw new Problem("invalid_field", "`X-GitHub-Delivery` is missing.");
  return { push: { repo: repository.full_name, number: pull.number, headSha: pull.head.sha }, deliveryId };
}
