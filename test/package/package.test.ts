import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { makeRepository, writeFiles } from "../support/git.ts";
import { startServer } from "../support/server.ts";

const examples = [...readFileSync("docs/library.md", "utf8").matchAll(/^```js\n(.*?)^```$/gms)].map(([, text]) => text);
let project;

async function run(program, args, { cwd = project, env } = {}) {
  const own = { PATH: process.env.PATH, HOME: project, npm_config_update_notifier: "false" };
  const running = promisify(execFile)(program, args, { cwd, env: { ...own, ...env } });
  const { stdout } = await running.catch((error) => Promise.reject(new Error(error.message + error.stdout)));
  return stdout;
}

function node(source, env) {
  writeFileSync(join(project, "example.mjs"), source);
  return run(process.execPath, ["example.mjs"], { env });
}

beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "deep-review-package-"));
  writeFiles(project, { "package.json": '{"type": "module", "dependencies": {"deep-review": "*"}}' });
  cpSync("samples/orders.diff", join(project, "change.diff"));
  // Not through `npm pack`, whose `prepack` could reinstall the packages that other tests are using.
  await run("npm", ["run", "prepare"], { cwd: "." });
  // The dependencies are copied from the checkout, so that no registry is needed.
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  for (const [path, { dev, devOptional }] of Object.entries(packages))
    if (path && !dev && !devOptional && existsSync(path)) cpSync(path, join(project, path), { recursive: true });
  const tarball = await run("npm", ["pack", "--ignore-scripts", "--silent", resolve(".")]);
  await run("tar", ["-xzf", tarball.trim()]);
  renameSync(join(project, "package"), join(project, "node_modules/deep-review"));
  // The first links the command, and the second fails if a dependency is missing.
  await run("npm", ["rebuild", "--ignore-scripts", "deep-review"]);
  await run("npm", ["ls", "--all"]);
}, 180_000);
afterAll(() => rmSync(project, { recursive: true, force: true }));

test("the install is under 100 MB, and has the notices of what it bundles", () => {
  const installed = join(project, "node_modules");
  const sizes = readdirSync(installed, { recursive: true }).map((path) => statSync(join(installed, path)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(100e6);
  const notices = readFileSync(join(installed, "deep-review/dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["@anthropic-ai/sdk", "@vscode/tree-sitter-wasm", "dejavu-fonts-ttf", "openai", "preact"])
    expect(notices).toMatch(new RegExp(`^${name} .*\\n\\n(?!=)`, "m"));
});

test("the installed command has every grammar, and the fonts of a PDF", async () => {
  const extensions = ["ts", "tsx", "js", "py", "go", "java", "rs", "cs", "php", "rb", "kt", "c", "cpp"];
  writeFiles(project, Object.fromEntries(extensions.map((extension) => [`code/a.${extension}`, "\n"])));
  const command = join(project, "node_modules/.bin/deep-review");
  const report = JSON.parse(await run(command, ["code", "--json"]));
  expect([report.graph.files, report.overall.complete]).toEqual([extensions.length, true]);
  expect(await run(command, ["export", "--format", "pdf"])).toMatch(/^%PDF-/);
});

test("the installed command serves reviews over HTTP and to an agent", async () => {
  const [command, env] = [join(project, "node_modules/.bin/deep-review"), { PATH: process.env.PATH, HOME: project }];
  const server = spawn(command, ["serve", "--port", "0"], { cwd: project, env });
  onTestFinished(() => server.kill("SIGKILL"));
  const [url] = /http:[^,]+/.exec(await once(server.stdout, "data"));
  const answer = await fetch(`${url}/v1/reviews`, { method: "POST", body: readFileSync("samples/orders.diff") });
  expect(await answer.text()).toContain("Review: BLOCK");

  const { dir } = makeRepository({ "run.py": "print(1)\n", "other.py": "\n" });
  writeFiles(dir, { "run.py": "def run():\n    return total\n" });
  const agent = new Client({ name: "test", version: "1" });
  await agent.connect(new StdioClientTransport({ command, args: ["mcp"], cwd: dir, env }));
  onTestFinished(() => agent.close());
  const { structuredContent } = await agent.callTool({ name: "review", arguments: {} });
  expect(structuredContent.findings).toMatchObject([{ rule: "unknown-name" }]);
});

test("the docs' examples run", async () => {
  const server = await startServer("deno", { API_KEYS: "the-key" });
  onTestFinished(() => server.stop());
  expect(examples).toHaveLength(2);
  for (const example of examples)
    expect(await node(example, { DEEP_REVIEW_URL: server.url, DEEP_REVIEW_KEY: "the-key" })).toMatch(
      /^Critical src\/routes\/orders\.ts:18\n/,
    );
});

test("the exported app serves the web page", async () => {
  const source = `import { createApp, diskAssets } from "deep-review";
    const request = new Request("http://localhost/", { headers: { accept: "text/html" } });
    console.log(await (await createApp(diskAssets).fetch(request, {})).text());`;
  expect(await node(source)).toMatch(/^<!doctype html>/i);
});

test("the client bundles for a browser", async () => {
  const stdin = { contents: 'export { Client } from "deep-review/client";', resolveDir: project };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", write: false });
  expect(outputFiles[0].text).not.toMatch(/["']node:|\bprocess\.env\b/);
});

test("the declarations are whole, and catch a wrong call", async () => {
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", target: "es2023", types: [] };
  writeFiles(project, {
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.ts"] }),
    "use.ts": `import { type Report, reportSchema } from "deep-review";
      import { Client } from "deep-review/client";
      const client = new Client({ url: "" });
      export const report: Report = reportSchema.parse(await client.review({ fail_on: ["gate"] }));
      await client.review({ fail_on: ["never"] });`,
  });
  const log = await run(resolve("node_modules/.bin/tsc"), []).catch(({ message }) => message);
  expect(log.match(/.*error TS.*/g)).toEqual([expect.stringMatching(/^use\.ts\(5,.*"never"/)]);
});
