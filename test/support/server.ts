import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import "./clean-environment.ts";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** The service as `npm start` or `npm run start:deno` runs it, with these settings and none of the developer's. */
export async function startServer(runtime, settings = {}, { isOwnGroup = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-"));
  const file = join(folder, "settings");
  writeFileSync(
    file,
    Object.entries(settings)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
  );
  const [port, inspectorPort] = await Promise.all([freePort(), freePort()]);
  const extra = runtime === "workerd" ? ["--inspector-port", inspectorPort, "--persist-to", folder] : [];
  const args = ["scripts/start.mjs", runtime, "--port", port, "--env-file", file, ...extra].map(String);
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"], detached: isOwnGroup });
  const exited = once(child, "exit");
  let output = "";
  await new Promise((resolve, reject) => {
    const listen = (chunk) => {
      output = (output + chunk).slice(-20_000);
      if (output.includes("/v1/reviews\n")) resolve();
    };
    child.stdout.on("data", listen);
    child.stderr.on("data", listen);
    exited.then(() => reject(new Error(`The server ended:\n${output}`)));
  });
  return {
    url: `http://127.0.0.1:${port}`,
    output: () => output,
    /** With no warning, as a power cut would. It needs `isOwnGroup`. */
    async crash() {
      process.kill(-child.pid, "SIGKILL");
      await exited;
    },
    async stop() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
