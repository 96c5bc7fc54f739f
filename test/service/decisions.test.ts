/** A decision covers what the person saw, and no more. */
import { describe, expect, onTestFinished, test } from "vitest";
import { startProxy } from "../faults/proxy.ts";
import { startAnthropic } from "../support/anthropic.ts";
import { HARMLESS, INJECTION, newFile } from "../support/diffs.ts";
import { claim, PAGE, script } from "../support/model-script.ts";
import { describeWith } from "../support/programs.ts";
import { startRedis } from "../support/redis.ts";
import { change } from "../support/repository.ts";
import { serviceWith } from "../support/service.ts";
import { callerOf } from "./support.ts";

const WHY = { rationale: "Only staff reach it." };

function open(settings) {
  const service = serviceWith(settings);
  return { ...service, call: callerOf(service.request) };
}

/** Clears all that shuts the first push's gate, and gives the second push's. */
async function gateAfter(first, second, service = open(), query = "") {
  const { id, findings, overall } = await service.review(first, `change_id=c&${query}`);
  expect(overall.gate).toBe("shut");
  for (const name of [...findings.map(({ id }) => id), ...(overall.complete ? [] : ["incomplete"])])
    await service.call(`${id}/findings/${name}/clear`, WHY);
  expect((await service.call(`${id}/gate`)).gate).toBe("open");
  return (await service.review(second, `change_id=c&${query}`)).overall.gate;
}

