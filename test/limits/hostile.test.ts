import { expect, test } from "vitest";
import { hunk, INJECTION, newFile } from "../support/diffs.ts";
import { reviewChange, upload } from "../support/repository.ts";
import { post, review } from "../support/service.ts";
import { HOSTILE_INPUTS, linesOf } from "./hostile-inputs.ts";

const SLOW = 120_000;

test.each(HOSTILE_INPUTS)(
  "$name is answered with its cause, and the next review works",
  async ({ make, status, says }) => {
    const input = await make();
    const response = await post(typeof input === "string" ? input : upload(input), "format=json");
    expect(await response.text()).toMatch(says);
    expect(response.status).toBe(status);
    expect((await review(INJECTION)).overall.decision).toBe("BLOCK");
  },
  SLOW,
);

test("a body that never ends is refused, and thrown away only up to a limit", async () => {
  let megabytes = 0;
  const pull = (controller) => {
    megabytes++;
    controller.enqueue(new Uint8Array(2 ** 20).fill(43));
  };
  const response = await post(new ReadableStream({ pull }), "", {}, { duplex: "half" });
  expect(response.status).toBe(413);
  expect(megabytes).toBeLessThan(16 + 512 + 4);
});

const textFiles = (count) => Array.from({ length: count }, (_, at) => [`f${at}.txt`, "a\n"]);

test.each([
  [
    "10,000 files",
    textFiles(10_001)
      .map(([path]) => hunk(path, "-a\n+b"))
      .join(""),
  ],
  ["10,000 files", { files: Object.fromEntries(textFiles(10_001)) }],
  ["400,000 lines", { files: { "a.txt": "\n".repeat(300_000), "b.txt": "\n".repeat(300_000) } }],
  ["1,024 characters", newFile("a".repeat(1025), "a")],
  ["64 folders", newFile(`${"a/".repeat(65)}a`, "a")],
])("a change past %s is a 413 that says so", async (limit, body) => {
  const response = await post(body);
  expect(response.status).toBe(413);
  expect(await response.json()).toMatchObject({ code: "change_too_large", detail: expect.stringContaining(limit) });
});

test(
  "a file's hunks are parsed up to the limit for a file, and the rest is named",
  async () => {
    const padding = `// ${"x".repeat(997)}\n+`.repeat(100);
    const hunks = linesOf(5, (at) => `@@ -${at + 1},0 +${at * 200 + 2},101 @@\n+${padding}try { save(); } catch {}`);
    const report = await review(`--- a/a.ts\n+++ b/a.ts\n${hunks}\n`);
    expect(report.unfinished).toEqual([expect.stringContaining("its hunks hold more than 400,000 characters")]);
    expect(report.findings.find(({ rule }) => rule === "swallowed-error").places).toHaveLength(2);
  },
  SLOW,
);

test("a file too long to parse whole is named, although its hunk is read", async () => {
  const long = "step(1);\n".repeat(50_000);
  const report = await reviewChange({ "a.js": long }, { "a.js": `${long}debugger;\n` });
  expect(report.findings).toMatchObject([{ rule: "leftover-debugger" }]);
  expect(report.gaps).toContainEqual(expect.stringMatching(/^Only the hunks of `a.js` were parsed.*400,000/));
});
