import { mayRead, mayWrite, notAccessible } from "./accounts.ts";
import { type Answer, found, Refused, Violation } from "./http.ts";
import { validated } from "./openapi.ts";
import { appOperations } from "./rest-apps.ts";
import { checkOperations } from "./rest-checks.ts";
import { codeOperations } from "./rest-code.ts";
import { pullOperations } from "./rest-pulls.ts";

const API_VERSIONS = ["2022-11-28", "2026-03-10"];
const repositoryOperations = { ...pullOperations, ...codeOperations, ...checkOperations };

/** Validates a request, checks its access, and hands it to its operation. */
export function answerRest(world, { method, headers, authorization, body }, url: URL): Answer {
  const version = headers["x-github-api-version"];
  if (version && !API_VERSIONS.includes(version)) throw new Violation(`Unsupported API version ${version}`);
  const { id, params } = validated(method, url.pathname.replace(/^\/api\/v3(?=\/)/, ""), url.searchParams, body);
  const call = { ...world, params, body, url, accept: headers.accept ?? "" };
  if (appOperations[id]) {
    world.accounts.requireApp(authorization);
    return appOperations[id](call);
  }
  if (id === "rate-limit/get") {
    world.accounts.viewerOf(authorization);
    return { body: { resources: {} } };
  }
  if (!repositoryOperations[id]) throw new Violation(`The stand-in does not support ${id}`, 501);

  const viewer = world.accounts.viewerOf(authorization);
  const writes = method !== "GET";
  if (writes && viewer.login === null) throw new Refused(401, "Requires authentication");
  const named = world.repositories.get(`${params.owner}/${params.repo}`.toLowerCase());
  const repo = found(named && mayRead(viewer, named) ? named : null);
  if (writes && !mayWrite(viewer, repo)) throw new Refused(403, notAccessible(viewer));
  const number = id === "issues/get" ? undefined : (params.pull_number ?? params.issue_number);
  const pull = number === undefined ? null : found(repo.pulls.find((each) => each.number === number));
  return repositoryOperations[id]({ ...call, viewer, repo, pull });
}
