import { z } from "zod";
import { jsonSchemaOf } from "../src/adapters/models/anthropic/request.ts";
import type { ModelRequest, ReplyBlock, ToolCall } from "../src/engine/model-review/model.ts";

export type Answer<Reply> =
  { status: "done"; reply: Reply } | { status: "paused"; said: ReplyBlock[]; calls: ToolCall[] };

const objectSchema = z.record(z.string(), z.unknown());
const toolCallsSchema = z.strictObject({
  tool_calls: z.array(z.object({ name: z.string(), input: z.unknown() })).min(1),
});

function checked<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Error(`${what} does not fit its schema:\n${z.prettifyError(result.error)}`);
}

/** Takes only what the API could have sent, and throws with the reason otherwise. `hash` names the request. */
export function readWrittenReply<Reply>(text: string, request: ModelRequest<Reply>, hash: string): Answer<Reply> {
  const value = checked(objectSchema, JSON.parse(text), "The reply");
  if (!("tool_calls" in value)) {
    // Where fields have defaults, a misspelt one would pass for a reply that found nothing.
    const fields = Object.keys(jsonSchemaOf(request.reply).properties ?? {});
    const unknown = Object.keys(value).filter((field) => !fields.includes(field));
    if (unknown.length > 0) throw new Error(`The reply has no ${unknown.join(", ")}. It has ${fields.join(", ")}.`);
    return { status: "done", reply: checked(request.reply, value, "The reply") };
  }
  if (request.tools.length === 0 || request.toolUse === "forbidden") throw new Error("Tools may not be used here.");
  const calls = checked(toolCallsSchema, value, "The list of tool calls").tool_calls.map(({ name, input }, at) => {
    const tool = request.tools.find((one) => one.name === name);
    if (!tool)
      throw new Error(`There is no tool ${name}. There are ${request.tools.map((one) => one.name).join(", ")}.`);
    checked(tool.input, input, `The input of ${name}`);
    return { id: `toolu_${hash}_${at}`, name, input };
  });
  return { status: "paused", said: calls.map((call) => ({ type: "tool_use", ...call })), calls };
}
