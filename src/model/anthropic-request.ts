import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import type {
  JSONOutputFormat,
  MessageCreateParamsStreaming,
  TextBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import { z } from "zod";
import { ModelFailure } from "./anthropic-failure.ts";
import type { ModelRequest } from "./model.ts";

const formats = new WeakMap<z.ZodType, JSONOutputFormat>();

/** The SDK's transform closes every object, and moves the bounds that the API refuses into descriptions. */
function toFormat(reply: z.ZodType): JSONOutputFormat {
  try {
    return {
      type: "json_schema",
      schema: transformJSONSchema(z.toJSONSchema(reply, { io: "input", cycles: "throw" })),
    };
  } catch {
    throw new ModelFailure("The reply's schema cannot be written as a JSON schema that Anthropic takes");
  }
}

function formatOf(reply: z.ZodType): JSONOutputFormat {
  const format = formats.get(reply) ?? toFormat(reply);
  formats.set(reply, format);
  return format;
}

/** The API refuses a blank block, and half a surrogate pair, which cutting text to a length can leave. */
function textBlocks(text: string, extra: Pick<TextBlockParam, "cache_control"> = {}): TextBlockParam[] {
  return text.trim() === "" ? [] : [{ type: "text", text: text.replace(/\p{Surrogate}/gu, "\ufffd"), ...extra }];
}

/** No sampling, thinking or tool parameter: Sonnet 5.6 refuses most of their values. */
export function toParams(model: string, request: ModelRequest<unknown>): MessageCreateParamsStreaming {
  const system = textBlocks(request.system);
  const context = textBlocks(request.context, { cache_control: { type: "ephemeral" } });
  return {
    model,
    max_tokens: request.maxTokens,
    stream: true,
    ...(system.length > 0 && { system }),
    messages: [{ role: "user", content: [...context, ...textBlocks(request.brief)] }],
    output_config: { format: formatOf(request.reply) },
  };
}
