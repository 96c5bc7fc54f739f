import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { FAKE_TOKEN } from "../support/diffs.ts";
import { makeFolder, makeRepository } from "../support/git.ts";
import { describeWith } from "../support/programs.ts";
import { freePort, startServer } from "../support/server.ts";

const page = readFileSync("docs/ci.md", "utf8");
const blocksOf = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, "gms"))].map(([, text]) => text);
const [script] = blocksOf("sh");
const [workflow, pipeline] = blocksOf("yaml").map((text) => parse(text));
const [checkoutStep, reviewStep] = workflow.jobs["deep-review"].steps;
const gitlabJob = pipeline["deep-review"];

const KEY = "key-of-the-job";
const route = (query) =>
  `orders.get("/orders", async (req, res) => {\n  const { rows } = await db.query(${query});\n\n  res.json(rows);\n});\n`;
const SAFE = route('"SELECT id FROM orders"');
const INJECTION = { "src/orders.ts": route(`"SELECT id FROM orders WHERE status = '" + req.query.status + "'"`) };
const CLEAN = { "README.md": "# Shop\n\nIt sells things.\n" };

let server;
let requests = 0;
beforeAll(async () => {
  server = await startServer("deno", { API_KEYS: `ci=${KEY}` });
});
afterAll(() => server?.stop());

async function run(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (log += text));
  const [status] = await once(child, "close");
  return { status, log };
}

/** A request whose target branch has gained a commit since the two parted. */
function openRequest(changes, target = "main") {
  const repository = makeRepository({ ".ci/deep-review.sh": script, "src/orders.ts": SAFE, "README.md": "# Shop\n" });
  // Enough history for a shallow clone to leave some out.
  repository.commit();
  repository.commit();
  const base = repository.commit();
  repository.git("branch", "--move", target);
  const targetSha = repository.commit({ "src/elsewhere.ts": "export const elsewhere = 1;\n" });
  repository.git("switch", "--quiet", "--create", "feature", base);
  repository.commit(changes);
  return { ...repository, base, target, targetSha, number: ++requests };
}

function checkOut(request, { depth, isMerged }) {
  request.git("switch", "--quiet", "--force-create", "built", isMerged ? request.target : "feature");
  if (isMerged) request.git("merge", "--quiet", "--no-ff", "--no-edit", "feature");
  const dir = makeFolder();
  const limit = depth > 0 ? [`--depth=${depth}`, "--no-single-branch"] : [];
  request.git("clone", "--quiet", ...limit, `file://${request.dir}`, dir);
  request.git("switch", "--quiet", "feature");
  return dir;
}

function actions(request, given) {
  const contexts = {
    "vars.DEEP_REVIEW_URL": given.url,
    "secrets.DEEP_REVIEW_KEY": given.key,
    "github.base_ref": given.base ?? request.target,
    "github.repository": "acme/shop",
    "github.event.pull_request.number": request.number,
    "github.event.pull_request.title": given.title,
  };
  const expand = (text) => text.replace(/\$\{\{ (.*?) \}\}/g, (_, name) => contexts[name] ?? expect.unreachable(name));
  const runner = makeFolder({ step: expand(reviewStep.run), summary: "" });
  const env = Object.fromEntries(Object.entries(reviewStep.env).map(([name, value]) => [name, expand(value)]));
  return {
    cwd: checkOut(request, { depth: given.depth ?? checkoutStep.with["fetch-depth"] ?? 1, isMerged: true }),
    command: ["bash", "-e", join(runner, "step")],
    env: { ...env, GITHUB_STEP_SUMMARY: join(runner, "summary") },
    reportPath: join(runner, "summary"),
  };
}

const gitlab = (isMerged) => (request, given) => {
  const cwd = checkOut(request, { depth: given.depth ?? Number(gitlabJob.variables.GIT_DEPTH ?? 20), isMerged });
  return {
    cwd,
    command: ["sh", "-e", "-c", gitlabJob.script.join("\n")],
    env: {
      DEEP_REVIEW_URL: given.url,
      DEEP_REVIEW_KEY: given.key,
      CI_MERGE_REQUEST_TARGET_BRANCH_SHA: isMerged ? (given.base ?? request.targetSha) : "",
      CI_MERGE_REQUEST_DIFF_BASE_SHA: given.base ?? request.base,
      CI_MERGE_REQUEST_PROJECT_PATH: "acme/shop",
      CI_MERGE_REQUEST_IID: String(request.number),
      CI_MERGE_REQUEST_TITLE: given.title,
    },
    reportPath: join(cwd, gitlabJob.artifacts.paths[0]),
  };
};

