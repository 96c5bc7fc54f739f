import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FAKE_TOKEN, HARMLESS, hunk, INJECTION, newFile } from "../../support/diffs.ts";
import { makeRepository } from "../../support/git.ts";
import { change, tarGz, upload } from "../../support/repository.ts";
import { post, request, review } from "../../support/service.ts";

const FAULTY = 'import os\nfrom flask import request\nos.system("ping " + request.args["host"])\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const NOISE = Buffer.from(Array.from({ length: 512 }, (_, at) => at % 256));
const gapOf = (report, code) => report.gap_details.find((gap) => gap.code === code);
const dimension = (report, name) => report.dimensions.find((one) => one.name === name);
const withArchive = async (diff, files) => review(upload({ diff, archive: await tarGz(files, "shop-main/") }));

describe("what git calls binary", () => {
  test.each([
    ["UTF-16", {}, { "a.py": utf16(FAULTY) }],
    ["one NUL", { "a.py": "a = 1\n" }, { "a.py": `# \0\n${FAULTY}` }],
    ["an attribute", {}, { "a.py": FAULTY, ".gitattributes": "*.py -diff\n" }],
    ["settings", {}, { "prod.ini": utf16(`token=${FAKE_TOKEN}\n`) }],
  ])("is read from the archive, and is unfinished without one: %s", async (_name, before, edits) => {
    const { diff, files } = change(before, edits);
    const [path] = Object.keys(edits);
    expect((await withArchive(diff, files)).findings[0]).toMatchObject({ file: path, severity: "Critical" });
    expect(gapOf(await review(diff), "diff-unread")).toMatchObject({ paths: [path], unfinished: true });
  });

  test("is not read from an archive of the old side", async () => {
    const before = { "a.py": utf16("a = 1\n") };
    const { overall } = await withArchive(change(before, { "a.py": utf16(FAULTY) }).diff, before);
    expect(overall.gate).toBe("shut");
  });

  test("code that cannot be read as text shuts the gate, under its path in the repository", async () => {
    const { diff, files } = change({ "b.py": "b = 1\n" }, { "a.py": NOISE });
    const report = await withArchive(diff, files);
    expect(report.overall.gate).toBe("shut");
    expect(gapOf(report, "snapshot-partial").paths).toEqual(["a.py"]);
  });

  test("pictures, fonts, data and lock files are approved", async () => {
    const binaries = { "a.png": NOISE, "a.woff2": NOISE, "de.mo": NOISE, "yarn.lock": "a\0" };
    const { diff, files } = change({}, binaries);
    for (const report of [await review(diff), await withArchive(diff, files)])
      expect(report.overall).toMatchObject({ gate: "open", verdict: "APPROVE" });
  });
});

test.each([
  ["src/a.py", "../notes.txt", "shut"],
  ["src/new.py", "../tests/b.py", "shut"],
  ["src/new.py", "/opt/a.py", "shut"],
  ["src/new.py", "b.py", "open"],
  ["docs/index.md", "../notes.txt", "open"],
])("a link from %s to %s leaves the gate %s", async (path, target, gate) => {
  const files = {
    "src/a.py": "a = 1\n",
    "src/b.py": "b = 1\n",
    "tests/b.py": FAULTY,
    "notes.txt": FAULTY,
    "docs/a.md": "A\n",
  };
  const repository = makeRepository(files);
  repository.write({ [path]: null });
  symlinkSync(target, join(repository.dir, path));
  repository.commit();
  expect((await review(repository.git("diff", "HEAD~1"))).overall.gate).toBe(gate);
});

test("a conflict marker counts in a lock file", async () => {
  const { findings } = await review(hunk("yarn.lock", "+<<<<<<< HEAD\n a\n+=======\n+b\n+>>>>>>> main"));
  expect(findings).toMatchObject([{ rule: "conflict-marker", severity: "Critical" }]);
});

describe("a diff that is cut off at the top", () => {
  test.each([
    INJECTION.split("\n").slice(6).join("\n"),
    INJECTION.slice(-30),
    "[cut]\n-  check();\n+  run();\n",
    "-check();\n",
    " }\n \n function a() {\n",
    "rename to src/a.ts\n",
  ])("is refused: %j", async (top) => {
    expect(await (await post(top + newFile("a.md", "A"), "format=json")).json()).toMatchObject({
      code: "truncated_diff",
    });
  });

  test.each([
    "Changes:\n- a\n- b\n",
    "- a\n- b\n\n",
    " a.md | 1 +\n 1 file changed, 1 insertion(+)\n\n",
    "See:\n---\n",
  ])("is told from a message: %j", async (top) =>
    expect((await review(top + newFile("a.md", "A"))).files).toHaveLength(1),
  );
});

test.each([
  ["other files", { "lib/x.py": "x = 1\n" }],
  ["another text", { "a.py": "x = 1\n", "b.py": "b = 1\n" }],
])("an archive with %s is not taken for the repository", async (_name, files) => {
  const report = await withArchive(change({ "a.py": "def a():\n    pass\n" }, { "a.py": "b = 1\n" }).diff, files);
  expect(gapOf(report, "snapshot-mismatch").unfinished).toBe(true);
  expect(dimension(report, "Breaking changes").result).toBe("NOT ASSESSED");
});

describe("a report says only what is known", () => {
  test("rules say what they checked, and clear nothing that they cannot see", async () => {
    const report = await review(change({ "a.py": "a = 1\n", "b.py": "b = 1\n" }, { "a.py": "a = 2\n" }));
    for (const name of ["Security", "Correctness", "Breaking changes"])
      expect(dimension(report, name)).toMatchObject({
        result: "NOT ASSESSED",
        evidence: expect.stringMatching(/^Rules looked in 1 file/),
      });
    expect(report.overall.verdict).toBe("APPROVE");
  });

  test.each(["Main.scala", "deploy.ps1", "page.haml", "Makefile", "a.gleam", "node_modules/a/a.js"])(
    "%s is named, and not approved",
    async (path) => {
      const report = await review(newFile(path, "run") + HARMLESS);
      expect(gapOf(report, "source-unread").paths).toEqual([path]);
      expect(report.overall).toMatchObject({ verdict: "COMMENT", gate: "open", complete: true });
    },
  );

  test("clearing the last finding does not approve unread source", async () => {
    const { id, findings } = await review(INJECTION + newFile("Main.scala", "run"));
    await request(`/v1/reviews/${id}/findings/${findings[0].id}/clear`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ rationale: "The gateway checks it." }),
    });
    const { overall } = await (await request(`/v1/reviews/${id}?format=json`)).json();
    expect(overall).toMatchObject({ decision: "APPROVE", verdict: "COMMENT", gate: "open" });
  });
});
