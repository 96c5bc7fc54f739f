import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { INJECTION } from "../support/diffs.ts";
import { startServer } from "../support/server.ts";
import { eventsOf, post } from "../support/service.ts";
import { render } from "./support.ts";

const TYPES = {
  sarif: "application/sarif+json",
  rdjson: "application/json",
  codequality: "application/json",
  github: "text/plain",
  html: "text/html",
  pdf: "application/pdf",
};
const typeOf = (response) => response.headers.get("content-type").split(";")[0];
const hexOf = async (response) => Buffer.from(await response.arrayBuffer()).toString("hex");

test.each([
  [TYPES.sarif, TYPES.sarif],
  [TYPES.pdf, TYPES.pdf],
  [TYPES.html, "text/markdown"],
])("Accept: %s is answered with %s", async (accept, type) => {
  expect(typeOf(await post(INJECTION, "", { accept }))).toBe(type);
});

describe.each(["workerd", "deno"])("on %s", (runtime) => {
  let server;
  beforeAll(async () => {
    server = await startServer(runtime);
  });
  afterAll(() => server?.stop());

  test.each(Object.entries(TYPES))("%s is the same by POST, by GET and in Node", async (format, type) => {
    const body = INJECTION.replaceAll("orders.ts", "заказ-文.ts");
    const posted = await fetch(`${server.url}/v1/reviews?format=${format}`, { method: "POST", body });
    const address = server.url + posted.headers.get("location");
    const stored = await fetch(`${address}?format=${format}`);
    const review = (await eventsOf(await fetch(`${address}/events?format=json&patches=true`))).at(-1).data;
    const inNode = await hexOf(new Response(await render(format, review)));
    expect([posted.status, typeOf(posted), stored.status, typeOf(stored)]).toEqual([200, type, 200, type]);
    expect(review.report.findings[0].file).toBe("src/заказ-文.ts");
    expect(await hexOf(posted)).toBe(inNode);
    expect(await hexOf(stored)).toBe(inNode);
  });
});
