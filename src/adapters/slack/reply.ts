import type { SlackMessage } from "../../render/slack.ts";
import { logFailure } from "../../shared/log.ts";
import { Problem } from "../../shared/problem.ts";
import { pause } from "../../shared/time-limit.ts";

const ANSWER_MS = 10_000;
/** A response URL works five times. */
const WAITS_MS = [0, 1000, 3000];

/** It comes from a request, so it is used only if it leads to the one host that the operator expects. */
export function checkResponseUrl(address: string, origin: string): void {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url?.origin === new URL(origin).origin && url.username === "" && url.password === "") return;
  throw new Problem(
    "bad_response_url",
    `\`response_url\` must be at ${new URL(origin).origin}. The operator can name another host in SLACK_RESPONSE_ORIGIN.`,
  );
}

/** Nobody waits on it, so a failure is only logged, and without the address, which is a credential. */
export async function reply(
  address: string,
  message: SlackMessage,
  audience: "in_channel" | "ephemeral",
): Promise<void> {
  const body = JSON.stringify({ response_type: audience, ...message });
  let status = 0;
  for (const waitMs of WAITS_MS) {
    await pause(waitMs);
    const init = { method: "POST", headers: { "content-type": "application/json" }, body, redirect: "manual" } as const;
    const response = await fetch(address, { ...init, signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
    await response?.body?.cancel();
    if (response?.ok) return;
    status = response?.status ?? 0;
    if (status > 0 && status < 500 && status !== 429) break;
  }
  logFailure(`Slack reply: ${status === 0 ? "unreachable" : `status ${status}`}`, null);
}
