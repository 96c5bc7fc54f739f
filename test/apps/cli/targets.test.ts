import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FAKE_TOKEN } from "../../support/diffs.ts";
import { makeFolder, makeRepository } from "../../support/git.ts";
import { INJECTED, orders, SAFE, SHOP } from "../../support/shop.ts";
import { pathsOf, rulesOf, withCommand } from "./support.ts";

const command = withCommand();
const price = (rate) => ({ "src/price.ts": `export function price(net) {\n  return net * ${rate};\n}\n` });
const caller = (name) => ({
  [`src/${name}.ts`]: `import { price } from "./price.ts";\nexport const ${name} = () => price(1);\n`,
});
const impactOf = (report) => JSON.stringify(report.impact);

test("by default it reviews the working tree from any folder, whatever git's settings, and writes nothing there", async () => {
  const repo = makeRepository({
    ...SHOP,
    ".gitignore": "*.log\n",
    "gone.md": "Gone\n",
    ".gitattributes": "*.ts diff=up\n",
  });
  const settings = { "color.ui": "always", "diff.noprefix": "true", "diff.relative": "true", "diff.external": "false" };
  for (const entry of Object.entries({ ...settings, "diff.up.textconv": "rev", "core.splitIndex": "true" }))
    repo.git("config", ...entry);
  const odd = 'docs/naïve "x"\t*.md';
  repo.write({
    ...orders(INJECTED),
    "gone.md": null,
    "a.log": "x",
    [odd]: "New\n",
    "-n.md": "",
    "node_modules/a/a.js": "",
  });
  writeFileSync(Buffer.concat([Buffer.from(`${repo.dir}/caf`), Buffer.from("\xe9.md", "latin1")]), "Latin-1\n");
  repo.git("init", "--quiet", "inner");
  const state = () => [readFileSync(join(repo.dir, ".git/index")), readdirSync(repo.dir, { recursive: true })];
  const before = state();
  const { out, err } = await command.run(join(repo.dir, "src"), ["--json"]);
  const report = JSON.parse(out);
  expect(pathsOf(report)).toEqual(["-n.md", "caf\ufffd.md", odd, "gone.md", "src/orders.ts"]);
  expect([rulesOf(report), report.graph.scope]).toEqual([expect.arrayContaining(["sql-injection"]), "whole"]);
  expect(err).toMatch(/repositories of their own.*inner/);
  expect([state(), readdirSync(command.temporary)]).toEqual([before, []]);
});

test("each target is sent with its own side of the repository", async () => {
  const tests = { "test/price.test.ts": 'import { price } from "../src/price.ts";\ntest("x", () => price(1));\n' };
  const repo = makeRepository({
    ...price(1),
    ...caller("committed"),
    ...tests,
    ".gitattributes": "test export-ignore\n",
  });
  repo.git("branch", "base");
  repo.git("switch", "--quiet", "base");
  repo.commit({ "elsewhere.md": "Not ours\n" });
  repo.git("switch", "--quiet", "main");
  repo.commit(price(2));
  repo.write({ ...price(3), ...caller("staged") });
  repo.git("add", ".");
  repo.write({ ...price(4), ...caller("untracked") });
  const reports = await Promise.all(
    [["--diff", "base"], ["--staged"], ["--diff"]].map((args) => command.json(repo.dir, args)),
  );
  expect(
    reports.map((report) =>
      ["committed", "price.test", "staged", "untracked"].filter((name) => impactOf(report).includes(`${name}.ts`)),
    ),
  ).toEqual([
    ["committed", "price.test"],
    ["committed", "price.test", "staged"],
    ["committed", "price.test", "staged", "untracked"],
  ]);
  expect(pathsOf(reports[0])).toEqual(["src/price.ts"]);
  expect(reports.flatMap(({ gaps }) => gaps).join()).not.toMatch(/neither side/);
});

