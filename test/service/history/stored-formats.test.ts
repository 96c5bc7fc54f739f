import { expect, test } from "vitest";
import { connect } from "../../../src/adapters/connect.ts";
import { createApp } from "../../../src/apps/http/app.ts";
import { FORMAT_NAMES } from "../../../src/contract/vocabulary.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { readSettings } from "../../../src/service/settings.ts";
import { callerOf } from "../support.ts";
// Written by the first release. Never regenerate it: a new format gets a new file.
import record from "./stored-review-1.json";

test("a review that the first release stored opens whole, in every format, and its gate can be opened", async () => {
  const backend = connect(readSettings({ ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true" }), diskAssets);
  const app = createApp(diskAssets, { connect: () => backend });
  const call = callerOf(async (path, init) => app.request(path, init));
  const { id } = record.report;
  await backend.store.open("default").records.create(`review:${id}`, JSON.stringify(record), 60);

  const opened = await call(`${id}?format=json`);
  expect(opened).toMatchObject({ http: 200, ...record.report, gap_details: expect.any(Array) });
  expect(opened.findings[0]).toMatchObject({ id: "S1", lead: true });
  for (const format of FORMAT_NAMES)
    expect((await app.request(`/v1/reviews/${id}?format=${format}`)).status, format).toBe(200);
  expect((await call(`${id}/findings/S1/clear`, { rationale: "Staff only." })).gate).toBe("shut");
  expect((await call(`${id}/findings/incomplete/clear`, { rationale: "Only notes." })).gate).toBe("open");
});
