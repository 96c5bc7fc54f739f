import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const MAX_USES = 5;
const ANSWER_MS = 3000;
const PARTS =
  "header section context divider rich_text rich_text_section rich_text_list rich_text_preformatted text link plain_text mrkdwn".split(
    " ",
  );

const partsOf = (node) => [
  node,
  ...[node.elements ?? [], typeof node.text === "object" ? node.text : []].flat().flatMap(partsOf),
];

/** What Block Kit's reference forbids. Never checked against Slack itself. */
export function faultsOf({ text, blocks = [] }) {
  const parts = blocks.flatMap(partsOf);
  return Object.entries({
    no_text: !text && blocks.length === 0,
    too_many_blocks: blocks.length > 50,
    unknown_type: parts.some(({ type }) => !PARTS.includes(type)),
    empty_part: parts.some((part) => part.text === "" || part.elements?.length === 0),
    text_too_long: parts.some((part) => part.text?.length > 3000),
    header_too_long: blocks.some((block) => block.type === "header" && block.text.text.length > 150),
    too_many_context_elements: blocks.some((block) => block.type === "context" && block.elements.length > 10),
  }).flatMap(([fault, holds]) => (holds ? [fault] : []));
}

/** Takes replies as a response URL does, and signs commands as Slack does. */
export async function startSlack() {
  const uses = new Map();
  const server = createServer(async (request, response) => {
    const message = await json(request);
    uses.set(request.url, (uses.get(request.url) ?? 0) + 1);
    const [fault] = uses.get(request.url) > MAX_USES ? ["used_url"] : faultsOf(message);
    const status = slack.statuses.shift() ?? (fault ? 400 : 200);
    if (status === 200) slack.messages.push(message);
    response.writeHead(status).end(fault ?? "ok");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const slack = {
    url: `http://127.0.0.1:${server.address().port}`,
    secret: randomUUID(),
    messages: [],
    /** To answer the next replies with. */
    statuses: [],
    command(text, { secret = slack.secret, ageSeconds = 0, replyTo = `${slack.url}/commands/${randomUUID()}` } = {}) {
      const body = new URLSearchParams({ command: "/review", text, response_url: replyTo, user_id: "U1" }).toString();
      const timestamp = String(Math.floor(Date.now() / 1000) - ageSeconds);
      const signature = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
      return {
        method: "POST",
        body,
        headers: { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${signature}` },
      };
    },
    /** Waits for the answer to a command only as long as Slack does. */
    waitFor: (answer) =>
      Promise.race([
        answer,
        sleep(ANSWER_MS, null, { ref: false }).then(() => Response.json({ code: "operation_timeout" })),
      ]),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return slack;
}
