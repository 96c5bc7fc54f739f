import type { PullRef, Target } from "../../../service/ports.ts";
import { Problem } from "../../../shared/problem.ts";
import { REPO, TICKET } from "../../../shared/repo-name.ts";
import { code, shortened } from "../../../shared/wording.ts";

const FORMS =
  "`owner/repo#12`, GitLab's `group/project!12`, the pull request's URL, `12` with `repo`, or a Linear id such as `ENG-123`";

/** The hosts whose pull requests this API serves. One that is not shaped like an enterprise's is a proxy to github.com. */
function hostsOf(apiUrl: string): string[] {
  const { host, pathname } = new URL(apiUrl);
  const isEnterprise = pathname.startsWith("/api/v3") || host.endsWith(".ghe.com");
  return [host.replace(/^api\./, ""), host, ...(isEnterprise ? [] : ["github.com", "www.github.com"])];
}

/** A URL is only read for its parts. It is never fetched. */
export function pullRefOfUrl(text: string, apiUrl: string): PullRef | null {
  const [, host = "", repo = "", number] =
    /^(?:https?:\/\/)?([^/@\s]+)\/([^/]+\/[^/]+)\/pull\/(\d{1,9})(?:[/?#.]\S*)?$/i.exec(text) ?? [];
  return hostsOf(apiUrl).includes(host.toLowerCase()) && REPO.test(repo) ? { repo, number: Number(number) } : null;
}

function pullRefOf(text: string, repo: string | null, apiUrl: string): PullRef {
  const [, named, number] = /^(?:([^#]+)#|#?)([1-9]\d{0,8})$/.exec(text) ?? [];
  if (number && named === undefined) {
    if (repo === null) throw new Problem("invalid_pr", "A pull request's number needs `repo`, as `owner/name`.");
    return { repo, number: Number(number) };
  }
  const ref = named && REPO.test(named) ? { repo: named, number: Number(number) } : pullRefOfUrl(text, apiUrl);
  if (ref) return ref;
  if (/\/pull\/\d/.test(text))
    throw new Problem(
      "invalid_pr",
      `This server reviews pull requests on ${hostsOf(apiUrl)[0]} only. Its operator sets that with GITHUB_API_URL.`,
    );
  const hint = REPO.test(text) ? " In a query, write `#` as `%23`." : "";
  throw new Problem("invalid_pr", `\`pr\` cannot be ${code(shortened(text))}: it must be ${FORMS}.${hint}`);
}

export function readTarget(pr: string, named: string | null, apiUrl: string): Target {
  const text = pr.trim();
  const repo = named?.replace(/^github:/, "") ?? null;
  if (repo !== null && !REPO.test(repo)) throw new Problem("invalid_pr", "`repo` must be `owner/name`.");
  if (TICKET.test(text)) return { ticket: text.toUpperCase() };
  const [, owner, branch] = /^branch:(?:([\w-]+):)?([^\s:]+)$/.exec(text) ?? [];
  if (branch && repo === null) throw new Problem("invalid_pr", "A branch needs `repo`, as `owner/name`.");
  if (branch && repo) return { repo, head: `${owner ?? repo.split("/")[0]}:${branch}` };
  const ref = pullRefOf(text, repo, apiUrl);
  if (repo !== null && repo.toLowerCase() !== ref.repo.toLowerCase())
    throw new Problem("conflicting_option", "`pr` names another repository than `repo` does. Leave `repo` out.");
  return ref;
}