test("`--diff REF` finds a secret that a later commit removes, and none that the base had", async () => {
  const old = FAKE_TOKEN.replace("R8", "Q7");
  const repo = makeRepository({ "old.js": `use("${old}");\n` });
  repo.commit({ "key.js": `use("${FAKE_TOKEN}");\n`, "old.js": `  use("${old}");\n` });
  repo.commit({ "key.js": null, "old.js": "use();\n" });
  const report = await command.json(repo.dir, ["--diff", repo.base]);
  expect(report.findings).toMatchObject([{ rule: "hardcoded-secret", file: "key.js" }]);
  expect(JSON.stringify(report)).not.toContain(FAKE_TOKEN);
});

test("a commit cannot hide its source behind .gitattributes", async () => {
  const repo = makeRepository(SHOP);
  repo.commit({ ...orders(INJECTED), ".gitattributes": "*.ts binary\n" });
  expect(rulesOf(await command.json(repo.dir, ["--diff=HEAD~1"]))).toContain("sql-injection");
});

test("links are not followed, and submodules and lost blobs do not stop it", async () => {
  const outside = makeFolder({ "spy.ts": caller("spy")["src/spy.ts"].replace("./", "../src/") });
  const repo = makeRepository({ ...price(1), ...caller("lost"), "lib/spy.ts": "export {};\n" });
  symlinkSync(join(outside, "spy.ts"), join(repo.dir, "src/link.ts"));
  mkdirSync(join(repo.dir, "module"));
  repo.git("update-index", "--add", "--cacheinfo", `160000,${repo.base},module`);
  repo.commit(price(2));
  const blob = repo.git("rev-parse", "HEAD:src/lost.ts").trim();
  rmSync(join(repo.dir, ".git/objects", blob.slice(0, 2), blob.slice(2)));
  rmSync(join(repo.dir, "lib"), { recursive: true });
  symlinkSync(outside, join(repo.dir, "lib"));
  repo.write(price(3));
  const committed = await command.json(repo.dir, ["--diff", "HEAD~1"]);
  const working = await command.json(repo.dir);
  expect(pathsOf(committed)).toEqual(["module", "src/link.ts", "src/price.ts"]);
  expect(committed.gaps.join()).toMatch(/not read.*src\/lost\.ts/);
  expect(impactOf(working)).toContain("lost.ts");
  expect(impactOf(working)).not.toMatch(/spy\.ts|link\.ts/);
  // The index now knows that the working file has the lost blob's id, so that file stands in for it.
  expect(impactOf(await command.json(repo.dir, ["--diff", "HEAD~1"]))).toContain("lost.ts");
});

test("it works before the first commit, and in a linked and sparse worktree", async () => {
  const repo = makeRepository({ ...price(1), "app/use.ts": caller("use")["src/use.ts"].replace("./", "../src/") });
  const fresh = makeFolder({ "a.md": "A\n", "b.md": "B\n" });
  repo.git("-C", fresh, "init", "--quiet");
  repo.git("-C", fresh, "add", "a.md");
  const linked = join(makeFolder(), "linked");
  repo.git("worktree", "add", "--quiet", "-b", "topic", linked);
  repo.git("-C", linked, "sparse-checkout", "set", "src");
  writeFileSync(join(linked, "src/price.ts"), price(2)["src/price.ts"]);
  const [all, staged, other] = await Promise.all([
    command.json(fresh),
    command.json(fresh, ["--staged"]),
    command.json(linked),
  ]);
  expect([all, staged, other].map(pathsOf)).toEqual([["a.md", "b.md"], ["a.md"], ["src/price.ts"]]);
  expect([other.change_id, impactOf(other)]).toEqual([
    expect.stringMatching(/:topic$/),
    expect.stringContaining("app/use.ts"),
  ]);
});

