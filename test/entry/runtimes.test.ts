import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startAnthropic } from "../support/anthropic.ts";
import { INJECTION, newFile } from "../support/diffs.ts";
import { makeFolder } from "../support/git.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { upload } from "../support/repository.ts";
import { logOf, resultAt } from "../support/sarif.ts";
import { startServer } from "../support/server.ts";
import { review } from "../support/service.ts";

const run = promisify(execFile);

const EVERY_GRAMMAR = Object.entries({
  "a.ts": "try { save(); } catch {}",
  "a.tsx": "try { save(<B />); } catch {}",
  "a.js": "try { save(); } catch {}",
  "a.py": "try:\n    save()\nexcept Exception:\n    pass",
  "a.go": "package a\nfunc f() { _ = err }",
  "A.java": "class A { void f() { try { save(); } catch (Exception e) {} } }",
  "a.rs": "fn f() { if let Err(_) = a() {} }",
  "A.cs": "class A { void F() { try { Save(); } catch {} } }",
  "a.php": "<?php try { save(); } catch (Exception $e) {}",
  "a.rb": "begin\n  a.save\nrescue\nend",
  "a.sql": "SELECT 1;",
  "a.sh": "chmod 777 a",
  Dockerfile: "FROM a\nRUN chmod 777 a",
  "a.tf": 'resource "aws_db_instance" "a" { publicly_accessible = true }',
  "a.yaml": "kind: Pod\nspec: { hostPID: true }",
  "compose.yaml": "services: { a: { privileged: true } }",
})
  .map(([path, code]) => newFile(path, code))
  .join("");

/** A review that the service has not cached. */
const unseen = () => JSON.stringify({ diff: INJECTION, title: crypto.randomUUID() });

