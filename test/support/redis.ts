import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startRedisServer } from "./redis-server.ts";
import { startBridge } from "./upstash-bridge.ts";

export interface RedisOptions {
  /** Of the REST address; a free one by default. */
  port?: number;
  token?: string;
  /** Where the data outlives `stop()`. By default it is not kept. */
  folder?: string;
}

/** A real redis-server behind Upstash's REST protocol, on 127.0.0.1. */
export async function startRedis({ port = 0, token = crypto.randomUUID(), folder }: RedisOptions = {}) {
  const dataFolder = folder ?? (await mkdtemp(join(tmpdir(), "deep-review-redis-")));
  await mkdir(dataFolder, { recursive: true });
  let server;
  let bridge;

  async function stop() {
    await bridge?.stop();
    await server?.stop();
    if (!folder) await rm(dataFolder, { recursive: true, force: true });
  }

  try {
    server = await startRedisServer({ folder: dataFolder, persist: Boolean(folder) });
    bridge = await startBridge({ client: server.client, token, port });
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    url: bridge.url,
    token,
    /** Of redis-server itself. */
    socketUrl: `redis://127.0.0.1:${server.port}`,
    /** HTTP requests so far, failed ones included. */
    get requests() {
      return bridge.state.requests;
    },
    /** The largest request or reply so far. */
    get largestBodyBytes() {
      return bridge.state.largestBodyBytes;
    },
    /** Goes straight to redis-server: it is not counted, and no fault touches it. */
    command: (...args) => server.client.sendCommand(args.map(String)),
    /** A plan with this much room. When it is full, Upstash evicts any key if eviction is on, and otherwise refuses writes. */
    async limit(bytes: number, { evicts = false } = {}) {
      const used = Number(/used_memory:(\d+)/.exec(await server.client.info("memory"))[1]);
      const policy = evicts ? "allkeys-random" : "noeviction";
      await server.client.configSet({ maxmemory: String(bytes && used + bytes), "maxmemory-policy": policy });
    },
    fail(mode: "down" | "hang" | "cut" | "nonsense" | null) {
      bridge.state.fault = mode;
    },
    stop,
  };
}
