import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join, resolve } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { FAKE_TOKEN } from "../../support/diffs.ts";
import { makeFolder, makeRepository } from "../../support/git.ts";
import { INJECTED, orders, SHOP } from "../../support/shop.ts";
import { withCommand } from "./support.ts";

const command = withCommand();
const action = parse(readFileSync("action.yml", "utf8"));
const TOKEN = "read-only-token";
const BASIC = btoa(`x-access-token:${TOKEN}`);
let actionPath;

beforeAll(() => {
  // What the step `Build` leaves.
  actionPath = resolve(dirname(command.launch("", []).args[0]), "../..");
  symlinkSync(resolve("scripts"), join(actionPath, "scripts"));
});

/** A private repository over git's HTTP protocol, which the token may only read. */
async function host(repo) {
  repo.git("config", "uploadpack.allowFilter", "true");
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://host");
    const {
      authorization,
      "content-type": type,
      "content-encoding": encoding,
      "git-protocol": protocol,
    } = request.headers;
    if (authorization !== `Basic ${BASIC}`) return response.writeHead(401).end();
    if (!request.url.includes("git-upload-pack")) return response.writeHead(403).end();
    const env = {
      ...repo.environment(),
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROJECT_ROOT: repo.dir,
      PATH_INFO: pathname.replace("/acme/shop", "/.git"),
      QUERY_STRING: search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: type,
      HTTP_CONTENT_ENCODING: encoding,
      GIT_PROTOCOL: protocol,
    };
    const answer = execFileSync("git", ["http-backend"], { env, input: await buffer(request) });
    const end = answer.indexOf("\r\n\r\n");
    const headers = String(answer.subarray(0, end)).split("\r\n");
    response.writeHead(200, Object.fromEntries(headers.map((line) => line.split(": ")))).end(answer.subarray(end + 4));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** The commands that a runner would act on. */
function commandsIn(log) {
  const commands = [];
  let resume;
  for (const line of log.split(/\r\n?|\n/)) {
    const [, name, pairs = "", data] = /^\s*::([^ :]+)(?: (.*?))?::(.*)$/s.exec(line) ?? /##\[(\w+)/.exec(line) ?? [];
    if (resume) resume = name === resume ? undefined : resume;
    else if (name === "stop-commands") resume = data;
    else if (name) {
      const properties = pairs.split(",").map((pair) => pair.split(/=(.*)/s, 2).map(decodeURIComponent));
      commands.push({ name, ...Object.fromEntries(properties), message: decodeURIComponent(data) });
    }
  }
  expect(resume).toBeUndefined();
  return commands;
}

async function runStep(repo, github, given = {}) {
  const evaluate = (value, context) =>
    value.replace(/\$\{\{(.*?)\}\}/g, (_, paths) => {
      const read = (path) => path.split(".").reduce((inner, key) => inner?.[key], context);
      return paths.trim().split(" || ").map(read).find(Boolean) ?? "";
    });
  const filled = (entries, context) => Object.fromEntries(entries.map(([key, one]) => [key, evaluate(one, context)]));
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const inputs = { ...filled(defaults, { github: { token: TOKEN } }), ...given };
  const step = action.runs.steps.find(({ id }) => id === "review");
  const files = makeFolder({ summary: "", output: "" });
  const env = {
    ...command.launch("", []).env,
    ...filled(Object.entries(step.env), { github, inputs }),
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_SERVER_URL: await host(repo),
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_STEP_SUMMARY: join(files, "summary"),
    GITHUB_OUTPUT: join(files, "output"),
    RUNNER_TEMP: files,
  };
  const child = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], { cwd: makeFolder(), env });
  const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const [summary, output] = ["summary", "output"].map((name) => readFileSync(join(files, name), "utf8"));
  expect(out + err + summary).not.toMatch(new RegExp(`${TOKEN}|${BASIC}|${FAKE_TOKEN}`));
  return { status, commands: commandsIn(out + err), summary, output };
}

const ODD = "src/a,b:\n::warning::%0A.js";

/** A fork's commits are only under the pull request's ref, and its base has moved on. */
function pullRequest() {
  const repo = makeRepository(SHOP);
  repo.git("switch", "--quiet", "--detach");
  repo.commit({ "key.js": `export const token = "${FAKE_TOKEN}";\n` });
  const odd = { [ODD]: 'debugger; // ##[error]\nexport const same = (a) => a == "##[add-mask]" + a.b;\n' };
  const sha = repo.commit({ ...orders(INJECTED), ...odd, "key.js": null, "docs/a.md": "Text\n" });
  repo.git("update-ref", "refs/pull/1/head", sha);
  repo.git("switch", "--quiet", "main");
  repo.commit({ "src/orders.ts": `\n\n${SHOP["src/orders.ts"]}`, "later.js": "debugger;\n" });
  return [repo, { base_ref: "main", event: { pull_request: { head: { sha }, title: '--x $(exit 9)\n::error::"' } } }];
}

test("no step has an expression in its shell", () => {
  expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

test("a fork's pull request gets annotations at its head's lines, a summary and a verdict", async () => {
  const { status, commands, summary, output } = await runStep(...pullRequest());
  expect([status, summary]).toEqual([1, expect.stringMatching(/^# Review: BLOCK/)]);
  expect(commands[0]).toMatchObject({ name: "error", title: "deep-review", message: expect.stringContaining("shut") });
  const placed = commands.slice(1).map(({ title, file, line }) => [title.replace("deep-review: ", ""), file, line]);
  expect(placed).toEqual(
    expect.arrayContaining([
      ["sql-injection", "src/orders.ts", "4"],
      ["leftover-debugger", ODD, "1"],
      ["hardcoded-secret", "key.js", undefined],
    ]),
  );
  expect(commands.filter(({ title, file }) => !title?.startsWith("deep-review") || file === "later.js")).toEqual([]);
  expect(JSON.parse(readFileSync(/^report=(.*)\n$/.exec(output)[1], "utf8")).overall.gate).toBe("shut");
});

test("paths narrow it, and a review that cannot be made fails even with no `fail-on`", async () => {
  const [repo, github] = pullRequest();
  const part = await runStep(repo, github, { paths: "docs\r\n\n README.md\n" });
  expect([part.status, part.summary]).toEqual([0, expect.stringMatching(/^# Review: APPROVE \(in part\)/)]);
  const refused = await runStep(repo, github, { token: "another", "fail-on": "" });
  expect(refused).toMatchObject({ status: 128, summary: "", commands: [{ name: "error" }] });
  const firstPush = await runStep(repo, { sha: repo.base, event: { before: "0".repeat(40) } });
  expect(firstPush).toMatchObject({ status: 2, commands: [{ message: expect.stringContaining("no base") }] });
});
