import * as z from "zod";
import { HOSTS, type HostName } from "../../../contract/vocabulary.ts";
import { Problem, type ProblemStatus } from "../../../shared/problem.ts";

const bodySchema = z.object({ message: z.unknown().optional(), errors: z.unknown().optional() });

const WORDS: Record<HostName, { pull: string; needs: string }> = {
  github: {
    pull: "pull request",
    needs: "Reading needs contents and pull requests; publishing needs to write pull requests and commit statuses.",
  },
  gitlab: {
    pull: "merge request",
    needs: "Reading needs the scope `read_api` and the Reporter role; publishing needs `api` and Developer.",
  },
};

/** The host's own answer, for callers that can do something about one. */
export class Refusal extends Problem {
  readonly hostStatus: number;
  /** The host's words. They may quote what was sent, so they are matched and never shown. */
  readonly words: string;

  constructor([code, detail, status]: [string, string, ProblemStatus], hostStatus: number, words: string) {
    super(code, detail, status);
    this.hostStatus = hostStatus;
    this.words = words;
  }
}

export interface Asker {
  host: HostName;
  repo: string;
  hasToken: boolean;
}

export function rateLimited(headers: Headers, { host, hasToken }: Asker): [string, string, ProblemStatus] {
  const { title, tokenHeader } = HOSTS[host];
  const resetMs = Number(headers.get("x-ratelimit-reset") ?? headers.get("ratelimit-reset")) * 1000;
  const seconds = Number(headers.get("retry-after"));
  const isDated = resetMs > 0 && resetMs < 1e14;
  const when =
    seconds > 0
      ? `in ${seconds} s`
      : isDated
        ? `after ${new Date(resetMs).toISOString().slice(11, 19)} UTC`
        : "in a minute";
  const whose = hasToken ? "for this token" : "for requests without a token";
  const cure = hasToken ? "" : `, or send a token in \`${tokenHeader}\``;
  return [`${host}_rate_limited`, `${title}'s rate limit ${whose} is spent. Try again ${when}${cure}.`, 429];
}

function problemOf({ status, headers }: Response, words: string, asker: Asker): [string, string, ProblemStatus] {
  const { host, repo, hasToken } = asker;
  const { title, tokenHeader } = HOSTS[host];
  const { pull, needs } = WORDS[host];
  const isLimited =
    headers.get("x-ratelimit-remaining") === "0" || headers.has("retry-after") || /rate limit/i.test(words);
  if (status === 429 || (status === 403 && isLimited)) return rateLimited(headers, asker);
  if (!hasToken && [401, 403, 404].includes(status)) {
    const cure = `Send a token in \`${tokenHeader}\`, or have the server's operator set ${host.toUpperCase()}_TOKEN`;
    return [
      `${host}_token_required`,
      `${title} does not allow this in ${repo} without a token, or there is no such ${pull}. ${cure}.`,
      403,
    ];
  }
  if (status === 401)
    return [`${host}_token_refused`, `${title} refused the token: it is wrong, expired or revoked.`, 403];
  if (status === 403)
    return [`${host}_forbidden`, `The ${title} token lacks a permission for this in ${repo}. ${needs}`, 403];
  if (status === 404)
    return [
      `${host}_not_found`,
      `${title} has no such ${pull} in ${repo}, or the token has no access to that repository.`,
      404,
    ];
  return [status >= 500 ? `${host}_unavailable` : `${host}_refused`, `${title} answered with status ${status}.`, 502];
}

export async function refusalOf(response: Response, asker: Asker): Promise<Refusal> {
  const body = bodySchema.safeParse(await response.json().catch(() => null)).data;
  const words = body ? JSON.stringify([body.message, body.errors]) : "";
  return new Refusal(problemOf(response, words, asker), response.status, words);
}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.hostStatus);
}

/** No commit has this id, so a write that names it changes nothing. */
export const NO_COMMIT = "0".repeat(40);

/** A host checks a write's permission before its content. So one that is refused with `status` was permitted. */
export async function permitted(write: Promise<unknown>, status: number, permission: string): Promise<void> {
  try {
    await write;
  } catch (error) {
    if (isRefusal(error, status)) return;
    // GitHub hides from a classic token what it may not write to.
    if (!isRefusal(error, 403, 404) || error.status === 429) throw error;
    throw new Problem("write_forbidden", `It lacks ${permission}.`, 403);
  }
}

/** `text` follows the host's name. */
export function outage(host: HostName, text: string): Problem {
  return new Problem(`${host}_unavailable`, `${HOSTS[host].title} ${text}`, 502);
}

export function tooSlow(host: HostName): Problem {
  return outage(host, "did not answer in the time that `deadline_ms` leaves for it.");
}
