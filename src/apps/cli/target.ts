import { lstatSync } from "node:fs";
import { closest, distance } from "fastest-levenshtein";
import { HOST_NAMES, type HostName } from "../../contract/vocabulary.ts";
import { meansGitLab, PROJECT, REPO, TICKET } from "../../shared/repo-name.ts";
import { code, listed } from "../../shared/wording.ts";
import type { ReviewInput } from "../client/client.ts";
import type { Arguments } from "./arguments.ts";
import { refusal } from "./failure.ts";
import { SUBCOMMAND_NAMES } from "./flags.ts";
import { type GitRepository, needRepository, type Remote } from "./git/repository.ts";

/** A name without a dot, or one like `github.com-work`, is an alias from the user's ssh settings. */
const PUBLIC_HOST = /^((ssh\.|www\.)?github\.com([-_][\w-]+)?|[^.]+)$/;

function isOnGitHub({ host, path }: Remote): boolean {
  const api = process.env.GITHUB_API_URL ?? "";
  const enterprise = URL.canParse(api) ? new URL(api).hostname.replace(/^api\./, "") : null;
  return REPO.test(path) && (PUBLIC_HOST.test(host) || host === enterprise);
}

const PUBLIC_GITLAB = /^(((alt)?ssh\.|www\.)?gitlab\.com([-_][\w-]+)?|gitlab[^.]*)$/;

/** The remote's project, if it is on the GitLab that GITLAB_URL names. An address over HTTP repeats that one's path. */
function projectOf({ host, path }: Remote): string | null {
  const address = process.env.GITLAB_URL?.trim() ?? "";
  const { hostname, pathname } = new URL(URL.canParse(address) ? address : "https://gitlab.com");
  const isThere = host === hostname || (PUBLIC_GITLAB.test(host) && (hostname === "gitlab.com" || !host.includes(".")));
  const prefix = pathname.replace(/(\/api\/v4)?\/*$/, "/").slice(1);
  const project = path.startsWith(prefix) && PROJECT.test(path.slice(prefix.length)) ? path.slice(prefix.length) : path;
  return isThere && PROJECT.test(project) ? project : null;
}

/** As the option `repo` takes it. */
export function repoAt(remote: Remote): string | null {
  const project = projectOf(remote);
  return project ? `gitlab:${project}` : isOnGitHub(remote) ? remote.path : null;
}

function repoOf(repository: GitRepository | null, pr: string): string {
  const repos = repository?.remotes.flatMap((remote) => repoAt(remote) ?? []) ?? [];
  const repo = repos.find((one) => !meansGitLab(pr) || one.startsWith("gitlab:"));
  if (repo) return repo;
  throw refusal(
    "No git remote here is on GitHub or on the GitLab that GITLAB_URL names, so the repository is not known. Add `--repo owner/name`.",
  );
}

/** The hosts that a pull request may be on. A ticket can lead to either. */
export function hostsOf({ pr, repo }: Pick<ReviewInput, "pr" | "repo">): readonly HostName[] {
  return TICKET.test(pr ?? "") ? HOST_NAMES : [meansGitLab(pr ?? "", repo) ? "gitlab" : "github"];
}

async function nameOfBranch({ git, branch, remotes }: GitRepository): Promise<string> {
  if (!branch) throw refusal("HEAD is detached, so it has no pull request. Name one: `deep-review 12`.");
  const [merge, tracked, pushRemote, pushDefault] = await Promise.all(
    [`branch.${branch}.merge`, `branch.${branch}.remote`, `branch.${branch}.pushRemote`, "remote.pushDefault"].map(
      (name) => git.line(["config", "--get", name]),
    ),
  );
  const number = /^refs\/(?:pull|merge-requests)\/(\d+)\/head$/.exec(merge ?? "")?.[1];
  if (number) return number;
  // A branch that tracks another, such as upstream's main, is not pushed there.
  const home = pushRemote ?? pushDefault ?? (merge === `refs/heads/${branch}` ? tracked : "origin");
  const owner = remotes
    .flatMap((remote) => (remote.name === home && repoAt(remote)) || [])[0]
    ?.replace(/^gitlab:|\/.*/g, "");
  return owner ? `branch:${owner}:${branch}` : `branch:${branch}`;
}

/** With no name, it is the current branch's. */
export async function pullRequestOf(
  name: string | null,
  repo: string | undefined,
  repository: GitRepository | null,
): Promise<{ pr: string; repo?: string }> {
  const pr = name ?? (await nameOfBranch(needRepository(repository, "`--pr`")));
  return { pr, repo: repo ?? (/^([#!]?\d+$|branch:)/.test(pr) ? repoOf(repository, pr) : undefined) };
}

export type LocalTarget =
  /** With `since`, together with what the branch has committed since that ref. */
  | { kind: "working-tree"; since?: string }
  | { kind: "staged" }
  | { kind: "input" }
  | { kind: "ref"; ref: string }
  | { kind: "pull"; name: string | null }
  | { kind: "paths"; paths: [string, ...string[]] };

const PULL_REQUEST =
  /^([#!]?\d+|[\w-]+\/[\w.-]+#\d+|[\w.-]+(\/[\w.-]+)+!\d+|https?:\/\/.*|.*\/(pull|merge_requests)\/\d+.*|[a-z][a-z\d]{0,9}-\d+)$/i;

const WAYS = ["diff", "staged", "pr"];

function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

function unknown(word: string): string {
  const nearest = closest(word, SUBCOMMAND_NAMES);
  const hint =
    distance(word, nearest) <= 2 ? `Did you mean ${code(nearest)}?` : `For a ref, use ${code(`--diff ${word}`)}.`;
  return `${code(word)} is not a file, a folder or a pull request. ${hint}`;
}

function targetOfWords([first, ...rest]: readonly string[]): LocalTarget | null {
  if (first === undefined) return null;
  if (rest.length === 0 && first === "-") return { kind: "input" };
  if (rest.length === 0 && !exists(first) && PULL_REQUEST.test(first)) return { kind: "pull", name: first };
  const missing = [first, ...rest].find((path) => !exists(path));
  if (missing === undefined) return { kind: "paths", paths: [first, ...rest] };
  const isTarget = missing === "-" || PULL_REQUEST.test(missing);
  throw refusal(isTarget ? `${code(missing)} must be the only target.` : unknown(missing));
}

/** Beside `--diff`, `--staged` or `--pr`, the words are paths that narrow the change. */
export function narrowingOf({ words, flags }: Arguments): readonly string[] {
  return WAYS.some((name) => flags.has(name)) ? words : [];
}

export function targetOf({ words, flags }: Arguments): LocalTarget {
  const named = words.filter((word) => word === "-" || (!exists(word) && /^[#!]?\d+$|#\d+$|^https?:/.test(word)));
  const given = [...WAYS.filter((name) => flags.has(name)).map((name) => `--${name}`), ...named.slice(0, 1)];
  if (given.length > 1) throw refusal(`${listed(given.map(code))} each say what to review. Give one of them.`);
  if (flags.has("staged")) return { kind: "staged" };
  if (flags.has("pr")) return { kind: "pull", name: flags.text("pr") ?? null };
  const ref = flags.text("diff");
  if (ref !== undefined) return { kind: "ref", ref };
  return (!flags.has("diff") && targetOfWords(words)) || { kind: "working-tree" };
}
