/** Completes the name of a pull request from the repository's remotes. */
import { REPO } from "../../shared/repo-name.ts";
import { refusal } from "./failure.ts";
import type { Remote } from "./git/remotes.ts";
import { type GitRepository, needRepository } from "./git/repository.ts";

/** A name without a dot, or one like `github.com-work`, is an alias from the user's ssh settings. */
const PUBLIC_HOST = /^((ssh\.|www\.)?github\.com([-_][\w-]+)?|[^.]+)$/;

function isOnGitHub({ host, path }: Remote): boolean {
  const api = process.env.GITHUB_API_URL ?? "";
  const enterprise = URL.canParse(api) ? new URL(api).hostname.replace(/^api\./, "") : null;
  return REPO.test(path) && (PUBLIC_HOST.test(host) || host === enterprise);
}

function repoOf(repository: GitRepository | null): string {
  const remote = repository?.remotes.find(isOnGitHub);
  if (remote) return remote.path;
  throw refusal("No git remote here is on GitHub, so the repository is not known. Add `--repo owner/name`.");
}

async function nameOfBranch({ git, branch, remotes }: GitRepository): Promise<string> {
  if (!branch) throw refusal("HEAD is detached, so it has no pull request. Name one: `deep-review 12`.");
  const [merge, tracked, pushRemote, pushDefault] = await Promise.all(
    [`branch.${branch}.merge`, `branch.${branch}.remote`, `branch.${branch}.pushRemote`, "remote.pushDefault"].map(
      (name) => git.line(["config", "--get", name]),
    ),
  );
  const number = /^refs\/pull\/(\d+)\/head$/.exec(merge ?? "")?.[1];
  if (number) return number;
  // A branch that tracks another, such as upstream's main, is not pushed there.
  const home = pushRemote ?? pushDefault ?? (merge === `refs/heads/${branch}` ? tracked : "origin");
  const owner = remotes.find((remote) => remote.name === home && isOnGitHub(remote))?.path.split("/")[0];
  return owner ? `branch:${owner}:${branch}` : `branch:${branch}`;
}

/** With no name, it is the current branch's. */
export async function pullRequestOf(
  name: string | null,
  repo: string | undefined,
  repository: GitRepository | null,
): Promise<{ pr: string; repo?: string }> {
  const pr = name ?? (await nameOfBranch(needRepository(repository, "`--pr`")));
  return { pr, repo: repo ?? (/^(#?\d+$|branch:)/.test(pr) ? repoOf(repository) : undefined) };
}
