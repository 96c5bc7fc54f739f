// Runs the service on this machine. Usage: node scripts/start.mjs workerd|deno [--port N] [--var KEY:VALUE]…
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs, parseEnv } from "node:util";
import { buildWeb } from "./build-web.mjs";
import { freePort, startRelay } from "./relay.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const [runtime, ...args] = process.argv.slice(2);
const { values, tokens } = parseArgs({
  args,
  tokens: true,
  // wrangler has many more options, and checks them itself.
  strict: runtime === "deno",
  options: {
    port: { type: "string" },
    ip: { type: "string" },
    var: { type: "string", multiple: true, default: [] },
    "env-file": { type: "string" },
  },
});
const { port = "8787", ip = "127.0.0.1" } = values;

/** wrangler listens on a port of its own, behind the relay. */
async function wranglerArguments() {
  const workerPort = await freePort();
  const relayUrl = await startRelay({ port: Number(port), ip, workerPort });
  const ours = tokens
    .filter(({ name }) => name === "port" || name === "ip")
    .flatMap(({ index, inlineValue }) => (inlineValue ? [index] : [index, index + 1]));
  const address = ["--port", String(workerPort), "--ip", "127.0.0.1", "--var", `LOCAL_RELAY_URL:${relayUrl}`];
  return [...address, ...args.filter((_, at) => !ours.includes(at))];
}

const settingsFile = values["env-file"] ?? `${root}.dev.vars`;
const chosen = {
  ...(existsSync(settingsFile)
    ? parseEnv(
        readFileSync(settingsFile, "utf8")
          .replace(/^\ufeff/, "")
          .replaceAll("\r", ""),
      )
    : {}),
  ...Object.fromEntries(values.var.map((pair) => pair.split(/:(.*)/s, 2))),
};
const localDefaults = Object.entries({ ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true", LOCAL_USER: "true" }).filter(
  ([name]) => !(name in chosen),
);

// Settings never come from the shell: a key that is exported for some other tool must not be spent here.
const SETTING =
  /^(ANTHROPIC_|OPENAI_|UPSTASH_|GITHUB_|GITLAB_|LINEAR_|SLACK_|(ALLOWED|PUBLISH)_REPOS$|LOCAL_USER$|(REDIS|PUBLIC)_URL$|BOT_NAME$|API_KEYS$|(MAX_COST|DAILY_SPEND)_USD$|REVIEWS_PER_MINUTE$|REVIEW_MEMORY_MB$|ALLOW_ANONYMOUS$|CORS_ORIGINS$|SINGLE_PROCESS$)/;
const shell = Object.fromEntries(Object.entries(process.env).filter(([name]) => !SETTING.test(name)));

const commands = {
  workerd: {
    program: () => process.execPath,
    args: [
      "node_modules/wrangler/bin/wrangler.js",
      "dev",
      ...localDefaults.flatMap(([name, value]) => ["--var", `${name}:${value}`]),
      ...(runtime === "workerd" ? await wranglerArguments() : []),
    ],
    env: {
      ...shell,
      CLOUDFLARE_INCLUDE_PROCESS_ENV: "false",
      CLOUDFLARE_CF_FETCH_ENABLED: "false",
      ...(values["env-file"] ? {} : { CLOUDFLARE_LOAD_DEV_VARS_FROM_DOT_ENV: "false" }),
      WRANGLER_HIDE_BANNER: "true",
    },
  },
  deno: {
    // The package's own wrapper passes no signals on, which would leave the server running.
    program: () => createRequire(import.meta.url)("../node_modules/deno/install_api.cjs").runInstall(),
    args: [
      "run",
      "--no-lock",
      "--unstable-no-legacy-abort",
      "--allow-net",
      "--allow-read",
      "--allow-env",
      "src/entry/deno.ts",
      "--ip",
      ip,
      "--port",
      port,
    ],
    env: { ...shell, ...Object.fromEntries(localDefaults), ...chosen, DENO_NO_UPDATE_CHECK: "1" },
  },
};

// wrangler builds the page itself.
if (runtime === "deno") await buildWeb();

const command = commands[runtime];
const server = spawn(command.program(), command.args, { cwd: root, env: command.env, stdio: "inherit" });
server.on("exit", (code) => process.exit(code ?? 0));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));

const url = `http://${ip === "0.0.0.0" ? "127.0.0.1" : ip}:${port}`;
const answers = () => fetch(`${url}/health`, { signal: AbortSignal.timeout(60_000) }).then(Boolean, () => false);
for (let tries = 0; tries < 600 && !(await answers()); tries++) await sleep(200);
// wrangler fires no cron trigger by itself.
if (runtime === "workerd") setInterval(() => fetch(`${url}/cdn-cgi/handler/scheduled`).catch(() => undefined), 120_000);
const key = chosen.API_KEYS ? " -H 'Authorization: Bearer <key>'" : "";
console.log(
  `\ndeep-review is ready. Open ${url}, or from this folder try:\n\n  curl${key} --data-binary @samples/orders.diff ${url}/v1/reviews\n`,
);
