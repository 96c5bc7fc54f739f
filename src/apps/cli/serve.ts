/** The service on Node. */
import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { serve as listen } from "@hono/node-server";
import { connectProcess } from "../../adapters/connect-process.ts";
import { RESUME_EVERY_MS, resumeJobs } from "../../service/jobs/webhook.ts";
import { DENO_LIMITS } from "../../service/runtime-limits.ts";
import { readSettings } from "../../service/settings.ts";
import type { Assets } from "../../shared/assets.ts";
import { pause } from "../../shared/time-limit.ts";
import { code } from "../../shared/wording.ts";
import { createApp } from "../http/app.ts";
import type { Flags } from "./arguments.ts";
import { messageOf, refusal } from "./failure.ts";
import { openHome } from "./home.ts";

/** Docker kills a container 10 s after it has asked it to stop. */
const FINISHING_MS = 7000;
const LAST_WORDS_MS = 2000;
/** In place of a Worker's share, which would let only one large review run at a time. */
const REVIEW_MEMORY_MB = "320";

function portOf(flags: Flags): number {
  const text = flags.text("port") ?? process.env.PORT ?? "8787";
  if (/^\d{1,5}$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw refusal(`The port must be a number up to 65535, not ${code(text)}.`);
}

/** Resolves at the first signal. A second one ends the process at once, as for any other subcommand. */
function stopping(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      const usual = process.listeners(signal);
      process.removeAllListeners(signal).once(signal, () => {
        for (const listener of usual) process.once(signal, listener);
        resolve();
      });
    }
  });
}

export async function serve(flags: Flags, assets: Assets): Promise<number> {
  const [port, hostname] = [portOf(flags), flags.text("host") ?? "127.0.0.1"];
  // Only this machine can reach it there, so it is open to its user as `npm start` is.
  const local = /^(127\.0\.0\.1|::1|localhost)$/.test(hostname) && { ALLOW_ANONYMOUS: true, LOCAL_USER: true };
  const settings = readSettings({ REVIEW_MEMORY_MB, ...local, ...process.env });
  if (settings.API_KEYS.length === 0 && !settings.ALLOW_ANONYMOUS)
    throw refusal(
      "It would refuse every review. Set API_KEYS, or ALLOW_ANONYMOUS=true to serve anyone who can reach it.",
    );
  const connected = await connectProcess(settings, assets, DENO_LIMITS);
  const backend = connected.store.durable ? connected : { ...connected, store: openHome("served") };
  const { status, kind, detail } = await backend.store.health();
  if (status === "down") console.error(`${detail}. Until that is mended, reviews run but are not kept.`);

  const app = createApp(assets, { connect: () => backend });
  // The service limits uploads itself, and Node's 5 s would close a connection just as a proxy reuses it.
  const serverOptions = { requestTimeout: 0, keepAliveTimeout: 120_000 };
  const server = listen({
    port,
    hostname,
    fetch: (request) => app.fetch(request),
    serverOptions,
    overrideGlobalObjects: false,
  }) as Server;
  await once(server, "listening").catch((error: unknown) => {
    throw refusal(`It cannot listen on port ${port}. ${messageOf(error)}`);
  });
  const stopped = stopping();
  const address = `http://${hostname.includes(":") ? `[${hostname}]` : hostname}:${(server.address() as AddressInfo).port}`;
  console.log(`deep-review is ready at ${address}, and keeps reviews ${kind === "disk" ? "on disk" : "in Redis"}.`);
  void resumeJobs(backend);
  setInterval(resumeJobs, RESUME_EVERY_MS, backend);

  await stopped;
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that is kept alive becomes idle only when its request has been answered.
  setInterval(() => server.closeIdleConnections(), 100);
  await Promise.race([Promise.all([closed, backend.runner.settled()]), pause(FINISHING_MS)]);
  await Promise.race([backend.runner.shutDown(), pause(LAST_WORDS_MS)]);
  return 0;
}
