// What the Messages API refuses, as its documentation and SDK describe it. Never checked against the live service.
import { asBlocks, toolResultFaults } from "./anthropic-turns.ts";

const MODELS = ["claude-sonnet-5-6", "claude-opus-5-6", "claude-haiku-5-5", "claude-fable-5-2"];
const PARAMETERS =
  "model max_tokens messages system stream output_config thinking tools tool_choice metadata stop_sequences cache_control";
const KEYWORDS =
  "type properties required additionalProperties items minItems enum const anyOf allOf $ref $defs description title format default";
const EFFORTS = "low medium high xhigh max";
const FORMATS = "date-time time date duration email hostname uri ipv4 ipv6 uuid";

const listed = (list, word) => list.split(" ").includes(word);

function subschemas(schema) {
  const { properties = {}, $defs = {}, items = [], anyOf = [], allOf = [] } = schema;
  const children = [Object.values(properties), Object.values($defs), items, anyOf, allOf].flat();
  return [schema, ...children.flatMap(subschemas)];
}

function isRecursive(root, schema, followed = []) {
  return subschemas(schema).some(({ $ref }) => {
    if (!$ref) return false;
    if ($ref === "#" || followed.includes($ref)) return true;
    return isRecursive(root, root.$defs?.[$ref.split("/").at(-1)] ?? {}, [...followed, $ref]);
  });
}

/** The caps hold for all strict schemas of a request together. */
function* schemaFaults(roots) {
  let optionals = 0;
  let unions = 0;
  for (const schema of roots.flatMap(subschemas)) {
    for (const key of Object.keys(schema)) if (!listed(KEYWORDS, key)) yield `keyword ${key} is not supported`;
    if (schema.minItems > 1) yield "minItems above 1 is not supported";
    if (schema.format && !listed(FORMATS, schema.format)) yield `format ${schema.format} is not supported`;
    const isObject = [schema.type].flat().includes("object");
    if (isObject && schema.additionalProperties !== false) yield "additionalProperties must be false";
    optionals += Object.keys(schema.properties ?? {}).filter((name) => !schema.required?.includes(name)).length;
    if (schema.anyOf || Array.isArray(schema.type)) unions++;
  }
  if (optionals > 24) yield "too many optional fields";
  if (unions > 16) yield "too many unions";
  if (roots.some((root) => isRecursive(root, root))) yield "recursive schemas are not supported";
}

function* toolFaults({ tools = [], tool_choice }) {
  if (tool_choice && tools.length === 0) yield "tool_choice needs tools";
  if (tools.some(({ name }) => !/^[\w-]{1,64}$/.test(name ?? ""))) yield "a tool name is not valid";
  if (new Set(tools.map(({ name }) => name)).size < tools.length) yield "tool names must be unique";
  if (tools.some(({ input_schema }) => input_schema?.type !== "object")) yield "input_schema must be an object";
  if (tools.filter(({ strict }) => strict).length > 20) yield "too many strict tools";
}

function promptBlocks({ tools = [], system, messages }) {
  return [...tools, ...asBlocks(system), ...messages.flatMap(({ content }) => asBlocks(content))];
}

function* bodyFaults(body, turns) {
  for (const key of Object.keys(body)) if (!listed(PARAMETERS, key)) yield `parameter ${key} is not supported`;
  if (!Number.isInteger(body.max_tokens) || body.max_tokens > 128_000) yield "max_tokens is out of range";
  if (body.max_tokens < (body.output_config?.format ? 1 : 0)) yield "max_tokens is out of range";
  if (!Array.isArray(body.messages) || body.messages.length === 0) return yield "messages is required";
  if (body.messages.at(-1).role === "assistant") yield "prefill is not supported";
  if (["any", "tool"].includes(body.tool_choice?.type)) yield "forced tool_choice is not supported";
  if (body.thinking && body.thinking.type !== "adaptive") yield "thinking must be adaptive";
  if (body.thinking?.budget_tokens !== undefined) yield "thinking budgets are not supported";
  const effort = body.output_config?.effort;
  if (effort !== undefined && !listed(EFFORTS, effort)) yield `effort ${effort} is not supported`;
  if (body.messages.some(({ content }) => !content?.length)) yield "content must not be empty";
  yield* toolFaults(body);
  yield* toolResultFaults(body.messages);
  yield* turns.faults(body.messages);
  const blocks = promptBlocks(body);
  if (blocks.filter((block) => block.cache_control).length > 4) yield "too many cache breakpoints";
  if (blocks.some(({ text }) => text?.trim() === "")) yield "text blocks must not be blank";
  if (blocks.some(({ text, content }) => (text ?? content)?.isWellFormed?.() === false))
    yield "the body holds half a surrogate pair";
  const format = body.output_config?.format;
  if (format && (format.type !== "json_schema" || !format.schema)) yield "format must hold a json_schema";
  const strictInputs = (body.tools ?? []).filter(({ strict }) => strict).map(({ input_schema }) => input_schema);
  yield* schemaFaults([...strictInputs, format?.schema].filter(Boolean));
  // The limit is not published. Seven strict tools are reported to have passed it.
  if (strictInputs.length >= 7) yield "The compiled grammar is too large. Reduce the number of strict tools.";
  if (body.stream !== true) yield "this stand-in only streams";
}

/** The status and message with which the request is refused, or null. */
export function refusalOf({ method, url, headers }, body, apiKey, turns) {
  if (method !== "POST" || url !== "/v1/messages") return { status: 404, message: "Not found" };
  // The SDK sends the key as a bearer token; older clients use x-api-key.
  const key = headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, "");
  if (key !== apiKey) return { status: 401, message: "invalid API key" };
  if (!headers["anthropic-version"]) return { status: 400, message: "anthropic-version header is required" };
  if (typeof body?.model !== "string") return { status: 400, message: "the body must be JSON and name a model" };
  if (!MODELS.includes(body.model.replace(/-\d{8}$/, ""))) return { status: 404, message: `model: ${body.model}` };
  const [message] = bodyFaults(body, turns);
  return message ? { status: 400, message } : null;
}
