import { describe, expect, test } from "vitest";
import { MAX_TEXT_BYTES } from "../../../src/apps/http/body.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { HARMLESS, hunk, INJECTION, newFile } from "../../support/diffs.ts";
import { eventsOf, post, request, review, serviceWith } from "../../support/service.ts";

function form(fields) {
  const data = new FormData();
  for (const [name, ...value] of fields) data.append(name, ...value);
  return data;
}

const SWALLOWS = "try { save(); } catch {}\n";

describe("bodies", () => {
  test.each([
    ["raw", INJECTION],
    ["UTF-16", Buffer.from(`\ufeff${INJECTION.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["lines padded by a terminal", INJECTION.replaceAll("\n", "   \n")],
    ["lines that end in CR alone", INJECTION.replaceAll("\n", "\r")],
    ["JSON", { diff: INJECTION, title: "List orders" }],
    ["JSON without its content type", JSON.stringify({ diff: INJECTION })],
    ["a multipart field", form([["diff", INJECTION]])],
    [
      "a multipart file after an option",
      form([
        ["model", "off"],
        ["diff", new Blob([INJECTION]), "-"],
      ]),
    ],
  ])("%s gives the same finding", async (_name, body) => {
    expect((await review(body)).findings).toMatchObject([{ id: "S1", file: "src/orders.ts", line: 3 }]);
  });

  test.each([
    ["JSON", { files: { "src/a.js": SWALLOWS } }],
    ["a multipart map", form([["files", JSON.stringify({ "src/a.js": SWALLOWS })]])],
    ["multipart files", form([["files", new Blob([SWALLOWS]), "src/a.js"]])],
  ])("files with no diff are reviewed whole (%s)", async (_name, body) => {
    expect(await review(body)).toMatchObject({ target: "files", findings: [{ file: "src/a.js", line: 1 }] });
  });

  test("files that fit neither side are named, and the hunks are reviewed alone", async () => {
    const report = await review({ diff: hunk("a.js", ` start();\n+${SWALLOWS}`), files: { "a.js": "other();\n" } });
    expect(report.findings).toHaveLength(1);
    expect(report.gaps).toContainEqual(expect.stringMatching(/`a\.js` matched neither side/));
  });

  test("an empty diff has nothing to review", async () => {
    expect(await (await post("")).text()).toBe("No changes to review.\n");
    expect(await review("")).toMatchObject({ files: [], gaps: [], overall: { gate: "open" } });
  });
});

test.each([
  ["a mistyped option", HARMLESS, "failon=block", 400, "unknown_option", "`fail_on`"],
  ["a mistyped field", { dif: HARMLESS }, "", 400, "unknown_option", "`diff`"],
  ["a mistyped value", HARMLESS, "specialists=risk,securty", 400, "invalid_option", "mean `security`"],
  ["a mistyped budget", HARMLESS, "budget_ms.securty=5", 400, "unknown_option", "`budget_ms.security`"],
  ["a budget that is no number", HARMLESS, "budget_ms=soon", 400, "invalid_option", "milliseconds"],
  ["two values for one option", { diff: HARMLESS, model: "off" }, "model=auto", 400, "conflicting_option", "`model`"],

  ["no content", {}, "", 400, "nothing_to_review", "`diff`"],
  ["a field of the wrong type", { files: { "a.js": 1 } }, "", 400, "invalid_field", "a.js"],
  ["broken JSON", '{"diff": "', "", 400, "invalid_json", "JSON"],
  ["a diff without its newlines", INJECTION.replaceAll("\n", ""), "", 400, "newlines_removed", "--data-binary"],
  ["an empty diff at a gate", "", "fail_on=gate", 400, "empty_diff", "allow_empty"],
  ["a huge body", new Uint8Array(MAX_TEXT_BYTES + 1), "", 413, "body_too_large", "16 MB"],
])("%s is refused by name", async (_name, body, query, status, code, words) => {
  const response = await post(body, query);
  expect([response.status, response.headers.get("content-type")]).toEqual([status, "application/problem+json"]);
  expect(await response.json()).toMatchObject({ status, code, detail: expect.stringContaining(words) });
});

test("a multipart body that is cut off is refused", async () => {
  const body = `--b\r\nContent-Disposition: form-data; name="diff"\r\n\r\n${HARMLESS}`;
  const response = await post(body, "", { "content-type": "multipart/form-data; boundary=b" });
  expect(await response.json()).toMatchObject({ code: "malformed_multipart" });
});

const HIGH = newFile("a.js", "export const find = (name) => db.query(`SELECT * FROM t WHERE name = '${name}'`);");
const UNPARSABLE = newFile("a.js", `x = ${"[".repeat(2000)}${"]".repeat(2000)};`.replace(/.{100}/g, "$&\n"));

test.each([
  [INJECTION, "block", 422],
  [HIGH, "block", 200],
  [HIGH, "changes", 422],
  [HIGH, "gate", 422],
  [HIGH, "critical", 200],
  [HIGH, "High", 422],
  [HIGH, "low", 422],
  [HARMLESS, "medium", 200],
  [UNPARSABLE, "critical", 422],
  [HARMLESS, "gate,block,changes,incomplete", 200],
  [UNPARSABLE, "block", 200],
  [UNPARSABLE, "incomplete", 422],
  [UNPARSABLE, "gate", 422],
  ["", "gate&allow_empty=true", 200],
])("fail_on, case %#", async (diff, conditions, status) => {
  const response = await post(diff, `fail_on=${conditions}`);
  expect([response.status, response.headers.get("content-type")]).toEqual([status, "text/markdown; charset=utf-8"]);
});

test("Accept chooses the format, and the option overrides it", async () => {
  const typeOf = async (query) =>
    (await post(HARMLESS, query, { accept: "application/json" })).headers.get("content-type");
  expect([await typeOf(""), await typeOf("format=markdown")]).toEqual([
    "application/json; charset=utf-8",
    "text/markdown; charset=utf-8",
  ]);
});

test("specialists that were not asked for are off, and named", async () => {
  const report = await review(INJECTION, "specialists=correctness");
  expect(report.findings).toEqual([]);
  expect(report.specialists.filter(({ rules }) => rules === "off")).toHaveLength(7);
  expect(report.gaps).toContainEqual(expect.stringMatching(/^Not asked for: risk, security/));
});

test("events come in order, numbered, and end with the report", async () => {
  const events = await eventsOf(await post(INJECTION, "fail_on=block", { accept: "text/event-stream" }));
  expect(events.map(({ id }) => Number(id))).toEqual(events.map((_, at) => at + 1));
  const story = events
    .filter(({ event }) => event === "phase" || event === "finding")
    .map(({ data }) => data.rule ?? `${data.phase} ${data.status}`);
  expect(story.join(", ")).toBe(
    "ingest started, ingest done, dispatch started, sql-injection, dispatch done, synthesize started, synthesize done, output started, output done",
  );
  expect(events.filter(({ event }) => event === "specialist")).toHaveLength(16);
  const { report, rendered, failed } = events.at(-1).data;
  expect(report.findings[0].fingerprint).toBe(events.find(({ event }) => event === "finding").data.fingerprint);
  expect([rendered.split("\n")[0], failed]).toEqual(["# Review: BLOCK", ["block"]]);
});

test("a failure while streaming ends with an error event", async () => {
  const broken = serviceWith({}, { ...diskAssets, profile: () => "## sql-injection\n- severity: Huge\n\nFix: none\n" });
  const events = await eventsOf(await broken.post(INJECTION, "", { accept: "text/event-stream" }));
  expect(events.at(-1)).toMatchObject({ event: "error", data: { status: 500, code: "internal_error" } });
});

test("a review can be fetched again and forgotten", async () => {
  const report = await review(INJECTION);
  const path = `/v1/reviews/${report.id}`;
  expect(report.stored).toBe("memory");
  expect(await (await request(`${path}?format=json`)).json()).toEqual(report);
  expect((await request(path, { method: "DELETE" })).status).toBe(204);
  expect((await request(path)).status).toBe(404);
});

test("a deployment with no Redis keeps nothing, and says what it needs", async () => {
  const deployed = serviceWith({ SINGLE_PROCESS: undefined });
  const report = await deployed.review(HARMLESS);
  expect(report.stored).toBe("no");
  expect(await (await deployed.request(`/v1/reviews/${report.id}`)).json()).toMatchObject({ code: "store_required" });
});
