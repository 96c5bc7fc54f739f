import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mend } from "../../../src/apps/cli/fix/mend.ts";
import { chosenOffers } from "../../../src/apps/cli/fix/offers.ts";
import { WorkingFile } from "../../../src/apps/cli/fix/working-file.ts";
import { digestOfLines } from "../../../src/engine/text-digest.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { decodeText, splitLines } from "../../../src/shared/text.ts";
import { FAKE_TOKEN, newFile } from "../../support/diffs.ts";
import { makeFolder, makeRepository } from "../../support/git.ts";
import { review } from "../../support/service.ts";
import { withCommand } from "./support.ts";

const script = (operator, stop) =>
  `// café\nexport function same(a, b) {\n${stop}  if (a ${operator} b) return 1;\n  return a.x ${operator} b.x;\n}`;
const [BROKEN, MENDED] = [script("==", "  debugger;\n"), script("===", "")];

describe("the command", () => {
  const command = withCommand();

  test("mends files however they are saved, in steps and only once", async () => {
    const wide = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}\r\n`, "utf16le");
    const forms = {
      "src/plain.js": (text) => Buffer.from(text),
      "src/windows.js": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
      "src/mixed.js": (text) => Buffer.from(`${text.replace("{\n", "{\r\n")}\n`),
      "src/latin.js": (text) => Buffer.from(`${text}\n`, "latin1"),
      "src/little.js": wide,
      "src/big.js": (text) => wide(text).swap16(),
      "src/part.vue": (text) => Buffer.from(`<template><p>é</p></template>\n<script>\n${text}\n</script>\n`),
    };
    const saved = (text) => Object.fromEntries(Object.entries(forms).map(([path, form]) => [path, form(text)]));
    const repo = makeRepository({ "README.md": "# Shop\n" });
    repo.write(saved(BROKEN));
    fs.chmodSync(join(repo.dir, "src/plain.js"), 0o751);
    const now = () => Object.fromEntries(Object.keys(forms).map((one) => [one, fs.readFileSync(join(repo.dir, one))]));
    const fix = (...args) => command.run(join(repo.dir, "src"), ["fix", ...args]);

    const { findings } = await command.json(repo.dir);
    const { id } = findings.find(({ rule, file }) => rule === "leftover-debugger" && file === "src/plain.js");
    expect((await fix("--dry-run")).out).toContain("+  if (a === b) return 1;");
    expect(now()).toEqual(saved(BROKEN));
    expect((await fix(id)).out).toBe(
      `--- a/src/plain.js\n+++ b/src/plain.js\n@@ -3,1 +2,0 @@ ${id} leftover-debugger\n-  debugger;\n`,
    );
    expect((await fix()).status).toBe(0);
    expect(await fix()).toEqual({ status: 0, out: "", err: "These replacements have been applied already.\n" });
    expect(now()).toEqual(saved(MENDED));
    expect(fs.statSync(join(repo.dir, "src/plain.js")).mode & 0o777).toBe(0o751);
    expect(fs.readdirSync(join(repo.dir, "src"))).toHaveLength(7);
  });

  test("follows a server's review of what is staged, and leaves what is cleared or has changed", async () => {
    const { url } = await command.serve({ ALLOW_ANONYMOUS: "true" });
    const repo = makeRepository({ ".gitattributes": "*.js eol=crlf\n" });
    const stop = (name) => `${name}();\r\ndebugger;\r\n`;
    repo.write({ "a.js": stop("a"), "b.js": stop("b"), "c.js": stop("c") });
    repo.git("add", "--all");
    repo.write({ "b.js": `${stop("b")}more();\r\n` });
    const { id, findings } = await command.json(repo.dir, ["--staged", "--server", url]);
    const cleared = findings.find(({ rule, file }) => rule === "leftover-debugger" && file === "c.js").id;
    await fetch(`${url}/v1/reviews/${id}/findings/${cleared}/clear`, {
      method: "POST",
      body: '{"rationale": "Meant"}',
    });
    expect(await command.refusal(repo.dir, ["fix"])).toContain(`--server ${url}`);
    const { status, err } = await command.run(repo.dir, ["fix", "--server", url]);
    expect([status, err]).toEqual([1, expect.stringMatching(/at b\.js:2: it has changed since the review/)]);
    const texts = ["a.js", "b.js", "c.js"].map((path) => fs.readFileSync(join(repo.dir, path), "utf8"));
    expect(texts).toEqual(["a();\r\n", `${stop("b")}more();\r\n`, stop("c")]);
  });
});

test("only a plain file inside the working tree is opened, and a failed write leaves it whole", () => {
  const outer = fs.realpathSync(makeFolder({ "x.js": "", "repo/.git/config": "", "repo/src/a.js": "old" }));
  const root = join(outer, "repo");
  fs.symlinkSync("../x.js", join(root, "link.js"));
  fs.symlinkSync("..", join(root, "up"));
  for (const path of ["../x.js", join(outer, "x.js"), "src/../../x.js", ".git/config", ".GIT/config"])
    expect(() => new WorkingFile(root, path), path).toThrow("not a path inside");
  for (const path of ["link.js", "up/x.js"]) expect(() => new WorkingFile(root, path), path).toThrow("link");
  const file = new WorkingFile(root, "src/a.js");
  fs.writeFileSync(join(root, "src/a.js"), "saved");
  expect(() => file.replaceWith(Buffer.from("new"))).toThrow("was saved while");
  fs.chmodSync(join(root, "src/a.js"), 0o444);
  expect(() => file.replaceWith(Buffer.from("new"))).toThrow("read-only");
  expect([fs.readdirSync(join(root, "src")), fs.readFileSync(join(root, "src/a.js"), "utf8")]).toEqual([
    ["a.js"],
    "saved",
  ]);
});

const at = (line, text, end = line) => ({ line, end_line: end, text });

test.each([
  ["overlaps", "a.js", "a();\nb();\n", [at(1, "c();", 2), at(2, "d();")], "c();\n", "same lines"],
  [
    "empties a block",
    "a.py",
    "if a:\n    b()\n    c()\nd()\n",
    [at(2, ""), at(3, "")],
    "if a:\n    c()\nd()\n",
    "parse",
  ],
  ["breaks a notebook", "a.ipynb", '{"cells": [\n"x"\n]}\n', [at(2, "x")], '{"cells": [\n"x"\n]}\n', "parse"],
  ["hides a character", "a.js", "a();\n", [at(1, "a(); // \u202e")], "a();\n", "invisible"],
  ["lies past the end", "a.js", "a();\n", [at(2, "b();")], "a();\n", "no such lines"],
  ["has an accent for Latin-1", "a.js", "// \xe9\na();\n", [at(2, "é();")], "// \xe9\na();\n", "encoding"],
])("a replacement that %s is left", async (_, path, before, offers, after, why) => {
  const bytes = Buffer.from(before, "latin1");
  const digest = { sha256: await digestOfLines(splitLines(decodeText(bytes)), []), masked_lines: [] };
  const mending = await mend({ path, bytes, digest, offers, earlier: [] }, diskAssets);
  expect(mending.bytes.toString("latin1")).toBe(after);
  expect(mending.left).toEqual([{ offer: offers.at(-1), why: expect.stringContaining(why) }]);
});

test("a secret is neither overwritten nor open to guesses through the digest", async () => {
  const text = (token) => `export const ok = given == "${token}";\ndebugger;\n`;
  const [report, other] = await Promise.all(
    [FAKE_TOKEN, FAKE_TOKEN.replace(/.$/, "Q")].map((token) => review(newFile("a.js", text(token)))),
  );
  const { text_digest: digest } = report.files[0];
  expect(digest).toEqual({ ...other.files[0].text_digest, masked_lines: [1] });
  const offers = [...chosenOffers(report, []), at(1, 'export const ok = given === "";')];
  const input = { path: "a.js", bytes: Buffer.from(text(FAKE_TOKEN)), digest, offers, earlier: [] };
  expect(String((await mend(input, diskAssets)).bytes)).toBe(text(FAKE_TOKEN).replace("debugger;\n", ""));
});
