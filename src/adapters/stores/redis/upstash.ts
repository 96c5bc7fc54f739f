import * as z from "zod";
import { type Command, NONSENSE, type RedisTransport } from "./connection.ts";

/** Loaded at the first command. This entry is plain `fetch` and reads no environment, so it suits Deno and Node too. */
let sdk: typeof import("@upstash/redis/cloudflare") | undefined;

export interface RedisSettings {
  url: string;
  token: string;
}

/** The SDK's messages quote the command and its values, so none of their text is passed on. */
function causeOf(error: unknown): string {
  if (sdk && error instanceof sdk.errors.UpstashJSONParseError) return NONSENSE;
  const message = error instanceof Error ? error.message : "";
  if (sdk && error instanceof sdk.errors.UpstashError) {
    const [refusal = ""] = message.split(", command was:", 1);
    if (/WRONGPASS|NOAUTH|NOPERM|unauthorized/i.test(refusal)) return "Redis refused the token";
    if (/^OOM|exceeded/i.test(refusal)) return "Redis is full or over its quota";
    return "Redis refused the request";
  }
  // For JSON of the wrong shape the SDK throws a TypeError, as `fetch` does for a lost connection.
  return /\bresult\b/.test(message) ? NONSENSE : "Redis could not be reached, or broke off its reply";
}

function faultInSettings({ url, token }: RedisSettings): string | null {
  if (!z.url({ protocol: /^https?$/ }).safeParse(url).success) {
    return "The Redis URL is not a REST address, which starts with https:// or http://";
  }
  return /^[!-~]+$/.test(token) ? null : "The Redis token is empty, or holds a character that no token has";
}

export function overUpstash(settings: RedisSettings): RedisTransport {
  const credentials = { url: settings.url.trim(), token: settings.token.trim() };
  // Shared by all connections, so that an Upstash replica waits for what an earlier request wrote.
  let syncToken: string | undefined = "";

  async function execute(command: Command, signal: AbortSignal): Promise<unknown> {
    sdk ??= await import("@upstash/redis/cloudflare");
    // The SDK takes its signal for each client, not for each command.
    const redis = new sdk.Redis({
      ...credentials,
      signal: () => signal,
      retry: false,
      automaticDeserialization: false,
      enableAutoPipelining: false,
      enableTelemetry: false,
    });
    redis.readYourWritesSyncToken = syncToken;
    const result = await redis.exec(command);
    syncToken = redis.readYourWritesSyncToken;
    return result;
  }

  return { fault: faultInSettings(credentials), execute, causeOf };
}
