import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { buildCommand } from "../../../scripts/build-package.mjs";
import { makeFolder } from "../../support/git.ts";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** The built command, run as a process that sees none of the developer's variables. Each test has its own home. */
export function withCommand() {
  let root;
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "deep-review-command-"));
    for (const name of ["profiles", "templates", "package.json"]) symlinkSync(resolve(name), join(root, name));
    await buildCommand(join(root, "dist"));
    symlinkSync(resolve("dist/web"), join(root, "dist/web"));
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  beforeEach(() => {
    command.home = makeFolder();
    command.temporary = makeFolder();
  });

  const command = {
    start(cwd, args, { env, input, isTerminal } = {}) {
      const words = [process.execPath, join(root, "dist/command/cli.js"), ...args];
      const [program, ...rest] = isTerminal ? ["script", "-qec", words.map(quoted).join(" "), devNull] : words;
      const own = { PATH: process.env.PATH, HOME: command.home, TMPDIR: command.temporary, TERM: "xterm" };
      const child = spawn(program, rest, { cwd, env: { ...own, GIT_CONFIG_NOSYSTEM: "1", ...env } });
      if (!isTerminal) child.stdin.on("error", () => {}).end(input);
      const printed = { out: "", err: "" };
      child.stdout.setEncoding("utf8").on("data", (text) => (printed.out += text));
      child.stderr.setEncoding("utf8").on("data", (text) => (printed.err += text));
      return { child, ended: once(child, "close").then(([status]) => ({ status, ...printed })) };
    },
    /** For a client that starts the process itself. */
    launch: (cwd, args, env) => ({
      command: process.execPath,
      args: [join(root, "dist/command/cli.js"), ...args],
      cwd,
      env: { PATH: process.env.PATH, HOME: command.home, TMPDIR: command.temporary, GIT_CONFIG_NOSYSTEM: "1", ...env },
    }),
    /** `serve`, once it listens. It is killed when the test ends. */
    async serve(env) {
      const { child, ended } = command.start(command.temporary, ["serve", "--port", "0"], { env });
      onTestFinished(() => child.kill("SIGKILL"));
      const [said] = await Promise.race([
        once(child.stdout, "data"),
        ended.then(({ err }) => Promise.reject(new Error(err))),
      ]);
      return { url: /http:[^,]+/.exec(said)[0], child, ended };
    },
    run: (...args) => command.start(...args).ended,
    async json(cwd, args = [], options) {
      const { status, out, err } = await command.run(cwd, ["--json", ...args], options);
      expect(status, err).toBe(0);
      return JSON.parse(out);
    },
    /** What it says when it refuses. */
    async refusal(...args) {
      const { status, out, err } = await command.run(...args);
      expect([status, out], err).toEqual([2, ""]);
      return err;
    },
  };
  return command;
}

export const pathsOf = ({ files }) => files.map(({ path }) => path).sort();
export const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);
