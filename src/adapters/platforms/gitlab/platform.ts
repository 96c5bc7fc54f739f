import type { Platform } from "../../../service/ports.ts";
import type { Settings } from "../../../service/settings.ts";
import { meansGitLab } from "../../../shared/repo-name.ts";
import { tooSlow } from "../common/refusal.ts";
import { pullRefOfUrl, readTarget } from "./target.ts";

/** All but the reading of names is loaded at its first use, so a server that has no GitLab starts without it. */
export function createGitLab(settings: Settings): Platform {
  const { GITLAB_URL: address, GITLAB_TOKEN: ownToken } = settings;
  const open: Platform["open"] = async (repo, callersToken, signal) => {
    const connection = { apiUrl: `${address}/api/v4`, repo, token: callersToken ?? ownToken ?? null, signal };
    return (await import("./repository.ts")).repositoryOf(connection);
  };
  return {
    name: "gitlab",
    takesWebhooks: settings.GITLAB_WEBHOOK_SECRET !== undefined,
    credentials: ownToken ? "token" : "none",
    claims: meansGitLab,
    targetOf: (pr, repo) => readTarget(pr, repo, address),
    pullRefOfUrl: (url) => pullRefOfUrl(url, address),
    eventOf: async (headers, readBody) =>
      (await import("./webhook.ts")).readDelivery(settings, open, headers, readBody),
    open,
    signIn: async (signal) =>
      (await import("./repository.ts")).signIn({
        apiUrl: `${address}/api/v4`,
        repo: "",
        token: ownToken ?? null,
        signal,
      }),
    tooSlow: () => tooSlow("gitlab"),
  };
}
