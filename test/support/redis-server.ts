import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createClient } from "redis";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

function untilReady(child) {
  return new Promise((resolve, reject) => {
    let log = "";
    const note = (chunk) => {
      log = (log + chunk).slice(-2000);
      if (/ready to accept connections/i.test(log)) resolve();
    };
    child.stdout.on("data", note);
    child.stderr.on("data", note);
    child.once("error", reject);
    child.once("close", () => reject(new Error(`redis-server did not start:\n${log}`)));
  });
}

/** Another process may take the free port before redis-server does, hence the further tries. */
async function launch(folder, persist, triesLeft = 3) {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", folder, "--save", ""];
  const child = spawn("redis-server", [...args, "--appendonly", persist ? "yes" : "no"], {
    env: { PATH: process.env.PATH },
  });
  try {
    await untilReady(child);
    return { child, port };
  } catch (error) {
    if (triesLeft === 0 || !/already in use/i.test(error.message)) throw error;
    return launch(folder, persist, triesLeft - 1);
  }
}

/** A real redis-server on a free port of 127.0.0.1, and a client of it. */
export async function startRedisServer({ folder, persist }) {
  const { child, port } = await launch(folder, persist);
  const exited = once(child, "exit");
  const kill = () => child.kill();
  process.once("exit", kill);
  const client = createClient({ socket: { host: "127.0.0.1", port, reconnectStrategy: false } });
  // A lost connection also fails the next command, which is where it is reported.
  client.on("error", () => {});
  await client.connect();
  return {
    client,
    port,
    async stop() {
      if (client.isOpen) client.destroy();
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
