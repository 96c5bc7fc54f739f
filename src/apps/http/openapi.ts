/** What routes describe themselves with. `@hono/zod-openapi` makes the document from those descriptions. */
import { createRoute, type OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import * as answers from "../../contract/answers.ts";
import * as bodies from "../../contract/bodies.ts";
import { diagnosisSchema } from "../../contract/diagnosis.ts";
import { EVENTS } from "../../contract/events.ts";
import * as history from "../../contract/history.ts";
import { graphAnswerSchema } from "../../contract/impact.ts";
import { reportSchema } from "../../contract/report.ts";
import { HOSTS, SPECIALIST_NAMES } from "../../contract/vocabulary.ts";
import { FORMATS } from "../../render/formats.ts";
import { OPTIONS } from "../../service/options.ts";
import type { AppEnv } from "./caller.ts";

const SCHEMAS = {
  Report: reportSchema,
  Finding: reportSchema.shape.findings.element,
  Problem: answers.problemSchema,
  Running: answers.runningSchema,
  Gate: answers.gateSchema,
  Ruling: answers.rulingSchema,
  Audit: answers.auditSchema,
  Publication: answers.publicationSchema,
  Health: answers.healthSchema,
  Diagnosis: diagnosisSchema,
  Rules: answers.rulesSchema,
  Clearing: bodies.clearingSchema,
  Acknowledgment: bodies.acknowledgmentSchema,
  Publishing: bodies.publishingSchema,
  GraphAnswer: graphAnswerSchema,
  Offer: bodies.offerSchema,
  Missing: answers.missingSchema,
  Reviews: history.reviewListSchema,
  Feedback: history.feedbackSchema,
  SlackCommand: bodies.commandSchema,
  Event: z.union(Object.entries(EVENTS).map(([event, data]) => z.object({ event: z.literal(event), data }))),
};

const BINARY = { type: "string", contentMediaType: "application/octet-stream" };

type SchemaName = keyof typeof SCHEMAS;
type Parameter = {
  name: string;
  in: "path" | "header" | "query";
  schema: object;
  description: string;
  required?: boolean;
  explode?: boolean;
};
type Content = NonNullable<NonNullable<RouteConfig["request"]>["body"]>["content"];

/** Bodies are named, not validated, by the library: it goes by the content type, which `curl -d` gets wrong. */
const contentOf = (name: SchemaName, type = "application/json"): Content => ({
  [type]: { schema: { $ref: `#/components/schemas/${name}` } },
});

export function answer(description: string, name?: SchemaName): { description: string; content: Content } {
  return { description, content: name ? contentOf(name) : { "application/json": { schema: { type: "object" } } } };
}

export function body(name: SchemaName, required = true, type?: string): RouteConfig["request"] {
  return { body: { required, content: contentOf(name, type) } };
}

export function parameter(where: Parameter["in"], name: string, description: string): Parameter {
  return { name, in: where, description, required: where === "path", schema: { type: "string" } };
}

export const ID = parameter("path", "id", "The review's id");
export const TOKENS = Object.values(HOSTS).map(({ tokenHeader }) =>
  parameter("header", tokenHeader, "Used in place of the server's own"),
);
export const RUNNING = answer("It goes on without the client.", "Running");
export const STREAM: Content = {
  "text/event-stream": { schema: { type: "string", description: "Server-sent events, each of which fits `Event`" } },
};
export const REPORT: ReturnType<typeof answer> = {
  description: "The report. `rdjson` and `slack` are JSON of their own shapes.",
  content: {
    ...Object.fromEntries(Object.values(FORMATS).map(({ mediaType }) => [mediaType, {}])),
    ...contentOf("Report"),
  },
};

/** `line` is the method and the path, as in `get /v1/reviews/{id}`. Any route may answer with a problem. */
export function route(
  line: `${"get" | "post" | "delete"} /${string}`,
  operationId: string,
  summary: string,
  more: Omit<RouteConfig, "method" | "path">,
): RouteConfig {
  const [method, path] = line.split(" ") as [RouteConfig["method"], string];
  const problem = {
    description: "A problem, with its cause and its cure.",
    content: contentOf("Problem", "application/problem+json"),
  };
  return createRoute({
    method,
    path,
    operationId,
    summary,
    ...more,
    responses: { ...more.responses, default: problem },
  });
}

function bare({ $schema: _dialect, $id: _id, ...schema }: Record<string, unknown>): Record<string, unknown> {
  return schema;
}

type Option = { schema: z.ZodType; description: string };

const ALL_OPTIONS: Array<[name: string, option: Option]> = [
  ...Object.entries(OPTIONS),
  ...SPECIALIST_NAMES.map((name): [string, Option] => [
    `budget_ms.${name}`,
    { ...OPTIONS.budget_ms, description: `The time of the specialist ${name}` },
  ]),
];

/** As the value that it becomes, since a query gives it as text. */
const jsonSchemaOf = ({ schema, description }: Option): object => ({ ...bare(z.toJSONSchema(schema)), description });

// JSON Schemas are slow to make, so getters put that off from the Worker's start until the document is asked for.

export function query(...names: string[]): Parameter[] {
  return ALL_OPTIONS.filter(([name]) => names.length === 0 || names.includes(name)).map(([name, option]) => ({
    name,
    in: "query",
    description: option.description,
    explode: false,
    get schema() {
      return jsonSchemaOf(option);
    },
  }));
}

function reviewFields(): object {
  const { archive: _archive, blobs: _blobs, ...fields } = bodies.contentSchema.shape;
  // Bytes, which a field may also be, have no place in JSON.
  const { properties } = z.toJSONSchema(z.object(fields), {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => zodSchema._zod.def.type === "custom" && Object.assign(jsonSchema, BINARY),
  });
  return { ...properties, ...Object.fromEntries(ALL_OPTIONS.map(([name, option]) => [name, jsonSchemaOf(option)])) };
}

export function reviewBody(): RouteConfig["request"] {
  const object = (more: object): { schema: object } => ({
    schema: {
      type: "object",
      get properties() {
        return { ...reviewFields(), ...more };
      },
      additionalProperties: false,
    },
  });
  const archive = { ...BINARY, description: "The repository, as tar or tar.gz" };
  const blobs = {
    ...BINARY,
    description: "The blob ids of the files left out of `archive`, by path: JSON, which may be gzipped",
  };
  const content: Content = {
    "text/plain": { schema: { type: "string", description: "A diff" } },
    "application/json": object({}),
    "multipart/form-data": object({ blobs, archive }),
  };
  return { body: { content } };
}

export function openApiDocument(api: OpenAPIHono<AppEnv>, origin: string): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  // As input, objects stay open, so that a client made from this document takes the fields of later versions.
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: (id) => `#/components/schemas/${id}` });
  const document = api.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "deep-review", version: "1", description: "Send a diff or a pull request, and read a review." },
    servers: [{ url: origin }],
    // A server with no API keys takes none.
    security: [{ apiKey: [] }, {}],
  });
  const components = {
    schemas: Object.fromEntries(Object.entries(schemas).map(([id, schema]) => [id, bare(schema)])),
    securitySchemes: { apiKey: { type: "http", scheme: "bearer" } },
  };
  return { ...document, components };
}
