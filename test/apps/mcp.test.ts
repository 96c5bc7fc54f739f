import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { FAKE_TOKEN, INJECTION } from "../support/diffs.ts";
import { makeFolder, makeRepository, writeFiles } from "../support/git.ts";
import { startGitHub } from "../support/github.ts";
import { startServer } from "../support/server.ts";
import { withCommand } from "./cli/support.ts";

const PRICE = "export function price(amount: number) {\n  return amount;\n}\n";
const SHOP = {
  "src/price.ts": PRICE,
  "src/cart.ts": 'import { price } from "./price.ts";\nexport function total() {\n  return price(1);\n}\n',
  "src/routes.ts": 'import { total } from "./cart.ts";\napp.get("/total", (req, res) => res.json(total()));\n',
  "test/cart.test.ts": 'import { total } from "../src/cart.ts";\ntest("adds", () => expect(total()).toBe(1));\n',
};
const BREAKING = {
  "src/price.ts": PRICE.replace("amount: number", "amount: number, rate: number").replace("amount;", "amount * rate;"),
};

async function connected(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    tools: (await client.listTools()).tools,
    async call(name, args = {}) {
      const { structuredContent, content, isError } = await client.callTool({ name, arguments: args });
      return isError ? content[0].text : structuredContent;
    },
  };
}

describe("over standard input and output", () => {
  const command = withCommand();
  const inFolder = (cwd) => connected(new StdioClientTransport(command.launch(cwd, ["mcp"])));

  test("an agent asks before it edits, reviews, mends, and leaves nothing behind", async () => {
    const repository = makeRepository(SHOP);
    const { tools, call } = await inFolder(repository.dir);
    expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
      ["review", "callers", "impact", "tests"].map((name) => [name, true]),
    );
    expect((await call("review")).summary).toContain("no change");
    expect((await call("callers", { symbol: "price" })).symbols).toMatchObject([
      { at: "src/price.ts:1", callers: [{ at: "src/cart.ts:3", from: "total" }] },
    ]);
    expect((await call("impact", { symbol: "price" })).symbols).toMatchObject([
      { entry_points: [expect.stringContaining("/total")], tested: "tested" },
    ]);

    writeFiles(repository.dir, { ...BREAKING, "src/key.ts": `export const token = "${FAKE_TOKEN}";\n` });
    const review = await call("review");
    expect(review.gate).toBe("shut");
    expect(review.findings).toContainEqual(
      expect.objectContaining({ rule: "broken-caller", blocks: true, file: "src/price.ts" }),
    );
    expect(JSON.stringify(review)).not.toContain(FAKE_TOKEN);
    expect((await call("callers")).symbols).toMatchObject([{ change: "signature", callers: [{ broken: true }] }]);
    expect((await call("tests")).run).toEqual(["test/cart.test.ts"]);
    expect((await command.run(repository.dir, ["gate"])).status).toBe(1);

    writeFiles(repository.dir, {
      "src/cart.ts": SHOP["src/cart.ts"].replace("(1)", "(1, 1)"),
      "src/key.ts": "export {};\n",
    });
    expect(await call("review")).toMatchObject({ gate: "open", findings: [] });

    // What is gone or has moved has no callers of its own any more, but its tests must still run.
    writeFiles(repository.dir, {
      ...SHOP,
      "src/cost.ts": PRICE,
      "limits.json": "[1]\n",
      "test/new.test.ts": 'test("x", () => expect(1).toBe(2));\n',
    });
    rmSync(join(repository.dir, "src/price.ts"));
    expect((await call("callers")).symbols).toMatchObject([
      { symbol: "price", change: "removed", callers: [{ at: "src/cart.ts:3", broken: true }] },
    ]);
    expect(await call("tests")).toMatchObject({
      run: ["test/new.test.ts", "test/cart.test.ts"],
      unknown: expect.arrayContaining(["limits.json"]),
    });
    expect(readdirSync(command.temporary)).toEqual([]);
  });

  test("it reviews a branch of another folder, and says what is wrong with a call", async () => {
    const repository = makeRepository(SHOP);
    repository.commit(BREAKING);
    const folder = repository.dir;
    const { call } = await inFolder(makeFolder());
    expect((await call("review", { folder, base: "HEAD~1" })).gate).toBe("shut");
    writeFiles(folder, { "src/cart.ts": SHOP["src/cart.ts"].replace("(1)", "(1, 1)") });
    expect(await call("review", { folder, base: "HEAD~1" })).toMatchObject({
      gate: "open",
      summary: expect.stringContaining("2 files"),
    });
    for (const file of [join(folder, "src/price.ts"), "price.ts", "src/price.ts"])
      expect(await call("callers", { folder: join(folder, "src"), symbol: "price", file })).toMatchObject({
        symbols: [{ at: "src/price.ts:1" }],
        notes: [],
      });
    repository.commit({ "src/key.ts": `export const token = "${FAKE_TOKEN}";\n` });
    rmSync(join(folder, "src/key.ts"));
    const leaked = await call("review", { folder, base: "HEAD~1" });
    expect(leaked.findings).toMatchObject([{ rule: "hardcoded-secret", file: "src/key.ts" }]);
    expect(leaked.summary).not.toContain("did not finish");
    expect(await call("review")).toContain("is in no git repository");
    expect(await call("review", { folder, base: "--output=x" })).toContain("There is no commit");
    expect(await call("review", { folder, base: "HEAD", staged: true })).toContain("Give one of them");
    expect(await call("callers", { folder, symbol: "nothing" })).toContain("defines no `nothing`");
  });
});

