import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { z } from "zod";

const MAX_REQUEST_BYTES = 10 * 1024 * 1024;
const UNSUPPORTED =
  /^(WATCH|UNWATCH|MULTI|EXEC|DISCARD|B[LR]POP|BRPOPLPUSH|BLMOVE|B[LZ]MPOP|BZPOPM(IN|AX)|WAIT|[PS]?SUBSCRIBE|MONITOR)$/i;

/** Sent in turn: a proxy's page, then JSON of the wrong shape in several ways. */
export const NONSENSE = ["<html>Welcome</html>", '{"result":{"a":1}}', '{"result":[7]}', "{}", "null", "[]", ""];

const command = z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String)).min(1);
const commands = z.array(command).min(1);

function assertSupported([name, ...args]) {
  const blocks = /^XREAD(GROUP)?$/i.test(name) && args.some((arg) => /^BLOCK$/i.test(arg));
  if (blocks || UNSUPPORTED.test(name)) throw new Error(`ERR command "${name}" is not allowed in REST`);
}

function toBase64(result) {
  if (Array.isArray(result)) return result.map(toBase64);
  return typeof result === "string" && result !== "OK" ? Buffer.from(result).toString("base64") : result;
}

function routesFor(client, encode) {
  const toReply = (result) => (result instanceof Error ? { error: result.message } : { result: encode(result) });
  const run = async (args) => {
    assertSupported(args);
    return client.sendCommand(args);
  };
  return {
    "/": async (body) => toReply(await run(command.parse(body))),
    "/pipeline": (body) => Promise.all(commands.parse(body).map((args) => run(args).then(toReply, toReply))),
    async "/multi-exec"(body) {
      const queued = commands.parse(body);
      queued.forEach(assertSupported);
      // Sent in one tick, so that no other request's command lands inside the transaction.
      const replies = await Promise.all([["MULTI"], ...queued, ["EXEC"]].map((args) => client.sendCommand(args)));
      return replies.at(-1).map(toReply);
    },
  };
}

async function answer(client, token, request, body) {
  if (request.headers.authorization !== `Bearer ${token}`) return [401, { error: "WRONGPASS invalid auth token" }];
  if (body.length > MAX_REQUEST_BYTES) return [400, { error: "ERR max request size exceeded" }];
  const encode = request.headers["upstash-encoding"] === "base64" ? toBase64 : (result) => result;
  const route = routesFor(client, encode)[request.url];
  if (request.method !== "POST" || !route) return [404, { error: "ERR no such route" }];
  try {
    return [200, await route(JSON.parse(body.toString()))];
  } catch (error) {
    const unreadable = error instanceof z.ZodError || error instanceof SyntaxError;
    return [400, { error: unreadable ? "ERR failed to parse command" : error.message }];
  }
}

/** Upstash's REST protocol in front of a Redis client, with faults on demand. */
export async function startBridge({ client, token, port }) {
  const state = { requests: 0, largestBodyBytes: 0, fault: null };

  async function serve(request, response) {
    const turn = state.requests++;
    const { fault } = state;
    if (fault === "down") return request.socket.destroy();
    const body = await buffer(request);
    if (fault === "hang") return;
    if (fault === "nonsense") return response.end(NONSENSE[turn % NONSENSE.length]);
    const [status, reply] = await answer(client, token, request, body);
    const bytes = Buffer.from(JSON.stringify(reply));
    state.largestBodyBytes = Math.max(state.largestBodyBytes, body.length, bytes.length);
    response.writeHead(status, { "content-type": "application/json", "content-length": bytes.length });
    // The command has run by now, so a cut is also a write that arrived without its acknowledgment.
    if (fault === "cut") return response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
    response.end(bytes);
  }

  const server = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  // Node's five seconds would now and then close a connection just as a client reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    state,
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
