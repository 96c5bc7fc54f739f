import * as z from "zod";
import { Problem, type ProblemStatus } from "../../../shared/problem.ts";

const bodySchema = z.object({ message: z.string().default(""), errors: z.array(z.unknown()).default([]) });

/** GitHub's own answer, for callers that can do something about one. */
export class Refusal extends Problem {
  readonly githubStatus: number;
  /** GitHub's words. They may quote what was sent, so they are matched and never shown. */
  readonly words: string;

  constructor([code, detail, status]: [string, string, ProblemStatus], githubStatus: number, words: string) {
    super(code, detail, status);
    this.githubStatus = githubStatus;
    this.words = words;
  }
}

export interface Asker {
  repo: string;
  hasToken: boolean;
}

export function rateLimited(headers: Headers, { hasToken }: Asker): [string, string, ProblemStatus] {
  const resetMs = Number(headers.get("x-ratelimit-reset")) * 1000;
  const seconds = Number(headers.get("retry-after"));
  const isDated = resetMs > 0 && resetMs < 1e14;
  const when =
    seconds > 0
      ? `in ${seconds} s`
      : isDated
        ? `after ${new Date(resetMs).toISOString().slice(11, 19)} UTC`
        : "in a minute";
  const whose = hasToken ? "for this token" : "for requests without a token";
  const cure = hasToken ? "" : ", or send a token in `X-GitHub-Token`";
  return ["github_rate_limited", `GitHub's rate limit ${whose} is spent. Try again ${when}${cure}.`, 429];
}

function problemOf({ status, headers }: Response, words: string, asker: Asker): [string, string, ProblemStatus] {
  const { repo, hasToken } = asker;
  const isLimited =
    headers.get("x-ratelimit-remaining") === "0" || headers.has("retry-after") || /rate limit/i.test(words);
  if (status === 429 || (status === 403 && isLimited)) return rateLimited(headers, asker);
  if (!hasToken && [401, 403, 404].includes(status)) {
    const cure = "Send a token in `X-GitHub-Token`, or have the server's operator set GITHUB_TOKEN";
    return [
      "github_token_required",
      `GitHub does not allow this in ${repo} without a token, or there is no such pull request. ${cure}.`,
      403,
    ];
  }
  if (status === 401)
    return ["github_token_refused", "GitHub refused the token: it is wrong, expired or revoked.", 403];
  if (status === 403)
    return [
      "github_forbidden",
      `The GitHub token lacks a permission for this in ${repo}. Reading needs contents and pull requests; publishing needs to write pull requests and commit statuses.`,
      403,
    ];
  if (status === 404)
    return [
      "github_not_found",
      `GitHub has no such pull request in ${repo}, or the token has no access to that repository.`,
      404,
    ];
  return [status >= 500 ? "github_unavailable" : "github_refused", `GitHub answered with status ${status}.`, 502];
}

export async function refusalOf(response: Response, asker: Asker): Promise<Refusal> {
  const body = bodySchema.safeParse(await response.json().catch(() => null)).data;
  const words = body ? `${body.message} ${JSON.stringify(body.errors)}` : "";
  return new Refusal(problemOf(response, words, asker), response.status, words);
}