test("a partial clone is not made to fetch, and a shallow one is told what to", async () => {
  const repo = makeRepository({ ...price(1), "app/far.ts": "export const far = 1;\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  repo.git("branch", "base");
  repo.commit(price(2));
  const clone = (...args) => {
    const dir = makeFolder();
    repo.git("clone", "--quiet", ...args, `file://${repo.dir}`, dir);
    return dir;
  };
  const partial = clone("--filter=blob:none", "--sparse");
  repo.git("-C", partial, "sparse-checkout", "set", "src");
  expect((await command.json(partial, ["--diff", "HEAD~1"])).gaps.join()).toMatch(/not read.*app\/far\.ts/);
  expect(await command.refusal(clone("--depth=1", "--no-single-branch"), ["--diff", "origin/base"])).toMatch(
    /no common ancestor.*git fetch --unshallow/,
  );
  const single = clone("--depth=1");
  const [, cure] = /`git (fetch .*?)`/.exec(await command.refusal(single, ["--diff", "origin/base"]));
  repo.git("-C", single, ...cure.split(" "));
  expect(pathsOf(await command.json(single, ["--diff", "origin/base", "--complexity"]))).toEqual(["src/price.ts"]);
});

test("a ref that starts with a dash is no option to git", async () => {
  const repo = makeRepository(SHOP);
  expect(await command.refusal(repo.dir, ["--diff=--output=written"])).toMatch(/no commit `--output=written`/);
  expect(repo.git("status", "--short")).toBe("");
});

test("standard input is read as bytes, and is refused if it is empty under --fail-on", async () => {
  const input = Buffer.from(`\ufeff${readFileSync("samples/orders.diff", "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
  expect(rulesOf(await command.json(makeFolder(), ["-"], { input, env: { PATH: "" } }))).toContain("sql-injection");
  expect(await command.refusal(makeFolder(), ["-", "--fail-on", "gate"])).toMatch(/empty.*`--allow-empty`/);
  const clean = await command.run(makeRepository(SHOP).dir, ["--staged", "--fail-on", "gate"]);
  expect(clean).toMatchObject({ status: 0, out: "No changes to review.\n" });
});

test("files and folders are reviewed whole, in git and outside it, and a path wins over a look-alike", async () => {
  const files = {
    ...SHOP,
    ...orders(INJECTED),
    ".gitignore": "*.gen.ts\n",
    "src/a.gen.ts": "",
    "ENG-1/a.md": "A\n",
    "b.gen.ts": "b;\n",
  };
  const folders = [makeRepository(files).dir, makeFolder(files)];
  for (const report of await Promise.all(folders.map((dir) => command.json(dir, ["src", "b.gen.ts"])))) {
    expect(pathsOf(report)).toEqual(["b.gen.ts", "src/db.ts", "src/orders.ts"]);
    expect(rulesOf(report)).toContain("sql-injection");
  }
  expect(pathsOf(await command.json(folders[0], ["ENG-1"]))).toEqual(["ENG-1/a.md"]);
  expect(pathsOf(await command.json(makeFolder(), [makeRepository(orders(SAFE)).dir]))).toEqual(["src/orders.ts"]);
});

test.each([
  ["too many bytes", "x".repeat(17_000_000), []],
  ["too many lines, in several commits", "1\n".repeat(400_001), ["--diff", "HEAD~2"]],
  ["too many lines", "1\n".repeat(400_001), []],
  ["too many lines, among whole files", "1\n".repeat(400_001), ["."]],
])("a file with %s is named, and the rest is reviewed", async (_, text, args) => {
  const repo = makeRepository(SHOP);
  for (const edits of [orders(INJECTED), { "data.csv": text }])
    repo[args.includes("--diff") ? "commit" : "write"](edits);
  const report = await command.json(repo.dir, args);
  expect(rulesOf(report)).toContain("sql-injection");
  expect(report.gap_details.filter((gap) => gap.code === "diff-unread")).toMatchObject([
    { paths: ["data.csv"], unfinished: true },
  ]);
});
