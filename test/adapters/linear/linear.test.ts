import { afterEach, beforeEach, expect, test } from "vitest";
import { Linear } from "../../../src/adapters/linear/linear.ts";
import { startLinear } from "../../support/linear.ts";

let tracker;
beforeEach(async () => {
  tracker = await startLinear();
});
afterEach(async () => {
  await tracker.stop();
  expect(tracker.violations).toEqual([]);
});

const client = (settings) =>
  new Linear({ apiKey: tracker.apiKey, apiUrl: tracker.url, signal: new AbortController().signal, ...settings });
const pull = (number) => `https://github.com/acme/shop/pull/${number}`;

test("puts open pull requests first, and the newest first among equals", async () => {
  const urls = [pull(1), pull(2), pull(3), pull(4), "https://example.com/design"];
  const { attachments } = tracker.addIssue({ id: "ENG-1", title: "Count", pullRequestUrls: urls });
  for (const [at, status] of ["open", "draft", "merged", "closed", undefined].entries())
    Object.assign(attachments[at], { metadata: { status }, createdAt: `2026-01-0${at + 1}T00:00:00.000Z` });
  expect(await client().attachedUrls("ENG-1")).toEqual([pull(2), pull(1), ...urls.slice(2)]);
});

test("finds a ticket by attachment, or else by branch, in one request each", async () => {
  const branch = 'fix/"}) {';
  tracker.addIssue({ id: "ENG-1", title: "Attached", description: "- [ ] Counts", pullRequestUrls: [pull(1)] });
  tracker.addIssue({ id: "ENG-2", title: "Named", branchName: branch });
  expect(await client().ticketFor({ url: pull(1), branch })).toEqual({
    id: "ENG-1",
    title: "Attached",
    url: "https://linear.app/acme/issue/ENG-1",
    description: "- [ ] Counts",
    acceptanceCriteria: ["Counts"],
  });
  expect(await client().ticketFor({ url: pull(2), branch })).toMatchObject({ id: "ENG-2", description: "" });
  expect(await client().ticketFor({ url: pull(2), branch: "other" })).toBeNull();
  expect(tracker.requests).toHaveLength(3);
});

test("names a missing ticket and a refused key", async () => {
  await expect(client().attachedUrls("ENG-9")).rejects.toMatchObject({ code: "ticket_not_found", status: 404 });
  await expect(client({ apiKey: "wrong" }).attachedUrls("ENG-9")).rejects.toMatchObject({
    code: "linear_token_refused",
    status: 403,
  });
});

test.each([
  [{ status: 500 }, "status 500"],
  [{ body: "<html>" }, "understood"],
  ["cut", "understood"],
  [{ status: 307, headers: { location: "/graphql" } }, "status 307"],
  [{ status: 400, body: { errors: [{ message: "Slow", extensions: { code: "RATELIMITED" } }] } }, "too many"],
])("is unavailable after %j", async (answer, cause) => {
  tracker.intercept = () => answer;
  await expect(client().attachedUrls("ENG-1")).rejects.toMatchObject({
    code: "linear_unavailable",
    status: 502,
    message: expect.stringContaining(cause),
  });
  expect(tracker.requests).toHaveLength(1);
});

test("lets an abort through", async () => {
  const abort = new AbortController();
  tracker.intercept = () => {
    abort.abort();
    return "hang";
  };
  await expect(client({ signal: abort.signal }).attachedUrls("ENG-1")).rejects.toMatchObject({ name: "AbortError" });
});
