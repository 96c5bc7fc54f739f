import { expect, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { rulesSchema } from "../../../src/contract/answers.ts";
import { withGitHub } from "../../service/support.ts";
import { INJECTION } from "../../support/diffs.ts";
import { tarGz } from "../../support/repository.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";

const rig = withGitHub({ API_KEYS: "k1" });
const clientOf = (fetch = (request) => rig.service.request(request), apiKey = "k1") =>
  new Client({ url: "http://localhost/", apiKey, fetch });
async function all(stream) {
  const events = [];
  for await (const event of stream) events.push(event);
  return events;
}

// The client checks each answer against its schema, so these also hold the routes to the OpenAPI document.
test("it takes a pull request from its start to an open gate", async () => {
  const client = clientOf();
  const { id } = await client.start({
    pr: rig.repo.openPull({ edits: orders(INJECTED) }).ref,
    depth: "quick",
  });
  const events = await all(client.events(id, { patches: true }));
  expect(events.at(-1).data.patches).toMatchObject([{ path: "src/orders.ts" }]);
  expect(await all(client.events(id, { after: events.length - 2, patches: true }))).toEqual(events.slice(-2));
  expect((await client.gate(id)).gate).toBe("shut");
  expect((await client.publish(id, { confirm: true })).posted).toBe(true);
  expect((await client.clear(id, "S1", { rationale: "Staff only." })).commit_status.state).toBe("success");
  expect((await client.audit(id)).entries).toHaveLength(2);
  expect(await (await client.export(id, "markdown")).text()).toContain("## Decided");
  await client.delete(id);
  await expect(client.get(id)).rejects.toMatchObject({ code: "review_not_found", status: 404 });
  expect((await client.health()).access).toBe("keys");
  expect(rulesSchema.safeParse(await (await rig.service.request("/v1/rules")).json()).success).toBe(true);
});

test("it uploads, streams, and resolves when the gate is shut", async () => {
  const input = {
    diff: INJECTION,
    archive: new Blob([await tarGz({ "src/db.ts": SHOP["src/db.ts"] })]),
    fail_on: ["gate"],
    title: "Two\nlines",
  };
  const events = await all(clientOf().stream(input));
  expect(events.map(({ event }) => event)).toEqual(expect.arrayContaining(["phase", "specialist", "finding"]));
  expect(events.at(-1).data.failed).toEqual(["gate"]);
  expect((await clientOf().review(input)).findings).toEqual(events.at(-1).data.report.findings);
});

const STREAM = { headers: { "content-type": "text/event-stream" } };

test.each([
  ["a wrong key", undefined, "wrong_api_key"],
  ["no connection", () => Promise.reject(new TypeError("fetch failed")), "unreachable"],
  ["a login page", () => new Response("<html>"), "unexpected_answer"],
  ["a redirect", () => new Response(null, { status: 302 }), "unexpected_answer"],
  ["a stream that just ends", () => new Response(": keep-alive\n\n", STREAM), "stream_cut"],
  ["a stream of nonsense", () => new Response("event: report\ndata: <\n\n", STREAM), "unexpected_answer"],
])("%s is an error with a code", async (_name, fetch, code) => {
  await expect(all(clientOf(fetch, "wrong").stream({ diff: INJECTION }))).rejects.toMatchObject({
    name: "ServiceError",
    code,
  });
});
