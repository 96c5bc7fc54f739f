import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { createApp } from "../../../src/apps/http/app.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { HARMLESS } from "../../support/diffs.ts";
import { post, request } from "../../support/service.ts";

const read = async () => (await request("/openapi.json")).json();

test("the document is valid OpenAPI 3.1, and all its references lead somewhere", async () => {
  const validator = new Validator();
  expect(await validator.validate(await read())).toEqual({ valid: true });
  expect(
    validator.resolveRefs().paths["/v1/reviews/{id}/gate"].get.responses[422].content["application/json"].schema
      .required,
  ).toContain("open_findings");
  expect(
    (await new Validator().validate({ ...(await read()), paths: { "/x": { get: { responses: 1 } } } })).valid,
  ).toBe(false);
});

test("it describes every route of the API, and no other", async () => {
  const served = createApp(diskAssets)
    .routes.filter(({ method, path }) => method !== "ALL" && /^\/(v1|health|openapi)/.test(path))
    .map(({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, "{$1}")}`);
  const described = Object.entries((await read()).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  );
  expect(described.sort()).toEqual([...new Set(served)].sort());
});

test("every choice that it lists is taken, and its bounds are the service's", async () => {
  const options = (await read()).paths["/v1/reviews"].post.parameters.filter((one) => one.in === "query");
  const choices = options.flatMap(({ name, schema }) =>
    (schema.enum ?? schema.items?.enum ?? []).map((value) => `${name}=${value}`),
  );
  expect(choices).toEqual(expect.arrayContaining(["depth=deep", "fail_on=gate", "format=slack"]));
  for (const query of choices) expect((await post(HARMLESS, query)).status, query).not.toBe(400);
  const { maximum } = options.find(({ name }) => name === "budget_ms.risk").schema;
  const statuses = [maximum, maximum + 1].map(async (ms) => (await post(HARMLESS, `budget_ms.risk=${ms}`)).status);
  expect(await Promise.all(statuses)).toEqual([200, 400]);
});
