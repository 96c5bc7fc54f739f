import * as z from "zod";
import type { CommitStatus } from "../../../contract/answers.ts";
import type { Platform, Repository } from "../../../service/ports.ts";
import type { Settings } from "../../../service/settings.ts";
import { Problem } from "../../../shared/problem.ts";
import { code } from "../../../shared/wording.ts";
import { PAGE_SIZE } from "../common/api.ts";
import { isRefusal, tooSlow } from "../common/refusal.ts";
import { createAppTokens } from "./app-token.ts";
import { GitHub } from "./client.ts";
import { readEarlier, resolveThread, sendReview } from "./post.ts";
import { readPullRequest } from "./read/index.ts";
import { pullSchema } from "./read/pull.ts";
import { pullRefOfUrl, readTarget } from "./target.ts";
import { readDelivery } from "./webhook.ts";

const MAX_STATUS_PAGES = 10;

const statusesSchema = z.array(
  z.object({
    context: z.string(),
    state: z.enum(["success", "failure", "pending", "error"]),
    description: z.string().nullable(),
  }),
);

async function readStatuses(github: GitHub, sha: string): Promise<CommitStatus[]> {
  const own: CommitStatus[] = [];
  for (let page = 1; page <= MAX_STATUS_PAGES; page++) {
    const statuses = await github.page(`commits/${sha}/statuses`, page, statusesSchema);
    for (const { context, state, description } of statuses)
      if (context === "deep-review") own.push({ context, state, description: description ?? "" });
    if (statuses.length < PAGE_SIZE) break;
  }
  return own;
}

/** GitHub gives `maintain` as `write` and `triage` as `read`, and knows nobody who is no user. */
async function readRights(github: GitHub, login: string): ReturnType<Repository["rightsOf"]> {
  try {
    const path = `collaborators/${encodeURIComponent(login)}/permission`;
    const { permission } = await github.get(path, z.object({ permission: z.string() }));
    return permission === "admin" || permission === "write" ? permission : "none";
  } catch (error) {
    if (isRefusal(error, 404)) return "none";
    throw error;
  }
}

export function repositoryOf(github: GitHub): Repository {
  return {
    async pullNumberOf(head) {
      const [pull] = await github.get(
        `pulls?state=open&head=${encodeURIComponent(head)}`,
        z.array(z.object({ number: z.int() })),
      );
      if (pull) return pull.number;
      throw new Problem("no_branch_pr", `${github.repo} has no open pull request from ${code(head)}.`, 404);
    },
    headOf: async (number) => (await github.get(`pulls/${number}`, pullSchema)).head.sha,
    read: (number, options) => readPullRequest(github, number, options),
    earlierPosts: (number) => readEarlier(github, number),
    post: (number, payload) => sendReview(github, number, payload),
    resolveThread: (_number, id) => resolveThread(github, id),
    async reply({ number, thread }, body) {
      const path = thread ? `pulls/${number}/comments/${thread}/replies` : `issues/${number}/comments`;
      await github.post(path, { body }, z.object({ id: z.number() }));
    },
    rightsOf: ({ login }) => readRights(github, login),
    statusesOf: (_number, sha) => readStatuses(github, sha),
    async setStatus(_number, sha, status) {
      await github.post(`statuses/${sha}`, status, z.object({ state: z.literal(status.state) }));
    },
  };
}

export function createGitHub(settings: Settings): Platform {
  const { GITHUB_API_URL: apiUrl, GITHUB_APP_ID: appId, GITHUB_APP_PRIVATE_KEY: privateKey } = settings;
  const isForOwnerOnly = settings.ALLOWED_REPOS.length === 0;
  const appToken = appId && privateKey ? createAppTokens({ apiUrl, appId, privateKey, isForOwnerOnly }) : null;
  return {
    name: "github",
    takesWebhooks: settings.GITHUB_WEBHOOK_SECRET !== undefined,
    claims: () => true,
    credentials: appToken ? "app" : settings.GITHUB_TOKEN ? "token" : "none",
    targetOf: (pr, repo) => readTarget(pr, repo, apiUrl),
    pullRefOfUrl: (url) => pullRefOfUrl(url, apiUrl),
    eventOf: (headers, readBody) => readDelivery(settings.GITHUB_WEBHOOK_SECRET, headers, readBody),
    async open(repo, callersToken, signal) {
      const token = callersToken ?? (await appToken?.(repo, signal)) ?? settings.GITHUB_TOKEN ?? null;
      return repositoryOf(new GitHub({ apiUrl, repo, token, signal }));
    },
    tooSlow: () => tooSlow("github"),
  };
}
