import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readArchive } from "../../src/engine/ingest/snapshot/archive.ts";
import { makeRepository } from "../support/git.ts";
import { runs } from "./runs.ts";
import { file, pathOf, textOf } from "./trees.ts";

// Around the 100 and 155 bytes of a tar header's two name fields.
const LONG = [`${"d".repeat(97)}/`, `${"é".repeat(77)}/`, "n".repeat(40)];
const path = pathOf(...LONG).filter((one) => one.split("/").every((name) => Buffer.byteLength(name) < 250));
const files = fc.dictionary(path, file.map(textOf), { minKeys: 1, maxKeys: 6, noNullPrototype: true });

test("what tar and git archive pack is read back byte for byte", async () => {
  const { dir, git, gitBytes, write, environment } = makeRepository();
  const tar = (...flags) =>
    execFileSync("tar", [...flags, "--exclude=.git", "-cf", "-", "."], { cwd: dir, env: environment() });
  const archive = (format) => {
    git("add", "--all");
    return gitBytes("archive", `--format=${format}`, git("write-tree").trim());
  };
  const packers = {
    "tar's default": () => tar(),
    "pax, gzipped": () => tar("--format=pax", "-z"),
    "git archive": () => archive("tar"),
    "git archive, gzipped": () => archive("tgz"),
  };
  const property = fc.asyncProperty(files, fc.constantFrom(...Object.keys(packers)), async (texts, packer) => {
    for (const name of readdirSync(dir)) if (name !== ".git") rmSync(join(dir, name), { recursive: true });
    write(texts);
    const snapshot = await readArchive(new Blob([packers[packer]()]).stream());
    const read = snapshot.list().map((one) => [one, Buffer.from(snapshot.bytes(one)).toString()]);
    expect([Object.fromEntries(read), snapshot.gaps]).toEqual([texts, []]);
  });
  await fc.assert(property, runs(40));
});
