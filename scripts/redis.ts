// Runs redis-server behind Upstash's REST protocol, so that reviews outlive a restart with no account anywhere.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { startRedis } from "../test/support/redis.ts";

const DEFAULT_PORT = "8079";
// Fixed, so that .dev.vars is written once. The address is reachable from this machine only.
const TOKEN = "local-development";
const FOLDER = fileURLToPath(new URL("../.wrangler/redis", import.meta.url));

function portFromArguments(): number {
  const { port } = parseArgs({ options: { port: { type: "string", default: DEFAULT_PORT } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error(`--port takes a number up to 65535, not "${port}".`);
  return Number(port);
}

function explain(error: NodeJS.ErrnoException): string {
  if (error.code === "ENOENT" && error.path === "redis-server") {
    return "redis-server is not installed. Run `sudo apt install redis-server` or `brew install redis`.";
  }
  if (error.code === "EADDRINUSE") return "The port is in use. Choose another: npm run redis -- --port <number>";
  return error.message;
}

try {
  const redis = await startRedis({ port: portFromArguments(), token: TOKEN, folder: FOLDER });
  // Not `once`: npm and tsx each pass Ctrl-C on, and a second signal must not cut the shutdown short.
  const interrupted = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  console.log("Redis is running, with its data in .wrangler/redis. Put these lines into .dev.vars:\n");
  console.log(`UPSTASH_REDIS_REST_URL=${redis.url}\nUPSTASH_REDIS_REST_TOKEN=${redis.token}\n\nCtrl-C stops it.`);
  await interrupted;
  await redis.stop();
} catch (error) {
  console.error(explain(error as NodeJS.ErrnoException));
  process.exitCode = 1;
}
