import { expect, test, vi } from "vitest";
import { createMemoryStore } from "../../src/adapters/stores/memory.ts";
import { createApp } from "../../src/apps/http/app.ts";
import { diskAssets } from "../../src/entry/disk-assets.ts";
import { withLock } from "../../src/service/lock.ts";
import { INJECTION } from "../support/diffs.ts";
import { INJECTED, orders } from "../support/shop.ts";
import { withGitHub } from "./support.ts";

const rig = withGitHub();

test("a lock that has expired and been taken again is left to its new holder", async () => {
  const { records } = createMemoryStore().open("team");
  await withLock(
    () => records,
    "lock",
    async () => {
      await records.delete("lock");
      await records.create("lock", "another", 60);
    },
  );
  expect(await records.read("lock")).toBe("another");
});

test("a Worker is told to wait for a review", async () => {
  const context = { waitUntil: vi.fn() };
  const init = { method: "POST", body: INJECTION };
  await createApp(diskAssets).request("/v1/reviews", init, { ALLOW_ANONYMOUS: "true" }, context);
  expect((await context.waitUntil.mock.calls[0][0]).report.overall.decision).toBe("BLOCK");
});

test("a short request that names a pull request takes the room of a large one", async () => {
  const service = rig.serviceWith({ REVIEW_MEMORY_MB: "20" });
  const body = JSON.stringify({ pr: rig.repo.openPull({ edits: orders(INJECTED) }).ref });
  let [open, most] = [0, 0];
  rig.github.intercept = async ({ host }) => {
    if (host !== "codeload") return;
    most = Math.max(most, ++open);
    await new Promise((resolve) => setTimeout(resolve, 300));
    open--;
  };
  const init = { method: "POST", body, headers: { "content-length": String(body.length) } };
  const answers = await Promise.all([1, 2].map(() => service.request("/v1/reviews", init)));
  expect([answers.map(({ status }) => status), most]).toEqual([[200, 200], 1]);
});
