import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../support/github/http.ts";

const FORWARDED = /^(accept|authorization|content-type|user-agent|x-|anthropic-|upstash-)/;
const instead = (status, type, body) => (response) => response.writeHead(status, { "content-type": type }).end(body);
const begin = (response, { status, type }) => response.writeHead(status, { "content-type": type });

/** What can become of an answer. `real` fetches the one that the server behind would give. */
export const FAULTS = {
  down: (response) => response.destroy(),
  "a 503": instead(503, "text/html", "<h1>Service Unavailable</h1>"),
  async slow(response, real) {
    const [answer] = await Promise.all([real(), sleep(100)]);
    begin(response, answer).end(answer.body);
  },
  hanging: () => {},
  async trickling(response, real) {
    begin(response, await real());
    const drip = setInterval(() => response.write(" "), 50);
    response.once("close", () => clearInterval(drip));
  },
  async cut(response, real) {
    const answer = await real();
    begin(response, answer).write(answer.body.subarray(0, answer.body.length >> 1), () => response.destroy());
  },
  async garbled(response, real) {
    const answer = await real();
    begin(response, answer).end(answer.body.map((byte, at) => (at > 12 && at % 3 === 0 ? byte ^ 0x55 : byte)));
  },
  HTML: instead(200, "text/html", "<!doctype html><html><body>Sign in to this network</body></html>"),
  "other JSON": instead(200, "application/json", '{"result":{"data":[null]},"data":7}'),
  empty: instead(200, "application/json", ""),
};

/** Stands before a local server, and spoils the answers to the requests that `isHit` picks. */
export async function startProxy(target, { fault, isHit = () => false, answers }) {
  const seen = [];
  const server = await listen(async (incoming, response) => {
    const body = await buffer(incoming);
    const request = `${incoming.method} ${incoming.url} ${incoming.headers.accept} ${body}`;
    const ask = async () => {
      const answer = await fetch(target + incoming.url, {
        method: incoming.method,
        headers: Object.entries(incoming.headers).filter(([name]) => FORWARDED.test(name)),
        body: body.length > 0 ? body : undefined,
      });
      const type = answer.headers.get("content-type") ?? "";
      return { status: answer.status, type, body: Buffer.from(await answer.arrayBuffer()) };
    };
    // GitHub's stand-in blocks this thread while git runs, so its answers are asked for once.
    const real = () => (answers ? (answers.get(request) ?? answers.set(request, ask()).get(request)) : ask());
    const repeats = seen.filter((earlier) => earlier === request).length;
    seen.push(request);
    if (isHit(request, repeats)) {
      proxy.hits++;
      return FAULTS[fault](response, real);
    }
    const answer = await real();
    begin(response, answer).end(answer.body);
  });
  const proxy = { ...server, hits: 0 };
  return proxy;
}
