// `wrangler dev` never tells a Worker that its client has left. This stands before it, names each upload in a header,
// and holds the Worker's question about that name until the client has its answer (204) or has left (410).
import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";

const listen = async (server, port, host) => {
  await once(server.listen(port, host), "listening");
  return server.address().port;
};

export async function freePort() {
  const probe = createServer();
  const port = await listen(probe, 0, "127.0.0.1");
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Passes requests on to `workerPort`. Resolves to the address at which the Worker asks. */
export async function startRelay({ port, ip, workerPort }) {
  const endings = new Map();
  const relay = createServer({ requestTimeout: 0, keepAliveTimeout: 120_000 }, (incoming, outgoing) => {
    const { method, url: path } = incoming;
    const name = crypto.randomUUID();
    const { expect: _, ...headers } = { ...incoming.headers, "x-relayed-as": name };
    const passed = request({ host: "127.0.0.1", port: workerPort, method, path, headers, agent: false }, (answer) => {
      const { connection: _, ...answerHeaders } = answer.headers;
      outgoing.writeHead(answer.statusCode, answerHeaders).flushHeaders();
      pipeline(answer, outgoing, () => undefined);
    });
    passed.on("error", () => outgoing.destroy());
    incoming.pipe(passed);
    const ending = new Promise((resolve) => outgoing.on("close", resolve)).then(() => {
      endings.delete(name);
      passed.destroy();
      return outgoing.writableEnded ? 204 : 410;
    });
    endings.set(name, ending);
  });
  const questions = createServer(async ({ url }, answer) => {
    answer.writeHead((await endings.get(url.slice(1))) ?? 410, { connection: "close" }).end();
  });
  await listen(relay, port, ip);
  return `http://127.0.0.1:${await listen(questions, 0, "127.0.0.1")}/`;
}
