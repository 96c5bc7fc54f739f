/** Tries each code host's credentials, and on one repository all that a review reads and writes. */
import type { Check } from "../../contract/diagnosis.ts";
import { HOSTS } from "../../contract/vocabulary.ts";
import type { Problem } from "../../shared/problem.ts";
import { checkMayWrite, openRepository, type Principal, teamOf } from "../access.ts";
import type { Backend } from "../backend.ts";
import { submissionOf } from "../fetch-submission.ts";
import { UNKNOWN_FOOTPRINT } from "../footprint.ts";
import { hostOf, nameOf, type Platform, type PullRef, type RepoRef, targetOf } from "../ports.ts";
import { admit } from "../review.ts";
import { check, failed, type Outcome, ok, skipped } from "./check.ts";

const READING_MS = 60_000;

export interface Visit {
  backend: Backend;
  principal: Principal;
  signal: AbortSignal;
}

/** `name` is as the option `repo` takes it. */
export function repoNamed(backend: Backend, name: string): RepoRef {
  const { host, repo } = targetOf(backend, "1", name) as PullRef;
  return { host, repo };
}

/** Without a name from the caller, the first that the settings give to the team. */
function listedRepo({ backend, principal }: Visit, platform: Platform): RepoRef | undefined {
  const { PUBLISH_REPOS, ALLOWED_REPOS } = backend.settings;
  const isOnlyHost = backend.platforms.every((one) => one === platform || one.credentials === "none");
  return [...PUBLISH_REPOS, ...ALLOWED_REPOS]
    .map((entry) => entry.replace(/^.*=/, ""))
    .filter((entry) => !entry.endsWith("*"))
    .map((entry) => repoNamed(backend, isOnlyHost && !entry.includes(":") ? `${platform.name}:${entry}` : entry))
    .find((ref) => hostOf(ref) === platform.name && teamOf(backend, ref) === principal.team);
}

function adviceOn({ name, credentials }: Platform, { code }: Problem): string | null {
  const token = credentials === "app" ? "the App" : `${name.toUpperCase()}_TOKEN`;
  if (code.endsWith("_token_refused")) return `Make a new token, and set ${token} to it.`;
  if (code.endsWith("_forbidden")) return `Give that permission to ${token}.`;
  if (code.endsWith("_not_found")) return `Check the repository's name, and give ${token} access to it.`;
  if (code.endsWith("_not_installed")) return "Install it there, from the App's settings.";
  if (/_(unavailable|refused)$/.test(code)) return `Check ${name === "github" ? "GITHUB_API_URL" : "GITLAB_URL"}.`;
  return null;
}

async function reading({ backend, principal, signal }: Visit, ref: PullRef): Promise<Outcome> {
  const { request, lease } = await admit(backend, principal, {
    bytes: UNKNOWN_FOOTPRINT,
    isForLater: false,
    deadlineMs: READING_MS,
    signal,
    read: async () => ({ fields: [["pr", nameOf(ref)]], archive: null }),
  });
  const read = submissionOf(request, backend, Date.now() + READING_MS, signal, () => undefined);
  const { pullRequest, snapshot, gaps = [] } = await read.finally(() => lease.release());
  await (await openRepository(backend, principal, ref, signal)).earlierPosts(ref.number);
  const unread = [
    ...Object.entries({ ...pullRequest?.context, staleness: pullRequest?.staleness }).flatMap(([name, part]) =>
      // Linear has a check of its own.
      part?.status === "unavailable" && name !== "ticket" ? [`Its ${name}: ${part.reason}`] : [],
    ),
    ...(snapshot ? [] : gaps.map(({ text }) => text)),
  ];
  if (unread.length === 0) return ok(`Read ${nameOf(ref)}, with its files, checks and discussion.`);
  return failed(`Parts of ${nameOf(ref)} could not be read. ${unread.join(" ")}`, "Reviews will run without them.");
}

async function posting({ backend, principal, signal }: Visit, ref: RepoRef, number: number | null): Promise<Outcome> {
  try {
    checkMayWrite(backend, principal, ref);
  } catch {
    return skipped(`${ref.repo} is not in PUBLISH_REPOS.`, "List it there to post reviews on it.");
  }
  const allowed = await (await openRepository(backend, principal, ref, signal)).tryWriting(number);
  return ok(`It may ${allowed} in ${ref.repo}. Nothing was posted.`);
}

export async function platformChecks(visit: Visit, platform: Platform, named: RepoRef | null): Promise<Check[]> {
  const { backend, principal, signal } = visit;
  const { title } = HOSTS[platform.name];
  const variable = platform.name.toUpperCase();
  const run = (part: string, trial: () => Promise<Outcome>): Promise<Check> =>
    check(title + part, trial, (problem) => adviceOn(platform, problem));
  if (platform.credentials === "none") {
    const outcome = platform.takesWebhooks
      ? failed(`${variable}_WEBHOOK_SECRET is set, but there is no token to answer with.`, `Set ${variable}_TOKEN.`)
      : skipped("It has no token.", `Set ${variable}_TOKEN to review private repositories and to post.`);
    return [{ name: title, ...outcome }];
  }
  const signedIn = await run("", async () => {
    await platform.signIn(signal);
    return ok(`It accepts the ${platform.credentials === "app" ? "App's key" : "token"}.`);
  });
  if (signedIn.state !== "ok") return [signedIn];
  const ref = named && hostOf(named) === platform.name ? named : listedRepo(visit, platform);
  if (!ref) {
    const outcome = skipped("No repository is named.", "Name one in `repo`.");
    return [signedIn, { name: `${title}: permissions`, ...outcome }];
  }
  let number: number | null = null;
  const read = await run(": reading", async () => {
    number = await (await openRepository(backend, principal, ref, signal)).newestPull();
    if (number !== null) return reading(visit, { ...ref, number });
    return skipped(`${ref.repo} has nothing open to read.`, "Open a draft pull request there, and try again.");
  });
  if (number === null && read.state === "failed") return [signedIn, read];
  return [signedIn, read, await run(": posting", () => posting(visit, ref, number))];
}
