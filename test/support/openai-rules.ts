// What Chat Completions endpoints refuse, as their documentation and issue trackers describe it. Never checked live.

const PARAMETERS =
  "model messages stream stream_options max_tokens max_completion_tokens reasoning_effort tools tool_choice response_format";
const UNSUPPORTED_KEYWORDS = ["default", "oneOf", "allOf", "not", "if", "patternProperties"];

function subschemas(schema) {
  const { properties = {}, $defs = {}, items = [], anyOf = [] } = schema;
  return [schema, ...[Object.values(properties), Object.values($defs), items, anyOf].flat().flatMap(subschemas)];
}

function* formatFaults({ type, json_schema: { name, strict, schema } = {} }) {
  if (type !== "json_schema" || !/^[\w-]{1,64}$/.test(name ?? "")) return yield "json_schema needs a name";
  if (schema?.type !== "object") return yield "the schema must be of type object";
  for (const node of strict ? subschemas(schema) : []) {
    for (const keyword of UNSUPPORTED_KEYWORDS) if (keyword in node) yield `'${keyword}' is not permitted`;
    if (node.type === "object" && node.additionalProperties !== false) yield "'additionalProperties' must be false";
    if (Object.keys(node.properties ?? {}).some((key) => !node.required?.includes(key)))
      yield "'required' must include every key in properties";
  }
}

function* messageFaults(messages) {
  let unanswered = [];
  for (const { role, content, tool_calls = [], tool_call_id, type } of messages) {
    if (type) yield "a message has no field 'type'";
    if (typeof content !== "string" && tool_calls.length === 0) yield "content must be a string";
    if (content?.isWellFormed?.() === false) yield "the body holds half a surrogate pair";
    if (role === "tool" && !unanswered.includes(tool_call_id)) yield "a tool message must answer a tool call";
    if (role !== "tool" && unanswered.length > 0) yield "each tool call must be followed by its tool message";
    unanswered = role === "tool" ? unanswered.filter((id) => id !== tool_call_id) : tool_calls.map(({ id }) => id);
  }
  if (unanswered.length > 0) yield "each tool call must be followed by its tool message";
}

function* reasoningModelFaults({ model, max_tokens, tools, reasoning_effort }) {
  if (model.startsWith("gpt-4") && reasoning_effort) yield "Unrecognized request argument supplied: reasoning_effort";
  if (!model.startsWith("gpt-4") && max_tokens)
    yield "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  if (/^gpt-5\.[4-6]/.test(model) && tools && reasoning_effort !== "none")
    yield `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions.`;
}

const OWN_FAULTS = {
  openai: reasoningModelFaults,
  azure: reasoningModelFaults,
  *openrouter({ messages }) {
    const isWhole = ([thought, ...rest] = []) =>
      thought?.text === "Reading the change." && thought.signature === "signed" && rest.length === 0;
    if (messages.some(({ tool_calls, reasoning_details }) => tool_calls && !isWhole(reasoning_details)))
      yield "reasoning_details must be sent back unchanged";
  },
  *ollama({ model, reasoning_effort }) {
    if (reasoning_effort) yield `"${model}" does not support thinking`;
  },
  *vllm({ messages }) {
    if (messages.some(({ role }, at) => role === "user" && messages[at - 1]?.role === "user"))
      yield "Conversation roles must alternate";
  },
};

export const MODELS = {
  openai: ["gpt-5.2", "gpt-5.4", "gpt-4.1"],
  azure: ["reviews"],
  openrouter: ["anthropic/claude-sonnet-5.6"],
  ollama: ["qwen3-coder:30b"],
  vllm: ["Qwen/Qwen3-32B"],
};

export const isLocal = (server) => server === "ollama" || server === "vllm";

function* bodyFaults(server, body) {
  for (const key of Object.keys(body))
    if (!PARAMETERS.split(" ").includes(key)) yield `Unrecognized request argument supplied: ${key}`;
  if (!body.messages?.length) return yield "messages must not be empty";
  if (body.tools?.length === 0) yield "tools must not be empty";
  if (body.tool_choice && !body.tools) yield "tool_choice is only allowed when tools are specified";
  if (body.tools?.some(({ type, function: tool }) => type !== "function" || !/^[\w-]{1,64}$/.test(tool?.name ?? "")))
    yield "a tool is not valid";
  if (body.response_format) yield* formatFaults(body.response_format);
  yield* messageFaults(body.messages);
  yield* OWN_FAULTS[server](body);
  if (body.stream !== true) yield "this stand-in only streams";
}

/** The status and message with which the request is refused, or null. */
export function refusalOf({ method, url, headers }, body, { server, apiKey }) {
  if (method !== "POST" || url !== "/v1/chat/completions") return { status: 404, message: "Not found" };
  if (apiKey && headers.authorization !== `Bearer ${apiKey}`) return { status: 401, message: "Incorrect API key" };
  if (!MODELS[server].includes(body?.model))
    return { status: 404, message: "No such model", errorCode: "model_not_found" };
  const [message] = bodyFaults(server, body);
  return message ? { status: 400, message } : null;
}
