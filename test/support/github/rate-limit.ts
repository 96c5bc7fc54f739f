import type { Answer } from "./http.ts";
import { Refused } from "./http.ts";

const HOURLY_LIMIT = 5000;
const SECONDARY_WAIT_S = 60;

/** `secondary` is true, or the seconds to send as `retry-after`. It holds until the test clears it. */
export const freshRateLimit = () => ({
  remaining: HOURLY_LIMIT,
  reset: Math.floor(Date.now() / 1000) + 3600,
  secondary: false as boolean | number,
});

export const rateLimitHeaders = ({ remaining, reset = freshRateLimit().reset }, isGraphql: boolean) => ({
  "x-ratelimit-limit": HOURLY_LIMIT,
  "x-ratelimit-remaining": remaining,
  "x-ratelimit-used": HOURLY_LIMIT - remaining,
  "x-ratelimit-reset": reset,
  "x-ratelimit-resource": isGraphql ? "graphql" : "core",
});

/** Counts a request, or gives the answer that turns it away. */
export function spend(rateLimit, isGraphql: boolean): Answer | null {
  const { secondary, remaining } = rateLimit;
  if (secondary) {
    const headers = { "retry-after": secondary === true ? SECONDARY_WAIT_S : secondary };
    return new Refused(403, "You have exceeded a secondary rate limit.", undefined, headers).answer;
  }
  if (remaining > 0) {
    rateLimit.remaining--;
    return null;
  }
  const message = "API rate limit exceeded.";
  return isGraphql ? { body: { errors: [{ type: "RATE_LIMITED", message }] } } : new Refused(403, message).answer;
}
