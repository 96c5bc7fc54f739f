import type { PullRef, Target } from "../../../service/ports.ts";
import { Problem } from "../../../shared/problem.ts";
import { PROJECT, TICKET } from "../../../shared/repo-name.ts";
import { code, shortened } from "../../../shared/wording.ts";

const FORMS = "`group/project!12`, the merge request's URL, or `!12` or `branch:NAME` with `repo`";

const withoutScheme = (url: string): string => url.replace(/^https?:\/\//i, "");

/** A URL is only read for its parts. It is never fetched. */
export function pullRefOfUrl(text: string, address: string): PullRef | null {
  const { host, pathname } = new URL(address);
  const home = `${host}${pathname.replace(/\/$/, "")}/`.toLowerCase();
  const url = withoutScheme(text);
  if (!url.toLowerCase().startsWith(home)) return null;
  const [, repo = "", number] =
    /^(\S+?)(?:\/-)?\/merge_requests\/([1-9]\d{0,8})(?:[/?#.]\S*)?$/.exec(url.slice(home.length)) ?? [];
  return PROJECT.test(repo) ? { host: "gitlab", repo, number: Number(number) } : null;
}

function pullRefOf(text: string, repo: string | null, address: string): PullRef {
  const [, named = repo, number] = /^(?:([^!]+)!|[!#]?)([1-9]\d{0,8})$/.exec(text) ?? [];
  if (number && named === null)
    throw new Problem("invalid_pr", "A merge request's number needs `repo`, as `group/project`.");
  const isNamed = number && named && PROJECT.test(named);
  const ref = isNamed ? { host: "gitlab" as const, repo: named, number: Number(number) } : pullRefOfUrl(text, address);
  if (ref) return ref;
  if (text.includes("/merge_requests/"))
    throw new Problem(
      "invalid_pr",
      `This server reviews merge requests on ${new URL(address).host}${new URL(address).pathname.replace(/\/$/, "")} only. Its operator sets that with GITLAB_URL.`,
    );
  throw new Problem("invalid_pr", `\`pr\` cannot be ${code(shortened(text))}: for GitLab it must be ${FORMS}.`);
}

export function readTarget(pr: string, named: string | null, address: string): Target {
  const text = pr.trim();
  const repo = named?.replace(/^gitlab:/, "") ?? null;
  if (repo !== null && !PROJECT.test(repo)) throw new Problem("invalid_pr", "`repo` must be `group/project`.");
  if (TICKET.test(text)) return { ticket: text.toUpperCase() };
  const [, owner, branch] = /^branch:(?:([\w.-]+):)?([^\s:]+)$/.exec(text) ?? [];
  if (branch && repo) return { host: "gitlab", repo, head: `${owner ?? repo.split("/")[0]}:${branch}` };
  const ref = pullRefOf(text, repo, address);
  if (repo !== null && repo.toLowerCase() !== ref.repo.toLowerCase())
    throw new Problem("conflicting_option", "`pr` names another project than `repo` does. Leave `repo` out.");
  return ref;
}
