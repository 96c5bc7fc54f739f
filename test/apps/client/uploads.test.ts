import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { Client } from "../../../src/apps/client/client.ts";
import { blobIdOf } from "../../../src/shared/hash.ts";
import { FAKE_TOKEN } from "../../support/diffs.ts";
import { describeWith } from "../../support/programs.ts";
import { startRedis } from "../../support/redis.ts";
import { tarGz } from "../../support/repository.ts";
import { serviceWith } from "../../support/service.ts";

const CART = `import { price } from "./price.ts";\nexport const total = () => price(1, "${FAKE_TOKEN}");\n`;
const FILES = {
  "src/price.ts": "export function cost(amount: number) {\n  return amount;\n}\n",
  "src/cart.ts": CART,
  "src/huge.ts": "// generated\n".repeat(100_000),
  "notes.txt": randomBytes(60_000).toString("hex"),
  "logo.png": Buffer.concat([Buffer.alloc(1), randomBytes(40_000)]),
  ".env": "PASSWORD=correct-horse-7\n",
};
const DIFF =
  "--- a/src/price.ts\n+++ b/src/price.ts\n@@ -1,3 +1,3 @@\n-export function price(amount: number) {\n+export function cost(amount: number) {\n   return amount;\n }\n";
const INPUT = { diff: DIFF, repository: new Map(Object.entries(FILES)) };
const KEYS = { API_KEYS: "red/ci=k1,red/ann=k2,blue/ci=k3" };

const idOf = (text) => blobIdOf(Buffer.from(text));
const essence = ({ findings, gap_details, impact, overall }) => ({ findings, gap_details, impact, overall });

/** `before` may answer in the service's place. */
function watched(service, apiKey, before = () => undefined) {
  const calls = [];
  const fetch = async (request) => {
    const { pathname } = new URL(request.url);
    const bytes = (await request.clone().arrayBuffer()).byteLength;
    const response = (await before(pathname)) ?? (await service.request(request));
    calls.push({ pathname, bytes, status: response.status });
    return response;
  };
  const client = new Client({ url: "http://localhost", apiKey, fetch });
  return {
    calls,
    async review(input = INPUT) {
      calls.length = 0;
      const report = essence(await client.review(input));
      return { report, bytes: calls.reduce((total, { bytes }) => total + bytes, 0) };
    },
  };
}

async function missingFor(service, key, ids) {
  const init = { method: "POST", headers: { authorization: `Bearer ${key}` }, body: JSON.stringify({ ids }) };
  return (await service.request("/v1/blobs/missing", init)).json();
}

test("a second review sends almost nothing, and is that of the whole archive", async () => {
  const service = serviceWith(KEYS);
  const first = await watched(service, "k1").review();
  const second = await watched(service, "k2").review();
  const whole = await watched(service, "k1").review({ diff: DIFF, archive: new Blob([await tarGz(FILES)]) });
  expect(whole.report.findings.map(({ rule }) => rule)).toContain("broken-caller");
  expect(whole.report.gap_details).toContainEqual(expect.objectContaining({ paths: ["src/huge.ts"] }));
  expect([first.report, second.report]).toEqual([whole.report, whole.report]);
  expect(second.bytes).toBeLessThan(first.bytes / 20);

  const mended = new Map([...INPUT.repository, ["src/cart.ts", CART.replaceAll(/price(?!\.ts)/g, "cost")]]);
  const third = await watched(service, "k1").review({ diff: DIFF, repository: mended });
  expect(third.report.findings.map(({ rule }) => rule)).not.toContain("broken-caller");
});

