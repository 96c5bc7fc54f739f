/** Who is calling, who may spend the server's own credentials, and on what. */

import { sha256 } from "../shared/hash.ts";
import { Problem } from "../shared/problem.ts";
import { code } from "../shared/wording.ts";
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

/** The entry that names the repository most closely. One is `owner/name`, `owner/*` or `*`, and may start with `team=`. */
function entryFor(entries: readonly string[], repo: string): string | undefined {
  const name = repo.toLowerCase();
  const patterns = [name, `${name.split("/")[0]}/*`, "*"];
  return patterns.flatMap((pattern) =>
    entries.filter((entry) => entry.replace(/^.*=/, "").toLowerCase() === pattern),
  )[0];
}

export function isListed(entries: readonly string[], repo: string): boolean {
  return entryFor(entries, repo) !== undefined;
}

/** The one team that may use the server's credentials on a repository, and whose decisions its commit statuses follow. */
export function teamOf({ settings }: Connections, repo: string | null): string {
  const given =
    repo &&
    entryFor(
      settings.ALLOWED_REPOS.filter((entry) => entry.includes("=")),
      repo,
    )?.split("=")[0];
  const [only, ...others] = new Set(settings.API_KEYS.map((entry) => readEntry(entry).team));
  return given || (only && others.length === 0 ? only : DEFAULT_TEAM);
}

/** Why the server's credentials are not for this caller and repository; null if they are. */
function refusalOf(connections: Connections, { isTrusted, team }: Principal, repo: string): string | null {
  const allowed = connections.settings.ALLOWED_REPOS;
  if (allowed.length > 0 && !isListed(allowed, repo)) return `${repo} is not in its ALLOWED_REPOS`;
  if (allowed.length === 0 && !isTrusted) return "it is only for callers with an API key";
  return teamOf(connections, repo) === team ? null : `ALLOWED_REPOS does not give ${repo} to the team ${code(team)}`;
}

function usesServerToken({ platform }: Connections, { githubToken }: Principal): boolean {
  return githubToken === null && platform.credentials !== "none";
}

function notAllowed(cause: string): Problem {
  return new Problem(
    "repo_not_allowed",
    `The server's GitHub token is not used here: ${cause}. Send your own in \`X-GitHub-Token\`.`,
    403,
  );
}

/** Throws unless the caller may read the repository: by its own token, by the server's, or as anyone could. */
export function checkAccess(connections: Connections, principal: Principal, repo: string): void {
  const cause = usesServerToken(connections, principal) && refusalOf(connections, principal, repo);
  if (cause) throw notAllowed(cause);
}

export function checkMayWrite(connections: Connections, principal: Principal, repo: string): void {
  const listed = connections.settings.PUBLISH_REPOS;
  if (usesServerToken(connections, principal) && listed.length > 0 && !isListed(listed, repo))
    throw notAllowed(`${repo} is not in its PUBLISH_REPOS`);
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
      : refusalOf(connections, principal, repo) === null;
  return (isAllowed && connections.openTracker?.(signal)) || null;
}
