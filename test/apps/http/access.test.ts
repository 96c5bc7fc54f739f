import { expect, test } from "vitest";
import { z } from "zod";
import { HARMLESS, INJECTION } from "../../support/diffs.ts";
import { request, review, serviceWith } from "../../support/service.ts";

const bearer = (key) => ({ authorization: `Bearer ${key}` });

test("with no keys the service is closed unless it is opened", async () => {
  const closed = serviceWith({ ALLOW_ANONYMOUS: undefined });
  expect(await (await closed.post(HARMLESS)).json()).toMatchObject({ status: 401, code: "no_api_keys" });
  expect(await (await closed.request("/health")).json()).toMatchObject({ status: "degraded", access: "closed" });
});

test.each([
  ["plain", 200],
  ["named", 200],
  ["of=team", 200],
  ["cGFkZGVk==", 200],
  ["ci=named", 401],
  ["", 401],
])("the key %j gets %i, although anonymous use is on", async (key, status) => {
  const keyed = serviceWith({ API_KEYS: "plain, ci=named,web/bot=of=team,cGFkZGVk==" });
  expect((await keyed.post(HARMLESS, "", bearer(key))).status).toBe(status);
});

test("a team sees only its own reviews", async () => {
  const keyed = serviceWith({ API_KEYS: "web/a=one,web/b=two,api/a=three" });
  const { id } = await keyed.review(HARMLESS, "", bearer("one"));
  const statusFor = async (key) => (await keyed.request(`/v1/reviews/${id}`, { headers: bearer(key) })).status;
  expect([await statusFor("two"), await statusFor("three"), await statusFor("none")]).toEqual([200, 404, 401]);
});

test("only the service's own and listed origins are served", async () => {
  const service = serviceWith({ CORS_ORIGINS: "https://app.example.com", API_KEYS: "key" });
  const from = (origin) => service.post(HARMLESS, "", { origin, ...bearer("key") });
  expect((await from("http://localhost")).status).toBe(200);
  expect((await from("https://app.example.com")).headers.get("access-control-allow-origin")).toBe(
    "https://app.example.com",
  );
  expect(await (await from("https://other.example.com")).json()).toMatchObject({
    status: 403,
    code: "origin_not_allowed",
  });
  const preflight = await service.request("/v1/reviews", {
    method: "OPTIONS",
    headers: { origin: "https://app.example.com" },
  });
  expect(preflight.status).toBe(204);
});

test("a wrong setting is named, without its value", async () => {
  const { detail } = await (await serviceWith({ ANTHROPIC_BASE_URL: "nowhere" }).request("/health")).json();
  expect(detail).toContain("ANTHROPIC_BASE_URL");
  expect(detail).not.toContain("nowhere");
});

test("health says that memory is not durable", async () => {
  expect(await (await request("/health")).json()).toMatchObject({
    status: "ok",
    store: { kind: "memory", durable: false },
    model: { configured: false },
  });
});

test("a report fits the published schema", async () => {
  const schema = z.fromJSONSchema(await (await request("/v1/schema")).json());
  const report = await review(INJECTION);
  expect([schema.safeParse(report).success, schema.safeParse({ ...report, mode: "other" }).success]).toEqual([
    true,
    false,
  ]);
});

test("rules are listed with their languages", async () => {
  const { rules } = await (await request("/v1/rules")).json();
  expect(rules.find(({ id }) => id === "sql-injection")).toMatchObject({
    specialist: "security",
    languages: expect.arrayContaining(["go", "ruby"]),
  });
});
