/** Who may spend the server's own credentials, and on what. */

import { Linear } from "../adapters/linear/linear.ts";
import { GitHub } from "../adapters/platforms/github/client.ts";
import { Problem } from "../shared/problem.ts";
import type { Backend } from "./backend.ts";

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

/** An entry is `owner/name`, `owner/*` or `*`. */
export function isListed(entries: readonly string[], repo: string): boolean {
  const name = repo.toLowerCase();
  return entries.some((entry) => ["*", name, `${name.split("/")[0]}/*`].includes(entry.toLowerCase()));
}

function mayUseServerToken({ settings }: Backend, { isTrusted }: Principal, repo: string): boolean {
  return settings.ALLOWED_REPOS.length > 0 ? isListed(settings.ALLOWED_REPOS, repo) : isTrusted;
}

/** Throws unless the caller may reach the repository: by its own token, by the server's, or as anyone could. */
export function checkAccess(backend: Backend, principal: Principal, repo: string): void {
  if (principal.githubToken || !backend.githubToken || mayUseServerToken(backend, principal, repo)) return;
  const cause =
    backend.settings.ALLOWED_REPOS.length > 0
      ? `${repo} is not in its ALLOWED_REPOS`
      : "it is only for callers with an API key";
  throw new Problem(
    "repo_not_allowed",
    `The server's GitHub token is not used here: ${cause}. Send your own in \`X-GitHub-Token\`.`,
    403,
  );
}

export async function githubFor(
  backend: Backend,
  principal: Principal,
  repo: string,
  signal: AbortSignal,
): Promise<GitHub> {
  checkAccess(backend, principal, repo);
  const token = principal.githubToken ?? (await backend.githubToken?.(repo, signal)) ?? null;
  return new GitHub({ apiUrl: backend.settings.GITHUB_API_URL, repo, token, signal });
}

/** Linear's key is lent on the same terms as GitHub's token. With no `repo`, they are checked once a ticket names one. */
export function linearFor(
  backend: Backend,
  principal: Principal,
  repo: string | null,
  signal: AbortSignal,
): Linear | null {
  const { LINEAR_API_KEY: apiKey, LINEAR_API_URL: apiUrl, ALLOWED_REPOS: allowed } = backend.settings;
  const isAllowed =
    repo === null ? principal.isTrusted || allowed.length > 0 : mayUseServerToken(backend, principal, repo);
  return apiKey && isAllowed ? new Linear({ apiKey, apiUrl, signal }) : null;
}
