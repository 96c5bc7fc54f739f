import { afterEach, beforeEach, expect } from "vitest";
import { startGitHub } from "../support/github.ts";
import { serviceWith } from "../support/service.ts";
import { SHOP } from "../support/shop.ts";

/** Posts JSON to a route of a review, and gives the status with the answer. */
export function callerOf(request) {
  return async (path, body, headers = {}) => {
    const init = body ? { method: "POST", body: JSON.stringify(body), headers } : { headers };
    const response = await request(`/v1/reviews/${path}`, init);
    return { http: response.status, ...(await response.json()) };
  };
}

/** For each test: a GitHub that has acme/shop, and a service that has a token for it. */
export function withGitHub(settings = {}) {
  const rig = {
    serviceWith(more) {
      const service = serviceWith({
        GITHUB_API_URL: rig.github.url,
        GITHUB_TOKEN: rig.github.token,
        LOCAL_USER: "true",
        ...settings,
        ...more,
      });
      return { ...service, call: callerOf(service.request) };
    },
    review: (pull, query) => rig.service.review({ pr: pull.ref }, query),
    call: (...args) => rig.service.call(...args),
    publish: async (pull, fields) => rig.call(`${(await rig.review(pull)).id}/publish`, { confirm: true, ...fields }),
    writes: () =>
      rig.github.requests.filter(
        ({ method, path, body }) => method !== "GET" && (path !== "/graphql" || /^mutation/.test(body.query)),
      ),
    stateOf: (pull) => rig.repo.statusesOf(pull.headSha).at(-1)?.state,
  };
  beforeEach(async () => {
    rig.github = await startGitHub();
    rig.repo = rig.github.addRepository("acme/shop", SHOP, { private: true, installed: true });
    rig.service = rig.serviceWith({});
  });
  afterEach(async () => {
    await rig.github.stop();
    expect(rig.github.violations).toEqual([]);
  });
  return rig;
}