describe.each(["workerd", "deno"])("on %s", (runtime) => {
  let api;
  let server;
  const post = (body, query, init) => fetch(`${server.url}/v1/reviews?${query}`, { method: "POST", body, ...init });
  beforeAll(async () => {
    api = await startAnthropic(() => ({ json: { findings: [] } }));
    server = await startServer(runtime, { ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
  });
  afterAll(() => Promise.all([server?.stop(), api.stop()]));

  test("the curl line that it prints gives a review", async () => {
    const [, ...args] = /curl --data-binary .*/.exec(server.output())[0].split(" ");
    expect((await run("curl", args)).stdout).toMatch(/^# Review: BLOCK\n/);
  });

  test("every language gives the same findings as in Node, and every model pass runs", async () => {
    const report = await (await post(EVERY_GRAMMAR, "format=json&depth=deep")).json();
    const swallowed = report.findings.filter(({ rule }) => rule === "swallowed-error");
    // A place that names a finding only links to one that is in the list too.
    const files = swallowed
      .flatMap((one) => [one, ...one.places.filter(({ finding }) => !finding)])
      .map(({ file }) => file);
    expect(files.sort().join(" ")).toBe("A.cs A.java a.go a.js a.php a.py a.rb a.rs a.ts a.tsx");
    expect(report.findings).toEqual((await review(EVERY_GRAMMAR)).findings);
    expect(report.specialists.map(({ model }) => model)).toEqual(Array(8).fill("done"));
  });

  test.each([
    ["UTF-16 LE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16 BE", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ])("a diff in %s gives the same findings as UTF-8 in Node", async (_, save) => {
    const diff = INJECTION + newFile("notes.md", "café");
    const report = await (await post(save(diff), "format=json&model=off")).json();
    expect(report.findings).not.toEqual([]);
    expect(report.findings).toEqual((await review(diff)).findings);
  });

  test("a slow answer that starts early is still JSON", async () => {
    api.respondWith(() => ({ json: { findings: [] }, delayMs: 3500 }));
    const report = await (await post(INJECTION, "format=json")).json();
    api.respondWith(() => ({ json: { findings: [] } }));
    expect(report.overall).toMatchObject({ decision: "BLOCK", complete: true });
  });

  test("a refusal in the middle of an upload reaches the client, and the next request works", async () => {
    const zip = Buffer.concat([Buffer.from("PK\x03\x04"), randomBytes(6_000_000)]);
    for (let round = 0; round < 3; round++) {
      const zipped = await post(upload({ diff: INJECTION, archive: zip }), "");
      expect([zipped.status, (await zipped.json()).detail]).toEqual([400, expect.stringMatching(/zip/i)]);
      expect(await (await post(zip, "formt=json")).json()).toMatchObject({ status: 400 });
    }
    expect(await (await post(Buffer.alloc(17_000_000), "")).json()).toMatchObject({ code: "body_too_large" });
    expect((await post(INJECTION, "model=off")).status).toBe(200);
  });

  test("it takes another tool's results", async () => {
    const body = JSON.stringify({ diff: INJECTION, sarif: logOf([resultAt("file:///ci/src/%6frders.ts", 1)]) });
    expect((await (await post(body, "format=json&model=off")).json()).tools).toMatchObject([{ kept: 1 }]);
  });

  test("its own page may call it", async () => {
    expect((await post(INJECTION, "model=off", { headers: { origin: server.url } })).status).toBe(200);
  });

  test("the smoke test passes", async () => {
    expect((await run(process.execPath, ["scripts/smoke.mjs", server.url])).stdout).toContain("All checks passed");
  });

  test("findings stream before the model answers, and hanging up stops the calls", async () => {
    api.respondWith(() => ({ hang: true }));
    const client = new AbortController();
    const response = await post(unseen(), "depth=deep", {
      headers: { accept: "text/event-stream" },
      signal: client.signal,
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = ""; !text.includes("event: finding"); ) text += (await reader.read()).value;
    await vi.waitFor(() => expect(api.open).toBe(9), 10_000);
    client.abort();
    await vi.waitFor(() => expect(api.open).toBe(0), 10_000);
  });

  test.each(["", "fail_on=gate"])("hanging up on a plain request with %j stops the calls too", async (query) => {
    api.respondWith(() => ({ hang: true }));
    const client = new AbortController();
    const response = post(unseen() + " ".repeat(300_000), `depth=deep&${query}`, { signal: client.signal }).then(
      (answer) => answer.text(),
    );
    await vi.waitFor(() => expect(api.open).toBe(9), 10_000);
    client.abort();
    await expect(response).rejects.toThrow();
    await vi.waitFor(() => expect(api.open).toBe(0), 10_000);
  });
});

describeWith("redis-server", "with Redis", () => {
  test("a review made on workerd is read on Deno", { timeout: 90_000 }, async ({ onTestFinished }) => {
    const redis = await startRedis();
    const settings = { UPSTASH_REDIS_REST_URL: redis.url, UPSTASH_REDIS_REST_TOKEN: redis.token };
    const [workerd, deno] = await Promise.all([startServer("workerd", settings), startServer("deno", settings)]);
    onTestFinished(() => Promise.all([workerd.stop(), deno.stop(), redis.stop()]));
    const response = await fetch(`${workerd.url}/v1/reviews`, { method: "POST", body: INJECTION });
    const again = await fetch(deno.url + response.headers.get("location"));
    expect(await again.text()).toBe(await response.text());
  });
});

test("the Worker builds for deployment with every profile and template", { timeout: 90_000 }, async () => {
  const folder = makeFolder();
  await run(process.execPath, ["node_modules/wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", folder], {
    env: { ...process.env, WRANGLER_HIDE_BANNER: "true" },
  });
  const texts = (root) =>
    readdirSync(root, { recursive: true })
      .filter((name) => name.endsWith(".md"))
      .map((name) => readFileSync(`${root}/${name}`, "utf8"));
  expect(texts(folder)).toEqual(expect.arrayContaining([...texts("profiles"), ...texts("templates")]));
});
