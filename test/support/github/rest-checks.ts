/** Check runs and commit statuses, by operation id. */
import { pageOf, Refused } from "./http.ts";
import { checkJson, statusJson } from "./rest-shapes.ts";

const MAX_DESCRIPTION = 140;

function commitOf(repo, ref: string): string {
  const sha = repo.git.resolve(ref);
  if (!sha) throw new Refused(422, `No commit found for SHA: ${ref}`);
  return sha;
}

/** With no statuses at all, GitHub says "pending". */
export function combinedState(states: string[]): string {
  if (states.some((state) => state === "error" || state === "failure")) return "failure";
  return states.length === 0 || states.includes("pending") ? "pending" : "success";
}

function refuseStatus(field: string, message: string): never {
  throw new Refused(422, "Validation Failed", [{ resource: "Status", code: "custom", field, message }]);
}

export const checkOperations = {
  "checks/list-for-ref"({ repo, params: { ref, check_name, status, filter }, url }) {
    const all = repo.checksOf(commitOf(repo, ref));
    const runs = (filter === "all" ? all : [...new Map(all.map((run) => [run.name, run])).values()]).filter(
      (run) => run.name === (check_name ?? run.name) && run.status === (status ?? run.status),
    );
    const { body, headers } = pageOf(url, runs);
    return { headers, body: { total_count: runs.length, check_runs: body.map(checkJson) } };
  },

  "repos/get-combined-status-for-ref"({ repo, params, url }) {
    const sha = commitOf(repo, params.ref);
    const statuses = repo.latestStatusesOf(sha);
    const state = combinedState(statuses.map((status) => status.state));
    const { body, headers } = pageOf(url, statuses);
    return { headers, body: { sha, state, total_count: statuses.length, statuses: body.map(statusJson) } };
  },

  "repos/list-commit-statuses-for-ref"({ repo, params, url }) {
    const { body, headers } = pageOf(url, repo.statusesOf(commitOf(repo, params.ref)).toReversed());
    return { headers, body: body.map(statusJson) };
  },

  "repos/create-commit-status"({ repo, params, viewer, body }) {
    if (commitOf(repo, params.sha) !== params.sha) refuseStatus("sha", "sha must be a 40 character SHA1");
    const characters = [...(body.description ?? "")];
    if (characters.length > MAX_DESCRIPTION)
      refuseStatus("description", `description is too long (maximum is ${MAX_DESCRIPTION} characters)`);
    if (characters.some((character) => character.length > 1))
      refuseStatus("description", "description doesn't accept 4-byte Unicode");
    if (body.target_url && !/^https?:\/\//.test(body.target_url))
      refuseStatus("target_url", "target_url must use http(s) scheme");
    return { status: 201, body: statusJson(repo.addStatus(params.sha, { ...body, creator: viewer.login })) };
  },
};