describe("over HTTP, on workerd", () => {
  let [github, server] = [];
  beforeAll(async () => {
    github = await startGitHub();
    server = await startServer("workerd", { API_KEYS: "k1", GITHUB_API_URL: github.url });
  });
  afterAll(() => Promise.all([server.stop(), github.stop()]));
  const over = (headers) =>
    connected(new StreamableHTTPClientTransport(new URL(`${server.url}/mcp`), { requestInit: { headers } }));

  test("it reviews a diff or a pull request with the caller's own access", async () => {
    const pull = github.addRepository("acme/shop", SHOP).openPull({ edits: BREAKING });
    const { call } = await over({ authorization: "Bearer k1", "x-github-token": github.token });
    expect((await call("review", { diff: INJECTION })).findings).toMatchObject([{ rule: "sql-injection", line: 3 }]);
    expect((await call("review", { pr: pull.ref })).gate).toBe("shut");
    expect((await call("tests", { pr: pull.ref })).run).toEqual(["test/cart.test.ts"]);
    expect((await call("callers", { files: SHOP, symbol: "total" })).symbols[0].count).toBe(2);
    const busy = { ...SHOP, "test/a.test.ts": `import { price } from "../src/price.ts";\n${"price(1);\n".repeat(40)}` };
    expect((await call("tests", { files: busy, symbol: "price" })).run).toEqual([
      "test/a.test.ts",
      "test/cart.test.ts",
    ]);
    expect((await call("callers", { files: busy, symbol: "price" })).symbols[0].not_listed).toEqual({
      count: 11,
      among_them_in: ["test/a.test.ts"],
    });
    expect(await call("callers", { diff: INJECTION })).toContain("Send it as `files`");
    expect(await call("review")).toContain("Send a `diff`");
    expect(await (await over({ authorization: "Bearer k1" })).call("review", { pr: pull.ref })).toContain("GitHub");
    expect(pull.reviews).toEqual([]);
  });

  test("it needs a key, and refuses another origin", async () => {
    const statusWith = async (headers) =>
      (await fetch(`${server.url}/mcp`, { method: "POST", body: "{}", headers })).status;
    expect([
      await statusWith({}),
      await statusWith({ authorization: "Bearer k1", origin: "https://other.example" }),
    ]).toEqual([401, 403]);
  });
});
