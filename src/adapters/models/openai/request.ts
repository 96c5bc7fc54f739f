import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
  ChatCompletionTool,
} from "openai/resources/chat/completions";
import * as z from "zod";
import type { Exchange, ModelRequest, ToolSpec } from "../../../engine/model-review/model.ts";
import { wellFormed } from "../../../shared/text.ts";
import type { Dialect } from "./dialect.ts";

/** Strict mode takes only closed objects whose fields are all required, and neither `default` nor `oneOf`. */
function strictSchemaOf(type: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(type, {
    io: "input",
    override({ jsonSchema: node }) {
      if (node.properties) Object.assign(node, { required: Object.keys(node.properties), additionalProperties: false });
      if (node.oneOf) node.anyOf = node.oneOf;
      delete node.oneOf;
      delete node.default;
    },
  });
  return schema;
}

/** Not strict, which would rule out several calls in one turn. Each tool checks its own input. */
function toTool({ name, description, input }: ToolSpec): ChatCompletionTool {
  return { type: "function", function: { name, description, parameters: strictSchemaOf(input) } };
}

function toMessages({ said, results, note }: Exchange): ChatCompletionMessageParam[] {
  const words = note || (results.length === 0 ? "Now give that answer as JSON." : "");
  return [
    ...said.map(({ type: _, ...message }) => ({ ...message, role: "assistant" as const })),
    ...results.map(({ id, text, isError }) => ({
      role: "tool" as const,
      tool_call_id: id,
      content: wellFormed(isError ? `Error: ${text}` : text),
    })),
    ...(words ? [{ role: "user" as const, content: words }] : []),
  ];
}

/** Where a schema rules out tool calls, it is enforced only once the model has no more to look up. */
function enforcesSchema({ tools, toolUse, history }: ModelRequest<unknown>, { isOpenAi }: Dialect): boolean {
  return isOpenAi || tools.length === 0 || toolUse !== "expected" || history.at(-1)?.results.length === 0;
}

/** Endpoints cache a prompt's start by themselves, so what the calls share comes first. */
export function toParams(
  model: string,
  request: ModelRequest<unknown>,
  dialect: Dialect,
): ChatCompletionCreateParamsStreaming {
  const hasTools = request.tools.length > 0;
  const schema = strictSchemaOf(request.reply);
  const format = dialect.isOpenAi ? "" : `\n\nYour answer is JSON alone, in this schema:\n${JSON.stringify(schema)}`;
  const effort = hasTools && dialect.effort === "none beside tools" ? "none" : request.effort;
  return {
    model,
    stream: true,
    stream_options: { include_usage: true },
    [dialect.limit]: request.maxTokens,
    ...(dialect.effort !== "refused" && { reasoning_effort: effort }),
    ...(hasTools && { tools: request.tools.map(toTool) }),
    ...(hasTools && request.toolUse === "forbidden" && { tool_choice: "none" }),
    ...(enforcesSchema(request, dialect) && {
      response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
    }),
    messages: [
      { role: "system", content: wellFormed(request.system + format) },
      // One message, because some chat templates refuse two of a role in a row.
      { role: "user", content: wellFormed(`${request.context}\n\n${request.brief}`) },
      ...request.history.flatMap(toMessages),
    ],
  };
}
