import type { Context, MiddlewareHandler } from "hono";
import { DEFAULT_TEAM, type Principal } from "../../service/access.ts";
import { sha256 } from "../../shared/hash.ts";
import { Problem } from "../../shared/problem.ts";
import type { AppEnv } from "./env.ts";

type KeyHolder = Pick<Principal, "team" | "name">;

/** An entry is `key`, `name=key` or `team/name=key`. A base64 key's own trailing `=` names nobody. */
function readEntry(entry: string): KeyHolder & { key: string } {
  const [, holder = "", key = entry] = /^([^=]+)=([^=].*)$/.exec(entry) ?? [];
  const slash = holder.indexOf("/");
  return { team: slash === -1 ? DEFAULT_TEAM : holder.slice(0, slash), name: holder.slice(slash + 1) || null, key };
}

async function holderOf(
  presented: string,
  entries: readonly string[],
): Promise<(KeyHolder & { account: string }) | null> {
  // Digests are compared, so that the time taken says nothing about a key.
  const digest = await sha256(presented);
  for (const { key, ...holder } of entries.map(readEntry))
    if ((await sha256(key)) === digest) return { ...holder, account: digest.slice(0, 12) };
  return null;
}

/** A web page can point a name of its own at 127.0.0.1, so the local user is known by an address, not by a name. */
function isAddressedLocally(c: Context): boolean {
  return /^(localhost|[\d.]+|\[.*\])$/.test(new URL(c.req.url).hostname);
}

async function identify(c: Context<AppEnv>): Promise<Omit<Principal, "githubToken">> {
  const { API_KEYS: entries, ALLOW_ANONYMOUS: isOpen, LOCAL_USER: isLocal } = c.var.backend.settings;
  if (entries.length === 0) {
    if (isOpen)
      return {
        team: DEFAULT_TEAM,
        name: null,
        account: "anonymous",
        isTrusted: isLocal === true && isAddressedLocally(c),
      };
    throw new Problem(
      "no_api_keys",
      "This server has no API keys yet. Its operator must set API_KEYS, or ALLOW_ANONYMOUS=true.",
      401,
    );
  }
  const presented = /^Bearer +(\S+) *$/i.exec(c.req.header("authorization") ?? "")?.[1];
  if (!presented) throw new Problem("missing_api_key", "Send your API key as `Authorization: Bearer <key>`.", 401);
  const holder = await holderOf(presented, entries);
  if (!holder) throw new Problem("wrong_api_key", "That API key is not one of this server's API_KEYS.", 401);
  return { ...holder, isTrusted: true };
}

export const requireKey: MiddlewareHandler<AppEnv> = async (c, next) => {
  const caller = await identify(c);
  const githubToken = c.req.header("x-github-token")?.trim() || null;
  if (githubToken !== null && !/^[!-~]+$/.test(githubToken))
    throw new Problem("invalid_github_token", "`X-GitHub-Token` must be the token alone, with no `Bearer` before it.");
  c.set("principal", { ...caller, githubToken });
  return next();
};
