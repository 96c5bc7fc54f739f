import { connect } from "../../src/adapters/connect.ts";
import { createApp } from "../../src/apps/http/app.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { WORKER_LIMITS } from "../../src/service/runtime-limits.ts";
import { readSettings } from "../../src/service/settings.ts";

/** The real app, and a look at whether any review still holds room in it. */
export function watchedService(settings = {}, limits = {}) {
  const backend = connect(
    readSettings({ ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true", ...settings }),
    diskAssets,
    undefined,
    { ...WORKER_LIMITS, ...limits },
  );
  const app = createApp(diskAssets, { connect: () => backend });
  return {
    backend,
    request: async (path, init) => app.request(path, init),
    review: async (body, query = "") =>
      (await app.request(`/v1/reviews?format=json&${query}`, { method: "POST", body })).json(),
    // What is larger than the room is admitted only when the room is empty.
    isRoomFree: (patienceMs = 0) =>
      backend.admission.enter(Number.MAX_SAFE_INTEGER, patienceMs, new AbortController().signal).then(
        (lease) => lease.release() ?? true,
        () => false,
      ),
  };
}
