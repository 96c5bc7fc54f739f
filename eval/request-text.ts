import { jsonSchemaOf } from "../src/adapters/models/anthropic/request.ts";
import type { Exchange, ModelRequest } from "../src/engine/model-review/model.ts";

export const PROTOCOL = `# Answering these requests

You stand in for the model. \`pending.txt\` lists the requests that wait for a reply, one path a line. It changes as
replies arrive, and a reply may lead to a new request. Requests that it does not list need no reply.

1. Read \`prefix.md\` in the request's folder. All requests of a folder share it.
2. Read \`NAME.request.md\`: the brief, and the conversation so far.
3. Write \`NAME.reply.json\` beside it, holding one of these:
   - the reply: an object that fits the schema in \`prefix.md\`;
   - where tools may be used, \`{"tool_calls": [{"name": "…", "input": {…}}]}\`. Their results come in the part's next
     request, whose round is one higher.
4. If \`NAME.error\` appears, it says why the reply was not taken. Write the reply again.

Use only the prefix, the request and the tools' results, as the model would have to. Leave a reply alone once it is
taken: later requests are built on it.
`;

const TOOL_USE: Record<ModelRequest<unknown>["toolUse"], string> = {
  expected: "Tools may be used.",
  unexpected: "No tool call is expected: give the reply.",
  forbidden: "Tools may not be used: give the reply.",
};

/** Who is asked, from a brief's heading such as `# Your part: verifier`. */
export function partOf({ brief }: Pick<ModelRequest<unknown>, "brief">): string {
  return /^# Your part: ([a-z]+)/i.exec(brief)?.[1]?.toLowerCase() ?? "other";
}

function section(name: string, text: string): string {
  return `======== ${name} ========\n\n${text}\n\n`;
}

export function prefixText({ system, tools, reply, context }: ModelRequest<unknown>): string {
  return [
    section("SYSTEM", system),
    ...tools.map(({ name, description, input }) =>
      section(`TOOL ${name}`, `${description}\n\nInput: ${JSON.stringify(jsonSchemaOf(input))}`),
    ),
    section("SCHEMA OF THE REPLY", JSON.stringify(jsonSchemaOf(reply))),
    section("CONTEXT", context),
  ].join("");
}

function exchangeText({ said, results, note }: Exchange): string {
  const calls = said.filter(({ type }) => type === "tool_use");
  const answers = results.map(({ id, text, isError }) => {
    const call = calls.find((one) => one.id === id);
    return section(`YOU CALLED ${call?.name} ${JSON.stringify(call?.input)}${isError ? ", WHICH FAILED" : ""}`, text);
  });
  return answers.join("") + (note === "" ? "" : section("NOTE", note));
}

export function requestText({ brief, history, tools, toolUse }: ModelRequest<unknown>): string {
  const permission = TOOL_USE[tools.length === 0 ? "forbidden" : toolUse];
  return [section("BRIEF", brief), ...history.map(exchangeText), section("YOUR TURN", permission)].join("");
}
