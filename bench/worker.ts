import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { Miniflare } from "miniflare";
import { parse } from "smol-toml";
import { freePort } from "../test/support/server.ts";

const MODULE_TYPES = { ".wasm": "CompiledWasm", ".ttf": "Data" };

let built: string | undefined;

function bundle(): string {
  if (built) return built;
  const folder = mkdtempSync(join(tmpdir(), "deep-review-bundle-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  execFileSync(process.execPath, ["node_modules/wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", folder], {
    stdio: "pipe",
  });
  built = folder;
  return folder;
}

/**
 * The bundle that would be deployed, on bare workerd. `wrangler dev` puts a proxy before it, and has the inspector copy
 * every subrequest, which under load costs more than the reviews do.
 */
export async function startWorker(settings = {}) {
  const folder = bundle();
  const config = parse(readFileSync("wrangler.toml", "utf8"));
  const others = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^(worker\.js(\.map)?|README\.md)$/.test(entry.name))
    .map((entry) => ({ type: MODULE_TYPES[extname(entry.name)] ?? "Text", path: join(entry.parentPath, entry.name) }));
  const inspectorPort = await freePort();
  const miniflare = new Miniflare({
    name: config.name,
    modulesRoot: folder,
    modules: [{ type: "ESModule", path: join(folder, "worker.js") }, ...others],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    bindings: { ALLOW_ANONYMOUS: "true", SINGLE_PROCESS: "true", LOCAL_USER: "true", ...settings },
    cf: false,
    inspectorPort,
    unsafeInspectorProxy: true,
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    handleRuntimeStdio(stdout, stderr) {
      stdout.resume();
      stderr.pipe(process.stderr);
    },
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  return {
    url: origin,
    inspectorUrl: `ws://127.0.0.1:${inspectorPort}/${config.name}`,
    stop: () => miniflare.dispose(),
  };
}
