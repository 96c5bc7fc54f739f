import { expect, test } from "vitest";
import { newFile } from "../../../support/diffs.ts";
import { reviewChange } from "../../../support/repository.ts";
import { linesReported } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const README = { "README.md": "# Shop\n" };

async function reported(path, code, files) {
  const report = await review({
    diff: newFile(path, code),
    ...(files && { files: { [path]: `${code}\n`, ...files } }),
  });
  return linesReported(report, "undocumented-setting");
}

test.each([
  ["a.ts", "\tconst size = process.env.POOL_SIZE;"],
  ["a.js", 'const size = Deno.env.get("POOL_SIZE");'],
  ["a.py", 'size = os.environ.get("POOL_SIZE", 1)'],
  ["a.go", 'package a; var size = os.Getenv("POOL_SIZE")'],
  ["A.java", 'class A { String size = System.getenv("POOL_SIZE"); }'],
  ["src/a.rs", 'fn size() -> bool { std::env::var("POOL_SIZE").is_ok() }'],
  ["A.cs", 'class A { string size = Environment.GetEnvironmentVariable("POOL_SIZE"); }'],
  ["a.php", "<?php $size = getenv('POOL_SIZE');"],
  ["a.rb", 'size = ENV.fetch("POOL_SIZE")'],
])("a new variable in %s is found", async (path, code) => {
  expect(await reported(path, code, README)).toEqual([1]);
});

test.each([
  ["a document names it", { "docs/setup.md": "Set `POOL_SIZE`.\n" }],
  ["the example env file names it", { ...README, ".env.example": "POOL_SIZE=4\n" }],
  ["other code already read it", { ...README, "b.ts": "use(process.env.POOL_SIZE);\n" }],
  ["no documents came", {}],
  ["only the diff came", null],
])("it is silent when %s", async (_name, files) => {
  expect(await reported("a.ts", "use(process.env.POOL_SIZE);", files)).toEqual([]);
});

test("standard variables, writes and comments are no new settings", async () => {
  const code = 'use(process.env.NODE_ENV);\nprocess.env.POOL_SIZE = "1";\n// process.env.OLD_SIZE';
  expect(await reported("a.ts", code, README)).toEqual([]);
});

test("a variable of the request is no setting", async () => {
  expect(await reported("a.py", 'peer = environ.get("REMOTE_ADDR")', README)).toEqual([]);
});

test("it speaks only where the file's older settings are documented", async () => {
  const code = (...names) => ({ "a.ts": names.map((name) => `use(process.env.${name});\n`).join("") });
  const older = ["MAIL_HOST", "MAIL_PORT", "MAIL_USER"];
  const count = async (readme) => {
    const report = await reviewChange({ "README.md": readme, ...code(...older) }, code(...older, "POOL_SIZE"));
    return linesReported(report, "undocumented-setting").length;
  };
  expect([await count("# Shop\n"), await count(`Set ${older.join(", ")}.\n`)]).toEqual([0, 1]);
});
