import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

export interface Answer {
  status?: number;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string | number>;
}

/** Thrown to answer with an error. */
export class Refused extends Error {
  answer: Answer;

  constructor(status: number, message: string, errors?: unknown[], headers = {}) {
    super(message);
    const documentation_url = "https://docs.github.com/rest";
    this.answer = { status, headers, body: { message, errors, documentation_url, status: String(status) } };
  }
}

/** A request that breaks the published description, or that the stand-in cannot judge. It is recorded. */
export class Violation extends Refused {
  constructor(message: string, status = 400) {
    super(status, message);
  }
}

export function found<T>(value: T | null | undefined, message = "Not Found"): T {
  if (value === null || value === undefined) throw new Refused(404, message);
  return value;
}

/** Undefined if there is no body, and the text itself if it is not JSON. */
export async function bodyOf(incoming) {
  const raw = await text(incoming);
  try {
    return JSON.parse(raw);
  } catch {
    return raw || undefined;
  }
}

/** With `cut`, the connection drops halfway through the body. */
export function send(response, { status = 200, body = "", headers = {} }: Answer, cut = false) {
  const bytes = Buffer.from(typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body));
  response.setHeader("content-type", "application/json; charset=utf-8");
  if (!cut) return response.writeHead(status, headers).end(bytes);
  response.writeHead(status, headers).write(bytes.subarray(0, bytes.length >> 1), () => response.destroy());
}

export async function listen(serve) {
  const server = createServer((incoming, response) =>
    serve(incoming, response).catch((error) => {
      response.destroy();
      // Unless the client hung up, the fault is the stand-in's or the test's, and must not pass for an outage.
      if (error.code !== "ECONNRESET") throw error;
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** The page of `items` that `url` asks for, and its Link header. */
export function pageOf(url: URL, items, defaultSize = 30) {
  const asked = (name) => Math.max(0, Number(url.searchParams.get(name)));
  const size = Math.min(asked("per_page"), 100) || defaultSize;
  const page = asked("page") || 1;
  const last = Math.ceil(items.length / size);
  const pages = { ...(page > 1 && { prev: page - 1, first: 1 }), ...(page < last && { next: page + 1, last }) };
  const links = Object.entries(pages).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set("page", String(number));
    return `<${target}>; rel="${relation}"`;
  });
  return { body: items.slice((page - 1) * size, page * size), headers: links.length ? { link: links.join(", ") } : {} };
}
