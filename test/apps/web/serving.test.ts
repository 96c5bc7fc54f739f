import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { HARMLESS } from "../../support/diffs.ts";
import { serviceWith } from "../../support/service.ts";

test("before the page is built, its address says how to build it, and reviews still work", async () => {
  const { request, post } = serviceWith(
    {},
    { ...diskAssets, page: (name) => readFileSync(`dist/unbuilt/${name}`, "utf8") },
  );
  expect(await (await request("/")).json()).toMatchObject({
    status: 503,
    detail: expect.stringContaining("build-web.mjs"),
  });
  expect((await post(HARMLESS)).status).toBe(200);
});
