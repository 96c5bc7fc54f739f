/** Who is calling, who may spend the server's own credentials, and on what. */

import { HOSTS, type HostName } from "../contract/vocabulary.ts";
import { sha256 } from "../shared/hash.ts";
import { Problem } from "../shared/problem.ts";
import { code } from "../shared/wording.ts";
import { type Connections, hostOf, platformOf, type RepoRef, type Repository, type TicketTracker } from "./ports.ts";

export const DEFAULT_TEAM = "default";

export interface Principal {
  team: string;
  /** The name of its API key, for the audit trail. */
  name: string | null;
  /** What its rate and its spending are counted under. */
  account: string;
  /** It has an API key, is the person who ran `npm start`, or is a signed webhook speaking of its own repository. */
  isTrusted: boolean;
  /** Its own, for each host. They are never stored. */
  tokens?: Partial<Record<HostName, string>>;
}

type KeyHolder = Pick<Principal, "team" | "name">;

/** An entry is `key`, `name=key` or `team/name=key`. A base64 key's own trailing `=` names nobody. */
function readEntry(entry: string): KeyHolder & { key: string } {
  const [, holder = "", key = entry] = /^([^=]+)=([^=].*)$/.exec(entry) ?? [];
  const slash = holder.indexOf("/");
  return { team: slash === -1 ? DEFAULT_TEAM : holder.slice(0, slash), name: holder.slice(slash + 1) || null, key };
}

export function keysOfTeam(entries: readonly string[], team: string): string[] {
  return entries.map(readEntry).flatMap((entry) => (entry.team === team ? entry.key : []));
}

const accountOf = (digest: string): string => digest.slice(0, 12);

/** Null for an account that has no API key, or no longer. */
export async function keyOfAccount(entries: readonly string[], account: string): Promise<string | null> {
  for (const { key } of entries.map(readEntry)) if (accountOf(await sha256(key)) === account) return key;
  return null;
}

async function holderOf(
  presented: string,
  entries: readonly string[],
): Promise<(KeyHolder & { account: string }) | null> {
  // Digests are compared, so that the time taken says nothing about a key.
  const digest = await sha256(presented);
  for (const { key, ...holder } of entries.map(readEntry))
    if ((await sha256(key)) === digest) return { ...holder, account: accountOf(digest) };
  return null;
}

/** `isLocal` says that the request was addressed to this machine. */
export async function identify(
  { settings }: Connections,
  key: string | undefined,
  isLocal: boolean,
): Promise<Principal> {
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

/**
 * The entry that names the repository most closely. One is `owner/name`, `owner/*` or `*`. It may start with `team=`,
 * and then with a host, as in `gitlab:`; without one it counts on every host.
 */
function entryFor(entries: readonly string[], ref: RepoRef): string | undefined {
  const parts = ref.repo.toLowerCase().split("/");
  const groups = parts.map((_, at) => [...parts.slice(0, -1 - at), "*"].join("/"));
  const patterns = [parts.join("/"), ...groups].flatMap((pattern) => [`${hostOf(ref)}:${pattern}`, pattern]);
  return patterns.flatMap((pattern) =>
    entries.filter((entry) => entry.replace(/^.*=/, "").toLowerCase() === pattern),
  )[0];
}

export function isListed(entries: readonly string[], ref: RepoRef): boolean {
  return entryFor(entries, ref) !== undefined;
}

/** The one team that may use the server's credentials on a repository, and whose decisions its commit statuses follow. */
export function teamOf({ settings }: Connections, repo: RepoRef | null): string {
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
function refusalOf(connections: Connections, { isTrusted, team }: Principal, ref: RepoRef): string | null {
  const allowed = connections.settings.ALLOWED_REPOS;
  if (allowed.length > 0 && !isListed(allowed, ref)) return `${ref.repo} is not in its ALLOWED_REPOS`;
  if (allowed.length === 0 && !isTrusted) return "it is only for callers with an API key";
  return teamOf(connections, ref) === team ? null : `ALLOWED_REPOS does not give ${ref.repo} to the team ${code(team)}`;
}

export function usesServerToken(connections: Connections, { tokens }: Principal, ref: Pick<RepoRef, "host">): boolean {
  return tokens?.[hostOf(ref)] === undefined && platformOf(connections, ref).credentials !== "none";
}

function notAllowed(ref: RepoRef, cause: string): Problem {
  const { title, tokenHeader } = HOSTS[hostOf(ref)];
  return new Problem(
    "repo_not_allowed",
    `The server's ${title} token is not used here: ${cause}. Send your own in ${code(tokenHeader)}.`,
    403,
  );
}

/** Throws unless the caller may read the repository: by its own token, by the server's, or as anyone could. */
export function checkAccess(connections: Connections, principal: Principal, ref: RepoRef): void {
  const cause = usesServerToken(connections, principal, ref) && refusalOf(connections, principal, ref);
  if (cause) throw notAllowed(ref, cause);
}

export function checkMayWrite(connections: Connections, principal: Principal, ref: RepoRef): void {
  const listed = connections.settings.PUBLISH_REPOS;
  if (usesServerToken(connections, principal, ref) && listed.length > 0 && !isListed(listed, ref))
    throw notAllowed(ref, `${ref.repo} is not in its PUBLISH_REPOS`);
}

/** Among anonymous callers, a review's id is all that keeps it private. */
export function checkMayBrowse({ isTrusted }: Principal): void {
  if (isTrusted) return;
  const detail =
    "Anyone can call this server, so it shows no list of what was reviewed. Its operator can set API_KEYS.";
  throw new Problem("key_required", detail, 403);
}

/** Without a signal, what is asked of it goes on after the caller has left. */
export function openRepository(
  connections: Connections,
  principal: Principal,
  ref: RepoRef,
  signal: AbortSignal = new AbortController().signal,
): Promise<Repository> {
  checkAccess(connections, principal, ref);
  return platformOf(connections, ref).open(ref.repo, principal.tokens?.[hostOf(ref)] ?? null, signal);
}

/** The tracker's key is used on the same terms as the host's token. With no `ref`, check again once there is one. */
export function trackerFor(
  connections: Connections,
  principal: Principal,
  ref: RepoRef | null,
  signal: AbortSignal,
): TicketTracker | null {
  const isAllowed =
    ref === null
      ? principal.isTrusted || connections.settings.ALLOWED_REPOS.length > 0
      : refusalOf(connections, principal, ref) === null;
  return (isAllowed && connections.openTracker?.(signal)) || null;
}
