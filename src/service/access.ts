/** Who is calling, who may spend the server's own credentials, and on what. */

import { sha256 } from "../shared/hash.ts";
import { Problem } from "../shared/problem.ts";
import type { Connections, Repository, TicketTracker } from "./ports.ts";

export const DEFAULT_TEAM = "default";

export interface Principal {
  team: string;
  /** The name of its API key, for the audit trail. */
  name: string | null;
  /** What its rate and its spending are counted under. */
  account: string;
  /** It has an API key, is the person who ran `npm start`, or is a signed webhook speaking of its own repository. */
  isTrusted: boolean;
  /** Its own. It is never stored. */
  githubToken: string | null;
}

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

/** `isLocal` says that the request was addressed to this machine. */
export async function identify(
  { settings }: Connections,
  key: string | undefined,
  isLocal: boolean,
): Promise<Omit<Principal, "githubToken">> {
  if (settings.API_KEYS.length === 0) {
    const isTrusted = settings.LOCAL_USER === true && isLocal;
    if (settings.ALLOW_ANONYMOUS) return { team: DEFAULT_TEAM, name: null, account: "anonymous", isTrusted };
    throw new Problem(
      "no_api_keys",
      "This server has no API keys yet. Its operator must set API_KEYS, or ALLOW_ANONYMOUS=true.",
      401,
    );
  }
  if (!key) throw new Problem("missing_api_key", "Send your API key as `Authorization: Bearer <key>`.", 401);
  const holder = await holderOf(key, settings.API_KEYS);
  if (!holder) throw new Problem("wrong_api_key", "That API key is not one of this server's API_KEYS.", 401);
  return { ...holder, isTrusted: true };
}

/** An entry is `owner/name`, `owner/*` or `*`. */
export function isListed(entries: readonly string[], repo: string): boolean {
  const name = repo.toLowerCase();
  return entries.some((entry) => ["*", name, `${name.split("/")[0]}/*`].includes(entry.toLowerCase()));
}

function mayUseServerToken({ settings }: Connections, { isTrusted }: Principal, repo: string): boolean {
  return settings.ALLOWED_REPOS.length > 0 ? isListed(settings.ALLOWED_REPOS, repo) : isTrusted;
}

/** Throws unless the caller may reach the repository: by its own token, by the server's, or as anyone could. */
export function checkAccess(connections: Connections, principal: Principal, repo: string): void {
  if (
    principal.githubToken ||
    connections.platform.credentials === "none" ||
    mayUseServerToken(connections, principal, repo)
  )
    return;
  const cause =
    connections.settings.ALLOWED_REPOS.length > 0
      ? `${repo} is not in its ALLOWED_REPOS`
      : "it is only for callers with an API key";
  throw new Problem(
    "repo_not_allowed",
    `The server's GitHub token is not used here: ${cause}. Send your own in \`X-GitHub-Token\`.`,
    403,
  );
}

/** Without a signal, what is asked of it goes on after the caller has left. */
export function openRepository(
  connections: Connections,
  principal: Principal,
  repo: string,
  signal: AbortSignal = new AbortController().signal,
): Promise<Repository> {
  checkAccess(connections, principal, repo);
  return connections.platform.open(repo, principal.githubToken, signal);
}

/** The tracker's key is used on the same terms as the host's token. With no `repo`, check again once there is one. */
export function trackerFor(
  connections: Connections,
  principal: Principal,
  repo: string | null,
  signal: AbortSignal,
): TicketTracker | null {
  const isAllowed =
    repo === null
      ? principal.isTrusted || connections.settings.ALLOWED_REPOS.length > 0
      : mayUseServerToken(connections, principal, repo);
  return (isAllowed && connections.openTracker?.(signal)) || null;
}
