import type { MiddlewareHandler } from "hono";
import { sha256 } from "../core/hash.ts";
import { Problem } from "../core/problem.ts";
import type { AppEnv } from "./backend.ts";

const DEFAULT_TEAM = "default";

/** An entry is `key`, `name=key` or `team/name=key`. A base64 key's own trailing `=` names nobody. */
function readEntry(entry: string): { team: string; key: string } {
  const [, holder = "", key = entry] = /^([^=]+)=([^=].*)$/.exec(entry) ?? [];
  return { team: holder.includes("/") ? holder.slice(0, holder.indexOf("/")) : DEFAULT_TEAM, key };
}

async function teamOf(presented: string, entries: readonly string[]): Promise<string | null> {
  // Digests are compared, so that the time taken says nothing about a key.
  const digest = await sha256(presented);
  for (const { team, key } of entries.map(readEntry)) if ((await sha256(key)) === digest) return team;
  return null;
}

export const requireKey: MiddlewareHandler<AppEnv> = async (c, next) => {
  const { API_KEYS: entries, ALLOW_ANONYMOUS: isOpen } = c.var.backend.settings;
  if (entries.length === 0) {
    if (!isOpen)
      throw new Problem(
        "no_api_keys",
        "This server has no API keys yet. Its operator must set API_KEYS, or ALLOW_ANONYMOUS=true.",
        401,
      );
    c.set("team", DEFAULT_TEAM);
    return next();
  }
  const presented = /^Bearer +(\S+) *$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (!presented) throw new Problem("missing_api_key", "Send your API key as `Authorization: Bearer <key>`.", 401);
  const team = await teamOf(presented, entries);
  if (team === null) throw new Problem("wrong_api_key", "That API key is not one of this server's API_KEYS.", 401);
  c.set("team", team);
  return next();
};
