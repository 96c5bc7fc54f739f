import { join } from "node:path";
import { expect, test } from "vitest";
import { makeRepository } from "../../support/git.ts";
import { pathsOf, rulesOf, withCommand } from "./support.ts";

const command = withCommand();
const both = (text) => ({ "apps/a/x.js": text, "apps/b, c/x.js": text });

test("paths start from the current folder, may be gone, and must not be mistyped", async () => {
  const repo = makeRepository({ ...both("run();\n"), "apps/old/x.md": "Old\n" });
  repo.git("switch", "--quiet", "--create", "topic");
  repo.commit({ ...both("debugger;\n"), "apps/old/x.md": null });
  const apps = join(repo.dir, "apps");
  const report = await command.json(apps, ["--diff", "main", "b, c", "old/x.md"]);
  expect(pathsOf(report)).toEqual(["apps/b, c/x.js", "apps/old/x.md"]);
  expect(await command.refusal(apps, ["gate"])).toContain("does not answer for the change");
  expect(await command.refusal(apps, ["--staged", "apps/a"])).toContain("`apps/a` does not exist");
});

test("a config that is not committed counts only in a preview", async () => {
  const repo = makeRepository(both("run();\n"));
  repo.write(both("debugger;\n"));
  repo.git("add", "--all");
  const settings = Buffer.from('\ufeff{"severities": {"leftover-debugger": "Critical"}}\r\n', "utf16le");
  repo.write({ "apps/a/.deep-review.json": settings });
  const failing = ["--staged", "apps/a", "--fail-on", "Critical"];
  expect(rulesOf(await command.json(repo.dir, failing))).toContain("leftover-debugger");
  const { status, out } = await command.run(repo.dir, [...failing, "--preview-config"]);
  expect([status, out]).toEqual([1, expect.stringContaining("preview with `apps/a/.deep-review.json`")]);
});

test("a relative diff on standard input gets the paths of the folder that it fits", async () => {
  const repo = makeRepository({ ...both("run();\n"), "x.js": "other();\n" });
  repo.write({ "apps/a/x.js": "run();\ndebugger;\n" });
  const input = repo.git("-C", "apps/a", "-c", "diff.relative=true", "diff");
  expect(pathsOf(await command.json(join(repo.dir, "apps/a"), ["-"], { input }))).toEqual(["apps/a/x.js"]);
  expect(await command.refusal(repo.dir, ["-"], { input })).toContain("fit `apps/a` and `apps/b, c`");
  const whole = { input: repo.git("diff") };
  expect(pathsOf(await command.json(join(repo.dir, "apps/a"), ["-"], whole))).toEqual(["apps/a/x.js"]);
});