describe("a clearing of an injection", () => {
  const HANDLER = `app.get("/orders", requireStaff, async (req, res) => {
  if (req.query.sort.length > 9) return res.sendStatus(400);
  const parts = ["SELECT id FROM orders"];
  parts.push("ORDER BY " + req.query.sort);
  const sql = parts.join(" ");
  res.json(await db.query(sql));
});`;
  const gateAfterEdit = (from, to) =>
    gateAfter(newFile("src/orders.js", HANDLER), newFile("src/orders.js", HANDLER.replace(from, to)));

  test.each([
    ["another input", '" + req.query.sort', '" + req.body.sort'],
    ["a second input", "  const sql", '  parts.push("LIMIT " + req.query.limit);\n  const sql'],
    ["another statement", "SELECT id FROM orders", "DELETE FROM users"],
    ["another route", "/orders", "/public"],
    ["a route without its guard", "requireStaff, ", ""],
    ["a weaker check", "> 9", "> 900"],
  ])("does not pass to %s", async (_, from, to) => expect(await gateAfterEdit(from, to)).toBe("shut"));

  test.each([
    ["lines above it", /^/, "// Orders.\n\nconst other = 1;\n"],
    ["another layout", /"/g, "'"],
    ["a line that has no part in it", "  const sql", '  res.set("cache-control", "no-store");\n  const sql'],
    ["another handler below it", /$/, '\napp.get("/ping", (req, res) => res.send("ok"));'],
  ])("survives %s", async (_, from, to) => expect(await gateAfterEdit(from, to)).toBe("open"));

  test("does not pass to a second caller in another file", async () => {
    const find = {
      "src/find.js": 'export function find(name) {\n  return db.query("SELECT id FROM t WHERE n = " + name);\n}\n',
    };
    const caller = (input) =>
      `import { find } from "./find.js";\napp.get("/", (req, res) => res.json(find(${input})));\n`;
    const first = { ...find, "src/staff.js": caller("req.query.a") };
    const push = (files) => change({ "README.md": "# Shop\n" }, files);
    expect(await gateAfter(push(first), push(first))).toBe("open");
    expect(await gateAfter(push(first), push({ ...first, "src/visitors.js": caller("req.query.b") }))).toBe("shut");
  });
});

test("a clearing of a secret does not pass to another with the same checksum, and no seal is served", async () => {
  const diff = (end) =>
    newFile("src/a.js", `const token = "${["ghp", `R8kT2mVq7ZpL4xNc9WdY3bHs6JfG1uEa5K${end}`].join("_")}";`);
  const service = open();
  const [one, other] = await Promise.all(["Aa", "BB"].map((end) => service.review(diff(end), "change_id=other")));
  expect(one.findings[0]).toMatchObject({
    secret_check: other.findings[0].secret_check,
    fingerprint: other.findings[0].fingerprint,
  });
  expect([await gateAfter(diff("Aa"), diff("BB")), await gateAfter(diff("Aa"), diff("Aa"))]).toEqual(["shut", "open"]);
  const answers = [
    await service.call(`${one.id}/findings/S1/clear`, WHY),
    await service.call(`${one.id}/audit`),
    await service.call(`${one.id}?format=json`),
  ];
  expect(JSON.stringify(answers)).not.toMatch(/seal|basis/);
});

test("a clearing of a model's claim does not pass to another claim about that line", async () => {
  const api = await startAnthropic(script({ correctness: [claim({ severity: "Critical" })] }));
  onTestFinished(() => api.stop());
  const { review, call } = open({ ANTHROPIC_API_KEY: api.apiKey, ANTHROPIC_BASE_URL: api.url });
  await call(`${(await review(PAGE, "change_id=c")).id}/findings/L1/clear`, WHY);
  api.respondWith(
    script({ correctness: [claim({ severity: "Critical", title: "Visitors can list private invoices" })] }),
  );
  expect((await review({ diff: PAGE, title: "Again" }, "change_id=c")).overall.gate).toBe("shut");
});

describe("an acceptance", () => {
  const deep = (line) => newFile("src/deep.js", `${line}\nconst a = ${"[".repeat(700)}${"]".repeat(700)};`);

  test("holds while the file that was not read stays the same", async () => {
    expect(await gateAfter(deep("start();"), deep("start();") + HARMLESS)).toBe("open");
    expect(await gateAfter(deep("start();"), deep("eval(req.query.code);"))).toBe("shut");
  });

  test("of content that the diff never showed holds only for its own review", async () => {
    const diff = `${HARMLESS}Only in new: a.js\n`;
    expect(await gateAfter(diff, diff)).toBe("shut");
  });
});

test("reopening takes a clearing back in every review of the change, and it can be cleared again", async () => {
  const { review, call } = open();
  const { id } = await review(`${INJECTION}Only in new: a.js\n`, "change_id=c");
  const rule = (name, action) => call(`${id}/findings/${name}/${action}`, WHY);
  for (const name of ["S1", "incomplete"])
    expect(await rule(name, "reopen")).toMatchObject({ http: 409, code: "not_cleared" });
  await rule("S1", "clear");
  await rule("incomplete", "clear");
  const later = await review(INJECTION, "change_id=c");
  expect(later.overall.gate).toBe("open");

  expect(await rule("S1", "reopen")).toMatchObject({
    gate: "shut",
    open_findings: [{ id: "S1" }],
    entry: { action: "reopen" },
  });
  expect((await rule("S1", "reopen")).http).toBe(200);
  expect((await call(`${later.id}/gate`)).gate).toBe("shut");
  expect((await rule("S1", "clear")).gate).toBe("open");
  expect(await rule("incomplete", "reopen")).toMatchObject({ gate: "shut", gaps: [expect.stringContaining("a.js")] });
  expect((await call(`${id}/audit`)).entries.map(({ action }) => action)).toEqual([
    "clear",
    "accept-gaps",
    "reopen",
    "clear",
    "reopen-gaps",
  ]);
});

describeWith("redis-server", "a decision whose answer is lost", () => {
  async function withFault(isHit) {
    const redis = await startRedis();
    const proxy = await startProxy(redis.url, { fault: "cut", isHit });
    onTestFinished(() => Promise.all([proxy.stop(), redis.stop()]));
    return open({ UPSTASH_REDIS_REST_URL: proxy.url, UPSTASH_REDIS_REST_TOKEN: redis.token });
  }

  test("is read back, as is a review", async () => {
    const { review, call } = await withFault((request) => /RPUSH.*:audit:|NX.*review:/s.test(request));
    const { id, stored } = await review(INJECTION);
    expect([stored, (await call(`${id}/findings/S1/clear`, WHY)).gate]).toEqual(["durable", "open"]);
  });

  test("is called unknown if it cannot be, and its retry is recorded once", async () => {
    let state = "up";
    const { review, call } = await withFault((request) => {
      if (state === "up" && /RPUSH.*:audit:/s.test(request)) state = "down";
      return state === "down";
    });
    const { id } = await review(INJECTION);
    expect(await call(`${id}/findings/S1/clear`, WHY)).toMatchObject({
      http: 503,
      detail: expect.stringContaining("not known whether"),
    });
    state = "back";
    const { entry } = await call(`${id}/findings/S1/clear`, WHY);
    expect((await call(`${id}/audit`)).entries).toEqual([entry]);
  });
});
