import { readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, describe, expect, test, vi } from "vitest";
import { listCommit } from "../../../src/apps/cli/git/files.ts";
import { Git } from "../../../src/apps/cli/git/git.ts";
import { ParserThreads } from "../../../src/apps/cli/parser-threads.ts";
import { keyOfFacts } from "../../../src/code/graph/facts/codec.ts";
import { entryOfFile, FactLoader, wantedText } from "../../../src/code/graph/loader.ts";
import { readArchive } from "../../../src/engine/ingest/snapshot/archive.ts";
import { snapshotOfListed } from "../../../src/engine/ingest/snapshot/listed.ts";
import { diskAssets } from "../../../src/entry/disk-assets.ts";
import { registry } from "../../../src/languages/index.ts";
import { Budget } from "../../../src/shared/budget.ts";
import { makeFolder, makeRepository } from "../../support/git.ts";
import { tarGz } from "../../support/repository.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";
import { rulesOf, withCommand } from "./support.ts";

const budget = () => new Budget(Infinity, new AbortController().signal);
const textIn = (tree, path) => Buffer.from(tree.get(path).content()).toString();

describe("the files of a repository", () => {
  afterEach(() => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });

  /** Each `run()` has only what is on disk, as a new process does. All files count as long since saved. */
  function start(files) {
    const repository = makeRepository(files);
    vi.stubEnv("DEEP_REVIEW_HOME", makeFolder());
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    const run = () => import(/* @vite-ignore */ `${resolve("src/apps/cli/tree.ts")}?${crypto.randomUUID()}`);
    return { repository, git: new Git(repository.dir, repository.environment()), run };
  }

  test("an edit that keeps a file's size and time is seen, in a new process and in the same one", async () => {
    const { repository, git, run } = start({ "a.ts": "one();\n" });
    const edit = (text) => {
      repository.write({ "a.ts": text });
      utimesSync(join(repository.dir, "a.ts"), 1000, 1000);
    };
    edit("one();\n");
    await (await run()).treeInFolder(git, []);
    edit("two();\n");
    const { treeInFolder } = await run();
    expect(textIn(await treeInFolder(git, []), "a.ts")).toBe("two();\n");
    edit("six();\n");
    const snapshot = snapshotOfListed(await treeInFolder(git, []));
    expect([...(await snapshot.search(["two", "six"], () => true))]).toEqual([["a.ts", ["six"]]]);
  });

  test("a review reads the files as they were when it began", async () => {
    const names = Array.from({ length: 12 }, (_, at) => `${at}.ts`);
    const { repository, git, run } = start(Object.fromEntries(names.map((name) => [name, `// ${name}\n`])));
    repository.write({ "0.ts": "// edited\n", "new.ts": "// new\n" });
    await (await run()).treeInFolder(git, ["new.ts"]);
    const working = await (await run()).treeInFolder(git, ["new.ts"]);
    const committed = await (await run()).treeInGit(git, listCommit(git, "HEAD"));
    repository.write(Object.fromEntries([...names, "new.ts"].map((name, at) => [name, at % 2 ? null : "// 9.xx\n"])));
    expect(["0.ts", "1.ts", "2.ts", "new.ts"].map((name) => textIn(working, name))).toEqual([
      "// edited\n",
      "// 1.ts\n",
      "// 2.ts\n",
      "// new\n",
    ]);
    expect(names.map((name) => textIn(committed, name))).toEqual(names.map((name) => `// ${name}\n`));
  });

  test("they make the snapshot that their archive does", async () => {
    const files = {
      "a.ts": "export const größe = 1;\r\n",
      "bom.ts": Buffer.from("\ufeffconst größe = 2;\n", "utf16le"),
      "data.json": `${"[1]\n".repeat(262_144)} `,
      "huge.ts": `${"//.\n".repeat(262_144)} `,
      "logo.png": Buffer.alloc(500),
      "node_modules/x/index.js": "größe",
      "packed.ts": Buffer.alloc(500),
      "wide.ts": Buffer.from("const wide = 2;\n", "utf16le"),
    };
    const { git, run } = start(files);
    const describe = async (one) => ({
      files: await Promise.all(
        one.list().map(async (path) => [path, one.size(path), one.isBinary(path), await one.read(path)]),
      ),
      found: await one.search(["größe", "wide"], () => true),
      gaps: one.gaps,
      hasAllSource: one.hasAllSource,
    });
    const expected = await describe(await readArchive(new Blob([await tarGz(files)]).stream()));
    expect([expected.gaps.length, expected.found.size]).toEqual([3, 2]);
    for (const _ of ["cold", "warm"])
      expect(await describe(snapshotOfListed(await (await run()).treeInGit(git, listCommit(git, "HEAD"))))).toEqual(
        expected,
      );
  });
});

describe("the built command", () => {
  const command = withCommand();

  test("a damaged cache, its compiled code included, changes nothing", async () => {
    const repository = makeRepository(SHOP);
    repository.write(orders(INJECTED));
    const first = await command.json(repository.dir);
    const cache = join(command.home, ".cache/deep-review");
    expect(readdirSync(join(cache, "code"))).toHaveLength(1);
    for (const name of readdirSync(cache, { recursive: true }).filter((one) => statSync(join(cache, one)).isFile())) {
      const bytes = readFileSync(join(cache, name));
      writeFileSync(join(cache, name), bytes.fill("7", bytes.length >> 1, (bytes.length >> 1) + (bytes.length >> 4)));
    }
    expect(rulesOf(first)).toContain("sql-injection");
    expect((await command.json(repository.dir)).findings).toEqual(first.findings);
  });

  test.skipIf(availableParallelism() < 2)("a thread gives the facts that the main one does", async () => {
    const threads = new ParserThreads(pathToFileURL(command.launch(".", []).args[0]));
    const [path, text] = Object.entries(orders(INJECTED))[0];
    const dialect = registry.dialectOf(path);
    const job = { path, text, id: "1", key: keyOfFacts(dialect, "1") };
    threads.start(1);
    expect(await vi.waitUntil(() => threads.offer(job), { timeout: 20_000 })).toBe(
      await entryOfFile(job.key, dialect, text, diskAssets, budget()),
    );
    expect(await threads.offer({ ...job, path: "bin/run" })).toBe(null);
  });
});

test("a file that a thread gives back is parsed on the main one, and keeps its place", async () => {
  const cache = { getMany: async (keys) => keys.map(() => null), putMany: async () => {} };
  const threads = { start() {}, offer: ({ path }) => (path === "b.ts" ? null : Promise.resolve(null)) };
  const loader = new FactLoader(registry, { ...diskAssets, threads }, cache, budget());
  const files = await loader.load(["a", "b", "c"].map((name) => wantedText(`${name}.ts`, `function ${name}() {}`)));
  expect(files.map(({ facts }) => facts.definitions[0].name)).toEqual(["a", "b", "c"]);
});
