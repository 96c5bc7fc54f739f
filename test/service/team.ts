import { afterEach, beforeEach, expect } from "vitest";
import { connect } from "../../src/adapters/connect.ts";
import { createApp } from "../../src/apps/http/app.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { readSettings } from "../../src/service/settings.ts";
import { SHOP } from "../support/shop.ts";

/** For each test: a host with one repository, and a service that hears its webhooks. Keys: `k1`, and `k2` of another team. */
export function withHost(start) {
  const rig = {
    serve(more = {}) {
      const { settings, repo } = rig.host;
      const own = { API_KEYS: "release=k1,other/ci=k2", PUBLISH_REPOS: repo, SINGLE_PROCESS: "true" };
      rig.backend = connect(readSettings({ ...settings, ...own, ...more }), diskAssets);
      rig.app = createApp(diskAssets, { connect: () => rig.backend });
    },
    /** Resolves once all that it starts has ended. */
    async deliver(delivery) {
      const answer = await (await rig.app.request(rig.host.webhook, { method: "POST", ...delivery })).json();
      while (rig.backend.runner.isBusy) await rig.backend.runner.settled();
      return answer;
    },
    async call(path, { key = "k1", body, method = body ? "POST" : "GET", headers } = {}) {
      const init = {
        method,
        body: body && JSON.stringify(body),
        headers: {
          authorization: `Bearer ${key}`,
          accept: "application/json",
          "content-type": "application/json",
          ...headers,
        },
      };
      const response = await rig.app.request(path, init);
      return { http: response.status, ...(response.status !== 204 && (await response.json())) };
    },
    /** Opens a pull request, and gives it with its published review. */
    async open(edits) {
      const pull = rig.host.open(edits);
      const { id } = await rig.deliver(rig.host.opened(pull));
      return { pull, report: await rig.call(`/v1/reviews/${id}`) };
    },
    say: (...words) => rig.deliver(rig.host.say(...words)),
  };
  beforeEach(async () => {
    rig.host = await start(SHOP);
    rig.serve();
  });
  afterEach(async () => {
    await rig.host.stop();
    expect(rig.host.violations).toEqual([]);
  });
  return rig;
}
