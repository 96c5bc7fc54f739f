import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type {
  ContentBlockParam,
  MessageCreateParamsStreaming,
  MessageParam,
  TextBlockParam,
  Tool,
} from "@anthropic-ai/sdk/resources/messages";
import * as z from "zod";
import type { Exchange, ModelRequest, ToolSpec } from "../../../engine/model-review/model.ts";
import { wellFormed } from "../../../shared/text.ts";
import { ModelFailure } from "../failure.ts";

const CACHED = { cache_control: { type: "ephemeral" } } as const;

const schemas = new WeakMap<z.ZodType, Record<string, unknown>>();

/** The SDK's transform closes every object, and moves the bounds that the API refuses into descriptions. */
export function jsonSchemaOf(type: z.ZodType): Record<string, unknown> {
  try {
    const schema = schemas.get(type) ?? transformJSONSchema(z.toJSONSchema(type, { io: "input", cycles: "throw" }));
    schemas.set(type, schema);
    return schema;
  } catch {
    throw new ModelFailure("The reply's schema cannot be written as a JSON schema that Anthropic takes");
  }
}

/** It refuses a blank block too. */
function textBlocks(text: string, extra: Pick<TextBlockParam, "cache_control"> = {}): TextBlockParam[] {
  return text.trim() === "" ? [] : [{ type: "text", text: wellFormed(text), ...extra }];
}

/** Not strict: with the reply's schema, that makes a grammar too large for the API. Each tool checks its own input. */
function toTool({ name, description, input }: ToolSpec): Tool {
  return { name, description, input_schema: jsonSchemaOf(input) as Tool.InputSchema };
}

function toMessages({ said, results, note }: Exchange, isCached: boolean): MessageParam[] {
  const answers = results.map(({ id, text, isError }, at) => ({
    type: "tool_result" as const,
    tool_use_id: id,
    content: wellFormed(text),
    ...(isError && { is_error: true }),
    ...(isCached && at === results.length - 1 && CACHED),
  }));
  const content = [...answers, ...textBlocks(note)];
  return [
    { role: "assistant", content: said as unknown as ContentBlockParam[] },
    // A paused turn may have no call to answer, and the API refuses an empty message.
    { role: "user", content: content.length > 0 ? content : textBlocks("Continue.") },
  ];
}

/** No sampling or thinking parameter, and no forced tool: Sonnet 5.6 refuses them. */
export function toParams(model: string, request: ModelRequest<unknown>): MessageCreateParamsStreaming {
  const { tools, history, toolUse } = request;
  const system = textBlocks(request.system);
  // A round is read from the cache only if a breakpoint is at or after it, and a last round is not worth writing.
  const cachedRound = toolUse === "expected" ? history.length - 1 : history.findLastIndex(({ isCached }) => isCached);
  return {
    model,
    max_tokens: request.maxTokens,
    stream: true,
    ...(tools.length > 0 && { tools: tools.map(toTool) }),
    ...(tools.length > 0 && toolUse === "forbidden" && { tool_choice: { type: "none" } }),
    ...(system.length > 0 && { system }),
    messages: [
      { role: "user", content: [...textBlocks(request.context, CACHED), ...textBlocks(request.brief)] },
      ...history.flatMap((exchange, at) => toMessages(exchange, at === cachedRound)),
    ],
    output_config: { effort: request.effort, format: { type: "json_schema", schema: jsonSchemaOf(request.reply) } },
  };
}