/** Answers as something other than a healthy service would, and keeps what it was sent. */
async function standIn(status, headers, body) {
  const forms = [];
  const http = createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray());
    forms.push(await new Response(bytes, { headers: { "content-type": request.headers["content-type"] } }).formData());
    response.writeHead(status, headers).end(body);
  }).listen(0, "127.0.0.1");
  await once(http, "listening");
  onTestFinished(() => void http.close());
  return { url: `http://127.0.0.1:${http.address().port}`, forms };
}

const addressIn = (log) => /^Review: (http\S+)$/m.exec(log)[1];
async function storedReview(log) {
  const response = await fetch(`${addressIn(log)}?format=json`, { headers: { authorization: `Bearer ${KEY}` } });
  return response.json();
}

describeWith("curl", "the jobs in docs/ci.md", () => {
  describe.each([
    ["GitHub Actions", actions],
    ["GitLab, on the source branch", gitlab(false)],
    ["GitLab, on the merged result", gitlab(true)],
  ])("%s", (_, system) => {
    async function runJob(request, { prepare, env: extra, ...given } = {}) {
      const job = system(request, { url: server.url, key: KEY, title: "Change the shop", ...given });
      const { cwd, command, env, reportPath } = job;
      prepare?.(cwd);
      const result = await run(command[0], command.slice(1), {
        cwd,
        env: { ...request.environment(), ...env, ...extra },
      });
      expect(result.log).not.toContain(KEY);
      return { ...result, cwd, report: existsSync(reportPath) ? readFileSync(reportPath, "utf8") : "" };
    }

    async function expectFailure(given, cause, changes = CLEAN) {
      const { status, log, report } = await runJob(openRequest(changes), given);
      expect(log).toMatch(cause);
      expect({ status, report }).toEqual({ status: 1, report: "" });
    }

    test("a clean change passes, and only the request's own files are reviewed", async () => {
      const { status, log, report } = await runJob(openRequest(CLEAN), { url: `${server.url}/` });
      expect(status, log).toBe(0);
      expect(report).toMatch(/^# Review: APPROVE\n/);
      expect(log).toContain(report);
      expect((await storedReview(log)).files.map(({ path }) => path)).toEqual(["README.md"]);
    });

    test("a secret that a later commit removes fails", async () => {
      const request = openRequest({ "src/key.ts": `use("${FAKE_TOKEN}");\n` });
      request.commit({ ...CLEAN, "src/key.ts": null });
      const { status, log } = await runJob(request);
      expect(log).toContain("is committed, and removed again");
      expect(log).not.toContain(FAKE_TOKEN);
      expect(status).toBe(1);
    });

    test("an injection fails until the printed line clears it, for that request alone", async () => {
      const request = openRequest(INJECTION);
      const shut = await runJob(request);
      expect(shut.log).toContain("deep-review: The gate is shut.");
      expect(shut.status).toBe(1);
      expect(shut.report).toMatch(/S1.*reaches a SQL statement/);
      if (system !== actions) {
        const [issue] = JSON.parse(readFileSync(join(shut.cwd, gitlabJob.artifacts.reports.codequality), "utf8"));
        expect(issue).toMatchObject({ check_name: "sql-injection", severity: "blocker" });
      }

      const line = /^curl .*$/m.exec(shut.log)[0].replace("…", "A proxy allows only known statuses.");
      const cleared = await run("sh", ["-c", line], { env: { PATH: process.env.PATH, DEEP_REVIEW_KEY: KEY } });
      expect(cleared.log).toContain('"gate":"open"');

      request.commit(CLEAN);
      const again = await runJob(request);
      expect(again.status, again.log).toBe(0);
      expect((await runJob(openRequest(INJECTION))).log).toContain("The gate is shut.");
    });

    test("git's and curl's settings and the change's attributes hide nothing", async () => {
      const home = makeFolder({ attributes: "* -diff\n", ".curlrc": "include\nfail\n" });
      const settings = makeFolder({
        config: `[color]\nui = always\n[core]\nattributesFile = ${home}/attributes\n[diff]\nnoprefix = true\nexternal = true\ncontext = 0\nsuppressBlankEmpty = true\n`,
      });
      const { status, report } = await runJob(openRequest({ ...INJECTION, ".gitattributes": "*.ts -diff\n" }), {
        env: { HOME: home, GIT_CONFIG_GLOBAL: join(settings, "config"), GIT_EXTERNAL_DIFF: "true" },
      });
      expect(report).toMatch(/reaches a SQL statement\s+`src\/orders.ts:2`/);
      expect(status).toBe(1);
    });

    test("submodules, links and odd names leave the archive whole", async () => {
      const names = ["--version", "-C", "a b.ts", "new\nline.ts", "back\\tslash.ts", 'quo"te.ts', "é.ts", "HEAD"];
      const request = openRequest(Object.fromEntries(names.map((name) => [name, "export {};\n"])));
      const library = makeRepository({ "inside.ts": "export {};\n" });
      const submodule = ["-c", "protocol.file.allow=always", "submodule", "--quiet"];
      request.git(...submodule, "add", library.dir, "library");
      symlinkSync("nowhere", join(request.dir, "dangling"));
      request.commit();
      const real = await runJob(request);
      expect(real.status, real.log).toBe(0);

      const { url, forms } = await standIn(500, {}, "");
      await runJob(request, { url, prepare: (cwd) => request.git("-C", cwd, ...submodule, "update", "--init") });
      const cwd = makeFolder({ "repo.tgz": new Uint8Array(await forms[0].get("archive").arrayBuffer()) });
      expect((await run("tar", ["-xzf", "repo.tgz"], { cwd })).status).toBe(0);
      expect(names.filter((name) => !existsSync(join(cwd, name)))).toEqual([]);
      expect(existsSync(join(cwd, "library/inside.ts"))).toBe(false);
    });

    test("a title and a branch name stay text", async () => {
      const title = '@README.md;type=x "$(touch ran)" `touch ran` \'';
      const { url, forms } = await standIn(500, {}, "");
      const { cwd } = await runJob(openRequest(CLEAN, "a$(>ran)\"'b"), { url, title });
      expect(forms[0].get("title")).toBe(title);
      expect(existsSync(join(cwd, "ran"))).toBe(false);
    });

    test("a shallow checkout fails, even one that holds the merge base", async () => {
      const request = openRequest(CLEAN);
      const prepare = (cwd) => expect(request.git("-C", cwd, "diff", "origin/main...HEAD")).toContain("It sells");
      const { status, log } = await runJob(request, { depth: 4, prepare });
      expect(log).toContain("The checkout is shallow.");
      expect(status).toBe(1);
    });

    test("a failed diff fails", () => expectFailure({ base: "1".repeat(40) }, /git diff against '.*' failed/));
    test("an empty diff fails", () => expectFailure({}, /The diff against '.*' is empty/, {}));
    test("a fork's missing key fails", () => expectFailure({ key: "" }, /DEEP_REVIEW_KEY is not set/));
    test("a wrong key fails", () => expectFailure({ key: "wrong" }, /HTTP 401: DEEP_REVIEW_KEY was refused/));
    test("a wrong path fails", () => expectFailure({ url: `${server.url}/x` }, /HTTP 404: the request was refused/));
    test("an unreachable service fails", async () =>
      expectFailure({ url: `http://127.0.0.1:${await freePort()}` }, /No complete answer from http/));

    test.each([
      ["a 500", 500, {}, "", /HTTP 500: the service failed/],
      ["a redirect", 302, { location: "/login" }, "", /HTTP 302: a redirect to \/login\./],
      ["a proxy's page", 200, { "content-type": "text/html" }, "<h1>Sign in</h1>", /the answer is not a review/],
      ["an empty 200", 200, {}, "", /the answer is not a review/],
    ])("%s fails", async (_, status, headers, body, cause) =>
      expectFailure({ url: (await standIn(status, headers, body)).url }, cause),
    );
  });

  test("Actions reads no workflow command in the report, and reads them again after a failure", async () => {
    const request = openRequest(INJECTION);
    const { cwd, command, env } = actions(request, { url: server.url, key: KEY, title: "" });
    const { log } = await run(command[0], command.slice(1), { cwd, env: { ...request.environment(), ...env } });
    expect(log).toMatch(/^::stop-commands::([0-9a-f]{32})\n# Review: BLOCK.*The gate is shut\.\n::\1::\n$/s);
  });
});
