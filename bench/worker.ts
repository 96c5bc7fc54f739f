import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join, relative } from "node:path";
import { parse } from "smol-toml";
import workerd from "workerd";
import { freePort } from "../test/support/server.ts";
import { temporaryFolder } from "./measure.ts";

const MODULE_TYPES = { ".js": "esModule", ".wasm": "wasm", ".ttf": "data" };
const quoted = JSON.stringify;

const built = new Map<string, string>();

function bundle(checkout: string): string {
  const known = built.get(checkout);
  if (known) return known;
  const folder = temporaryFolder();
  const words = ["node_modules/wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", folder];
  const said = execFileSync(process.execPath, words, { cwd: checkout, stdio: "pipe" }).toString();
  gzippedKilobytes.set(checkout, Number(/gzip: ([\d.]+) KiB/.exec(said)?.[1]));
  built.set(checkout, folder);
  return folder;
}

/** Of each checkout's bundle, as wrangler counts it. */
export const gzippedKilobytes = new Map<string, number>();

/** Serves the modules of a folder, the first being the entry. It can reach only this machine. */
export async function serve(folder, modules, bindings = {}) {
  const wrangler = parse(readFileSync("wrangler.toml", "utf8"));
  const [port, inspectorPort] = [await freePort(), await freePort()];
  const moduleOf = (path) =>
    `(name = ${quoted(path)}, ${MODULE_TYPES[extname(path)] ?? "text"} = embed ${quoted(path)})`;
  const config = join(folder, `${port}.capnp`);
  writeFileSync(
    config,
    `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [${modules.map(moduleOf)}],
      compatibilityDate = ${quoted(wrangler.compatibility_date)},
      compatibilityFlags = ${quoted(wrangler.compatibility_flags)},
      bindings = [${Object.entries(bindings).map(([name, text]) => `(name = ${quoted(name)}, text = ${quoted(text)})`)}])),
    (name = "internet", network = (allow = ["local"]))],
  sockets = [(name = "http", address = "127.0.0.1:${port}", http = (), service = "main")],
  v8Flags = ${quoted(process.env.V8_FLAGS?.split(" ") ?? [])});`,
  );
  const child = spawn(
    workerd.default,
    ["serve", config, `--inspector-addr=127.0.0.1:${inspectorPort}`, "--control-fd=3"],
    {
      env: {},
      stdio: ["ignore", "ignore", "inherit", "pipe"],
    },
  );
  const ended = once(child, "exit");
  let told = "";
  for await (const text of child.stdio[3].iterator({ destroyOnReturn: false })) {
    told += text;
    if (told.includes('"listen"')) break;
  }
  if (!told.includes('"listen"')) throw new Error("workerd did not start");
  return {
    url: `http://127.0.0.1:${port}`,
    inspectorUrl: `ws://127.0.0.1:${inspectorPort}/main`,
    stop: () => child.kill("SIGKILL") && ended,
  };
}

/**
 * The bundle that would be deployed, on bare workerd. `wrangler dev` puts a proxy before it, and has the inspector copy
 * every subrequest, which under load costs more than the reviews do. `V8_FLAGS` can give the isolate a heap limit.
 */
export function startWorker(settings = {}, checkout = ".") {
  const folder = bundle(checkout);
  const others = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^(worker\.js(\.map)?|README\.md|\d+\.capnp)$/.test(entry.name))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
  const local = { ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true", LOCAL_USER: "true" };
  return serve(folder, ["worker.js", ...others], { ...local, ...settings });
}
