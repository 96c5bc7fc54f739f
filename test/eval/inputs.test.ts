import { renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { readArguments } from "../../eval/arguments.ts";
import { findClone, submissionOf } from "../../eval/clones.ts";
import { readLabels } from "../../eval/labels.ts";
import { makeFolder } from "../support/git.ts";
import { labelledPull } from "./support.ts";

test("labels are read as people save them, and a bad line is named", () => {
  const { pull } = labelledPull();
  const line = JSON.stringify(pull);
  const folder = makeFolder({
    wide: Buffer.from(`\ufeff${line}\r\n\r\n`, "utf16le"),
    bad: `${line}\n${JSON.stringify({ ...pull, head_sha: "--output=x" })}\n`,
  });
  expect(readLabels(join(folder, "wide"))).toEqual([pull]);
  expect(() => readLabels(join(folder, "bad"))).toThrow(/Line 2 .*head_sha/s);
});

test("a clone is found under its bare name, and a missing clone or commit is named", () => {
  const { pull, folder } = labelledPull();
  renameSync(join(folder, "acme+shop"), join(folder, "shop.git"));
  expect(findClone(folder, pull)).toBe(join(folder, "shop.git"));
  expect(() => findClone(folder, { ...pull, repo: "acme/other" })).toThrow("no clone of acme/other");
  expect(() => findClone(folder, { ...pull, base_sha: "abcdef012" })).toThrow("lacks commit abcdef012");
});

test("git's settings do not change the diff", async () => {
  const { pull, repository } = labelledPull();
  const plain = await submissionOf(repository.dir, pull);
  for (const setting of ["diff.context 0", "diff.noprefix true", "color.ui always", "diff.external false"])
    repository.git("config", ...setting.split(" "));
  expect((await submissionOf(repository.dir, pull)).diff).toEqual(plain.diff);
  expect(plain.snapshot.list()).toHaveLength(2);
});

test("options choose pull requests and variants, and wrong ones are refused", () => {
  const { args } = labelledPull();
  expect(readArguments([...args, "--only", "shop#98765"]).pulls).toHaveLength(1);
  expect(readArguments([...args, "--variants", "no-graph"]).variants).toEqual(["no-graph"]);
  expect(() => readArguments([...args, "--only", "98765,7"])).toThrow("have no 7");
  expect(() => readArguments([...args, "--variants", "fast"])).toThrow("variants");
});

test("recordings are refused inside the repository, even through a link", () => {
  const { args, folder } = labelledPull();
  symlinkSync(import.meta.dirname, join(folder, "link"));
  expect(() => readArguments([...args, "--recordings", join(folder, "link/new")])).toThrow("outside this repository");
});

test("a key in the shell is never used", () => {
  const { args, folder } = labelledPull();
  vi.stubEnv("ANTHROPIC_API_KEY", "for-another-tool");
  onTestFinished(() => vi.unstubAllEnvs());
  writeFileSync(join(folder, "vars"), "API_KEYS=one\n");
  expect(() => readArguments([...args, "--live", "--env-file", join(folder, "vars")])).toThrow(
    "needs ANTHROPIC_API_KEY",
  );
});
