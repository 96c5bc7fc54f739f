import { expect, test } from "vitest";
import { change, findingsOf, reviewChange } from "../../../support/repository.ts";
import { review } from "../../../support/service.ts";

const SWALLOWS = "try { save(); } catch {}\n";
const config = (folder, settings) => ({ [`${folder}.deep-review.json`]: JSON.stringify(settings, null, 2) });
const severity = (level) => ({ severities: { "swallowed-error": level } });
const swallowing = (...paths) => Object.fromEntries(paths.map((path, at) => [path, `try { save${at}(); } catch {}\n`]));
const gradesOf = (report) =>
  Object.fromEntries(findingsOf(report, "swallowed-error").map(({ file, severity }) => [file, severity]));
const gapsOf = (report) => report.gap_details.filter(({ code }) => code.startsWith("config-"));

test("each governs its folder with patterns from there, and inherits what it does not say", async () => {
  const before = {
    ...config("", { ...severity("High"), ignore: ["old.js", "cafe\u0301/"] }),
    ...config("apps/a/", { ignore: ["/made/"], off: { "jobs/": ["swallowed-error"] }, roles: { "qa/": "test" } }),
    ...config("apps/b/", severity("off")),
    ...config("apps/b/core/", severity("Critical")),
  };
  const quiet = [
    "caf\u00e9/x.js",
    "apps/a/made/x.js",
    "apps/a/jobs/x.js",
    "apps/a/old.js",
    "apps/a/qa/x.js",
    "apps/b/x.js",
  ];
  const high = ["apps/a/x.js", "apps/a/src/made/x.js", "apps/bb/x.js", "made/x.js", "jobs/x.js"];
  const report = await reviewChange(before, swallowing(...quiet, ...high, "apps/b/core/x.js"));
  expect(gradesOf(report)).toEqual({
    ...Object.fromEntries(high.map((path) => [path, "High"])),
    "apps/b/core/x.js": "Critical",
  });
});

test.each([
  ["adds a laxer one", config("app/src/", { ignore: ["**"] })],
  ["edits it", config("app/", severity("off"))],
  ["deletes it", { "app/.deep-review.json": null }],
  ["moves a laxer one there", { "old/.deep-review.json": null, ...config("app/src/", { ignore: ["**"] }) }],
])("a change that %s is judged by the config as it was", async (_, edits) => {
  const before = { ...config("app/", severity("High")), ...config("old/", { ignore: ["**"] }) };
  const report = await reviewChange(before, { ...edits, "app/src/x.js": SWALLOWS });
  expect(gradesOf(report)).toEqual({ "app/src/x.js": "High" });
});

test("a file that moves to a laxer package is held to the stricter once more", async () => {
  const body = Array.from({ length: 9 }, (_, at) => `step${at}();\n`).join("");
  const before = { ...config("a/", severity("High")), ...config("b/", severity("off")), "a/x.js": body };
  const report = await reviewChange(before, { "a/x.js": null, "b/x.js": body + SWALLOWS });
  expect(gradesOf(report)).toEqual({ "b/x.js": "High" });
});

test("a package cannot lift the root's ban on suppressing", async () => {
  const before = { ...config("", { unsuppressible: ["swallowed-error"] }), ...config("a/", { unsuppressible: [] }) };
  const report = await reviewChange(before, { "a/x.js": `// deep-review-ignore swallowed-error: fine\n${SWALLOWS}` });
  expect(report.suppressions).toMatchObject([{ outcome: "forbidden" }]);
});

test("one that cannot be parsed holds up only changes in its folder, and is named with its line", async () => {
  const before = { "a/.deep-review.json": '{\n  "ignore": [\n}\n' };
  expect(gapsOf(await reviewChange(before, { "b/x.js": SWALLOWS }))).toEqual([]);
  expect(gapsOf(await reviewChange(before, { "a/x.js": SWALLOWS }))).toMatchObject([
    { text: expect.stringContaining("`a/.deep-review.json:3`"), unfinished: true },
  ]);
});

test("a preview takes the place of all that are committed, and says so", async () => {
  const sent = change(config("a/", severity("off")), swallowing("a/x.js", "b/x.js"));
  const report = await review({
    ...sent,
    configs: { ...config("", severity("High")), ...config("b/", severity("off")) },
  });
  expect(gradesOf(report)).toEqual({ "a/x.js": "High" });
  expect(gapsOf(report)).toMatchObject([{ code: "config-previewed" }]);
  await expect(review({ ...sent, configs: { "a/config.json": "{}" } })).rejects.toThrow(/400.*configs/);
});