test("a team can neither see nor use another's files, and a file of credentials is never kept", async () => {
  const service = serviceWith(KEYS);
  await watched(service, "k1").review();
  const [cart, env] = [await idOf(CART), await idOf(FILES[".env"])];
  expect(await missingFor(service, "k1", [cart, env])).toEqual({ missing: [env] });
  expect(await missingFor(service, "k3", [cart, env])).toEqual({ missing: [cart, env] });
  const body = new FormData();
  body.append("diff", DIFF);
  body.append("blobs", JSON.stringify({ "src/cart.ts": cart }));
  body.append("archive", new Blob([await tarGz({ "src/price.ts": FILES["src/price.ts"] })]));
  const statusFor = async (key) => (await service.post(body, "", { authorization: `Bearer ${key}` })).status;
  expect([await statusFor("k1"), await statusFor("k3")]).toEqual([200, 409]);
});

test("bytes are kept under their own id, whatever the sender says", async () => {
  const service = serviceWith(KEYS);
  const [claimed, real] = [await idOf(CART), await idOf("other")];
  const repository = new Map([["src/cart.ts", { id: claimed, content: () => Buffer.from("other") }]]);
  await watched(service, "k1").review({ diff: DIFF, repository });
  expect(await missingFor(service, "k1", [claimed, real])).toEqual({ missing: [claimed] });
  expect(await missingFor(service, "k1", ["HEAD"])).toMatchObject({ status: 400, code: "invalid_field" });
});

test("a list that comes after the archive is refused, not passed over", async () => {
  const body = new FormData();
  body.append("diff", DIFF);
  body.append("archive", new Blob([await tarGz({ "src/price.ts": FILES["src/price.ts"] })]));
  body.append("blobs", JSON.stringify({ "src/cart.ts": await idOf(CART) }));
  const response = await serviceWith(KEYS).post(body, "", { authorization: "Bearer k1" });
  expect((await response.json()).detail).toContain("before `archive`");
});

test.for([
  ["has no such route", KEYS, (path) => (path.includes("blobs") ? new Response("", { status: 404 }) : undefined)],
  ["is open to anyone", {}],
  ["is told to keep nothing", { ...KEYS, KEEP_UPLOADS: "false" }],
])("a server that %s is sent the whole archive each time", async ([, settings, before]) => {
  const client = watched(serviceWith(settings), "k1", before);
  const [first, second] = [await client.review(), await client.review()];
  expect(second.report).toEqual(first.report);
  expect(second.bytes).toBeGreaterThan(60_000);
  expect(second.report.findings.map(({ rule }) => rule)).toContain("broken-caller");
});

describeWith("redis-server", "in Redis", () => {
  async function start() {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    const settings = { ...KEYS, UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token };
    const service = serviceWith(settings);
    const first = await watched(service, "k1").review();
    const [key] = await redis.command("KEYS", `*:blob:*${await idOf(CART)}`);
    return { redis, settings, service, first, key };
  }

  test("a file that is lost, damaged or swapped after the offer is sent again", async () => {
    const { redis, service, first, key } = await start();
    const [other] = await redis.command("KEYS", `*:blob:*${await idOf(FILES["src/price.ts"])}`);
    for (const harm of [
      ["DEL", key],
      ["SETRANGE", key, 20, "AAAAAAAA"],
      ["COPY", other, key, "REPLACE"],
    ]) {
      const client = watched(service, "k1", async () => {
        if (client.calls.length === 1) await redis.command(...harm);
      });
      expect((await client.review()).report).toEqual(first.report);
      expect(client.calls.map(({ status }) => status)).toEqual([200, 409, 200]);
    }
  });

  test("the store cannot read a file, and other API keys cannot either", async () => {
    const { redis, settings, key } = await start();
    const stored = Buffer.from(await redis.command("GET", key), "base64");
    expect(stored.length).toBeGreaterThan(CART.length / 2);
    expect(stored.toString("latin1")).not.toMatch(new RegExp(`import|${FAKE_TOKEN.slice(0, 8)}`));
    const ids = [await idOf(CART)];
    expect(await missingFor(serviceWith(settings), "k1", ids)).toEqual({ missing: [] });
    expect(await missingFor(serviceWith({ ...settings, API_KEYS: "red/ci=k4" }), "k4", ids)).toEqual({ missing: ids });
  });
});
