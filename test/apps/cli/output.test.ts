import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { OPTIONS } from "../../../src/service/options.ts";
import { makeFolder, makeRepository } from "../../support/git.ts";
import { describeWith } from "../../support/programs.ts";
import { DROP, INJECTED, orders, SHOP } from "../../support/shop.ts";
import { withCommand } from "./support.ts";

const command = withCommand();
function shop(edits = orders(INJECTED)) {
  const repo = makeRepository(SHOP);
  repo.write(edits);
  return repo.dir;
}

test("a pipe gets Markdown, and --fail-on alone makes the status 1, even if the reader has left", async () => {
  const dir = shop();
  const left = command.start(dir, ["--fail-on", "incomplete", "--fail-on=block", "--budget-ms.security", "5000"]);
  left.child.stdout.destroy();
  expect(await command.run(dir, [])).toMatchObject({ status: 0, out: expect.stringMatching(/^# Review: BLOCK/) });
  const { status, err } = await left.ended;
  expect([status, err.includes("EPIPE"), err.split("\n").at(-2)]).toEqual([
    1,
    false,
    "deep-review: --fail-on is met: block.",
  ]);
});

test("--output takes its format from the name, for a review and for an export", async () => {
  const [dir, out] = [shop(DROP), makeFolder()];
  expect(await command.run(dir, ["--output", join(out, "a.pdf")])).toMatchObject({ status: 0, out: "" });
  await command.run(dir, ["export", "-o", join(out, "b.sarif.json")]);
  expect(readFileSync(join(out, "a.pdf"), "latin1")).toMatch(/^%PDF-.*%%EOF\s*$/s);
  expect(JSON.parse(readFileSync(join(out, "b.sarif.json"), "utf8")).runs[0].results).not.toEqual([]);
});

test("the help names every option of the API that a user chooses", async () => {
  const { out } = await command.run(makeFolder(), ["--help"]);
  expect(Object.keys(OPTIONS).filter((name) => !out.includes(`--${name.replaceAll("_", "-")}`))).toEqual(["patches"]);
});

test("each mistake is named, with status 2", async () => {
  const dir = makeFolder();
  const cases = {
    "--failon gate": "Did you mean `--fail-on`?",
    "--fail-on blok": /`--fail-on` cannot be `blok`.*`block`/,
    "--title --json": "`--title` needs a value",
    "--depth": "`--depth` needs a value: standard",
    "--server=": "`--server` needs a value: URL",
    "--allow-empty=maybe": "`--allow-empty` cannot be `maybe`",
    "--allow-empty repo": "`repo` is not a file",
    "--rationale why clear": "Usage: deep-review clear",
    "-- audit": "`audit` is not a file",
    "gate --staged": "does not go with `gate`",
    "--model=off": "takes no value",
    "--staged --diff": "Give one of them",
    "--security --complexity": "`--focus` is given twice",
    "--json --format html": "`--format` is given twice",
    "--confirm": "does not go with a review",
    "--output no/such.md": "cannot be written",
    "--output a.doc": "gives no format",
    "--conventions none.md": "takes a file",
    "--sarif none.sarif": "`--sarif` takes a file",
    publsh: "Did you mean `publish`?",
    gate: "No review has been kept",
    "--staged": "needs git and a repository",
    12: "--repo owner/name",
  };
  for (const [line, expected] of Object.entries(cases))
    expect(await command.refusal(dir, line.split(" "))).toMatch(expected);
});

test("it keeps its files where the system says, and a folder that it cannot use costs only a gap", async () => {
  const dir = shop();
  const env = { XDG_CACHE_HOME: makeFolder(), XDG_DATA_HOME: makeFolder() };
  const [cold, warm] = [await command.json(dir, [], { env }), await command.json(dir, [], { env })];
  expect([cold.graph.cached, warm.graph.parsed, warm.findings]).toEqual([0, 0, cold.findings]);
  if (process.platform === "linux")
    expect(Object.values(env).flatMap((folder) => readdirSync(folder))).toEqual(["deep-review", "deep-review"]);
  const blocked = await command.json(dir, [], { env: { DEEP_REVIEW_HOME: join(dir, "README.md", "home") } });
  expect(blocked).toMatchObject({ stored: "no", findings: cold.findings, overall: { complete: true } });
  expect(blocked.gaps.at(-1)).toMatch(/README\.md.*could not be used/);
});

describeWith("script", "on a terminal", () => {
  test("the report is coloured, frames the code, spells out control characters, and ends with the verdict", async () => {
    const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const line = `${INJECTED} // \x1b]0;title\x07 \u202e\n  const token = "${secret}";`;
    const { status, out } = await command.run(shop(orders(line)), ["--fail-on", "gate"], { isTerminal: true });
    const [progress, report] = out.split(/\[2K(?!.*\[2K)/s);
    expect([status, progress]).toEqual([1, expect.stringMatching(/^[^\n]*Reading the change[^\n]*$/)]);
    expect(report).toContain("\x1b[31m");
    for (const raw of ["\x1b]", "\x07", "\u202e", secret]) expect(out).not.toContain(raw);
    const text = stripVTControlCharacters(report);
    expect(text).toMatch(/> 4 │ +res\.json.*\\u001b\]0;title/);
    expect(text).toMatch(/Not looked at.*--model.*Before merging.*src\/orders\.ts:4.*BLOCK .*Do not merge yet/s);
  });

  test("NO_COLOR and FORCE_COLOR are followed, and a PDF is refused", async () => {
    const dir = shop(DROP);
    const plain = await command.run(dir, [], { isTerminal: true, env: { NO_COLOR: "1", TERM: "dumb" } });
    expect([plain.out.includes("\x1b"), plain.out]).toEqual([false, expect.stringContaining("│ ALTER TABLE")]);
    expect((await command.run(dir, ["export"], { env: { FORCE_COLOR: "1" } })).out).toContain("\x1b[1mALTER TABLE");
    const pdf = await command.run(dir, ["--format", "pdf"], { isTerminal: true });
    expect([pdf.status, pdf.out]).toEqual([2, expect.stringContaining("--output review.pdf")]);
  });
});
