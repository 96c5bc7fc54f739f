import * as z from "zod";
import type { CommitStatus } from "../../../contract/answers.ts";
import type { Platform, Repository } from "../../../service/ports.ts";
import type { Settings } from "../../../service/settings.ts";
import { Problem } from "../../../shared/problem.ts";
import { code } from "../../../shared/wording.ts";
import { PAGE_SIZE } from "../common/api.ts";
import { isRefusal, NO_COMMIT, outage, permitted, tooSlow } from "../common/refusal.ts";
import { createApp } from "./app-token.ts";
import { GitHub } from "./client.ts";
import { pullSchema } from "./read/pull.ts";
import { pullRefOfUrl, readTarget } from "./target.ts";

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

/** What reads and posts is loaded at its first use, so a review of a diff starts without it. */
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
    newestPull: async () =>
      (await github.get("pulls?state=open&per_page=1", z.array(z.object({ number: z.int() }))))[0]?.number ?? null,
    async tryWriting(number) {
      const status = github.post(`statuses/${NO_COMMIT}`, { state: "pending" }, z.unknown());
      await permitted(status, 422, "write access to commit statuses");
      if (number === null) return "set a commit status";
      const review = github.post(`pulls/${number}/reviews`, { commit_id: NO_COMMIT, event: "COMMENT" }, z.unknown());
      await permitted(review, 422, "write access to pull requests");
      return "post a review and set a commit status";
    },
    headOf: async (number) => (await github.get(`pulls/${number}`, pullSchema)).head.sha,
    read: async (number, options) => (await import("./read/index.ts")).readPullRequest(github, number, options),
    earlierPosts: async (number) => (await import("./post.ts")).readEarlier(github, number),
    post: async (number, payload) => (await import("./post.ts")).sendReview(github, number, payload),
    resolveThread: async (_number, id) => (await import("./post.ts")).resolveThread(github, id),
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
  const app = appId && privateKey ? createApp({ apiUrl, appId, privateKey, isForOwnerOnly }) : null;
  return {
    name: "github",
    takesWebhooks: settings.GITHUB_WEBHOOK_SECRET !== undefined,
    claims: () => true,
    credentials: app ? "app" : settings.GITHUB_TOKEN ? "token" : "none",
    targetOf: (pr, repo) => readTarget(pr, repo, apiUrl),
    pullRefOfUrl: (url) => pullRefOfUrl(url, apiUrl),
    eventOf: async (headers, readBody) =>
      (await import("./webhook.ts")).readDelivery(settings.GITHUB_WEBHOOK_SECRET, headers, readBody),
    async open(repo, callersToken, signal) {
      const token = callersToken ?? (await app?.tokenFor(repo, signal)) ?? settings.GITHUB_TOKEN ?? null;
      return repositoryOf(new GitHub({ apiUrl, repo, token, signal }));
    },
    async signIn(signal) {
      if (app) return app.signIn(signal);
      // Every kind of token may ask for this. An Enterprise Server without rate limits knows the token, but not the route.
      const github = new GitHub({ apiUrl, repo: "", token: settings.GITHUB_TOKEN ?? null, signal });
      await github.get("/rate_limit", z.object({ resources: z.object({}) })).catch((error: unknown) => {
        if (!isRefusal(error, 404)) throw error;
        if (!/rate limit/i.test(error.words)) throw outage("github", "has no API at that address.");
      });
    },
    tooSlow: () => tooSlow("github"),
  };
}
