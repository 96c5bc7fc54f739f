/** The OpenAPI document, made from the schemas that check requests and describe answers. */
import * as z from "zod";
import {
  auditSchema,
  gateSchema,
  healthSchema,
  problemSchema,
  publicationSchema,
  rulesSchema,
  rulingSchema,
  runningSchema,
} from "../../contract/answers.ts";
import {
  acknowledgmentSchema,
  clearingSchema,
  commandSchema,
  contentSchema,
  deliverySchema,
  publishingSchema,
} from "../../contract/bodies.ts";
import { EVENTS } from "../../contract/events.ts";
import { OPTIONS } from "../../contract/options.ts";
import { reportSchema } from "../../contract/report.ts";
import { SPECIALIST_NAMES } from "../../contract/vocabulary.ts";
import { FORMATS } from "../../render/formats.ts";

const SCHEMAS = {
  Report: reportSchema,
  Finding: reportSchema.shape.findings.element,
  Problem: problemSchema,
  Running: runningSchema,
  Gate: gateSchema,
  Ruling: rulingSchema,
  Audit: auditSchema,
  Publication: publicationSchema,
  Health: healthSchema,
  Rules: rulesSchema,
  Clearing: clearingSchema,
  Acknowledgment: acknowledgmentSchema,
  Publishing: publishingSchema,
  Delivery: deliverySchema,
  SlackCommand: commandSchema,
  Event: z.union(Object.entries(EVENTS).map(([event, data]) => z.object({ event: z.literal(event), data }))),
};

const BINARY = { type: "string", contentMediaType: "application/octet-stream" };

const ref = (name: keyof typeof SCHEMAS): object => ({ $ref: `#/components/schemas/${name}` });
const json = (description: string, schema: object): object => ({
  description,
  content: { "application/json": { schema } },
});
const body = (name: keyof typeof SCHEMAS, required = true): object => ({
  required,
  content: { "application/json": { schema: ref(name) } },
});
const parameter = (where: string, name: string, description: string, schema: object = { type: "string" }): object => ({
  name,
  in: where,
  description,
  required: where === "path",
  schema,
  ...(where === "query" && { explode: false }),
});

function bare({ $schema: _dialect, $id: _id, ...schema }: Record<string, unknown>): Record<string, unknown> {
  return schema;
}

/** As input, objects stay open, so that a client made from this document takes the fields of later versions. */
function components(): Record<string, object> {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: (id) => `#/components/schemas/${id}` });
  return Object.fromEntries(Object.entries(schemas).map(([id, schema]) => [id, bare(schema)]));
}

/** Each as the value that it becomes, since a query gives them all as text. */
function optionSchemas(): Record<string, { description: string }> {
  const budgets = SPECIALIST_NAMES.map(
    (name) =>
      [`budget_ms.${name}`, { ...OPTIONS.budget_ms, description: `The time of the specialist ${name}` }] as const,
  );
  return Object.fromEntries(
    [...Object.entries(OPTIONS), ...budgets].map(([name, { schema, description }]) => [
      name,
      { ...bare(z.toJSONSchema(schema)), description },
    ]),
  );
}

function reviewBody(options: object): object {
  const { archive: _archive, ...fields } = contentSchema.shape;
  // Bytes, which a field may also be, have no place in JSON.
  const { properties } = z.toJSONSchema(z.object(fields), {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => zodSchema._zod.def.type === "custom" && Object.assign(jsonSchema, BINARY),
  });
  const object = (more: object): object => ({
    schema: { type: "object", properties: { ...properties, ...options, ...more }, additionalProperties: false },
  });
  const archive = { ...BINARY, description: "The repository, as tar or tar.gz" };
  return {
    content: {
      "text/plain": { schema: { type: "string", description: "A diff" } },
      "application/json": object({}),
      "multipart/form-data": object({ archive }),
    },
  };
}

function paths(): Record<string, Record<string, object>> {
  const options = optionSchemas();
  const query = (...names: string[]): object[] =>
    names.map((name) => parameter("query", name, options[name]?.description ?? "", options[name]));
  const id = parameter("path", "id", "The review's id");
  const finding = parameter("path", "finding", "A finding's id or fingerprint");
  const token = parameter("header", "X-GitHub-Token", "Used in place of the server's own");
  const stream = {
    "text/event-stream": { schema: { type: "string", description: "Server-sent events, each of which fits `Event`" } },
  };
  const formats = {
    ...Object.fromEntries(Object.values(FORMATS).map(({ mediaType }) => [mediaType, {}])),
    "application/json": { schema: ref("Report") },
  };
  const report = { description: "The report. `rdjson` and `slack` are JSON of their own shapes.", content: formats };
  const running = json("It goes on without the client.", ref("Running"));
  const problem = {
    description: "A problem, with its cause and its cure.",
    content: { "application/problem+json": { schema: ref("Problem") } },
  };
  const operation = (operationId: string, summary: string, responses: object, more: object = {}): object => ({
    operationId,
    summary,
    responses: { ...responses, default: problem },
    ...more,
  });
  const open = { security: [] };
  const ruling = (
    operationId: string,
    summary: string,
    name: "Clearing" | "Acknowledgment",
  ): Record<string, object> => ({
    post: operation(
      operationId,
      summary,
      { 200: json("It is on the audit trail.", ref("Ruling")) },
      { parameters: [id, finding, token], requestBody: body(name) },
    ),
  });
  return {
    "/v1/reviews": {
      post: operation(
        "review",
        "Review a diff, files or a pull request",
        {
          200: { ...report, content: { ...formats, ...stream } },
          202: running,
          422: { ...report, description: "A `fail_on` condition was met." },
        },
        {
          parameters: [
            ...query(...Object.keys(options)),
            token,
            parameter("header", "Prefer", "`respond-async` for a 202"),
          ],
          requestBody: reviewBody(options),
        },
      ),
    },
    "/v1/reviews/{id}": {
      get: operation(
        "getReview",
        "Read a stored review",
        { 200: report, 202: running },
        { parameters: [id, ...query("format")] },
      ),
      delete: operation(
        "deleteReview",
        "Forget a review",
        { 204: { description: "It is gone." } },
        { parameters: [id] },
      ),
    },
    "/v1/reviews/{id}/events": {
      get: operation(
        "getEvents",
        "Follow or replay a review's events",
        { 200: { description: "The events.", content: stream } },
        {
          parameters: [
            id,
            ...query("format", "patches"),
            parameter("header", "Last-Event-ID", "Resume after this event"),
          ],
        },
      ),
    },
    "/v1/reviews/{id}/gate": {
      get: operation(
        "getGate",
        "Ask whether it may ship",
        { 200: json("It may.", ref("Gate")), 422: json("It may not.", ref("Gate")) },
        { parameters: [id] },
      ),
    },
    "/v1/reviews/{id}/findings/{finding}/clear": ruling(
      "clear",
      "Clear a finding, or accept the gaps as `incomplete`",
      "Clearing",
    ),
    "/v1/reviews/{id}/findings/{finding}/acknowledge": ruling(
      "acknowledge",
      "Acknowledge an XL effort",
      "Acknowledgment",
    ),
    "/v1/reviews/{id}/audit": {
      get: operation(
        "getAudit",
        "Read the audit trail",
        { 200: json("Oldest first.", ref("Audit")) },
        { parameters: [id] },
      ),
    },
    "/v1/reviews/{id}/publish": {
      post: operation(
        "publish",
        "Post the review to its pull request; a dry run unless confirmed",
        { 200: json("What was posted, or would be.", ref("Publication")) },
        { parameters: [id, token], requestBody: body("Publishing", false) },
      ),
    },
    "/v1/github/webhook": {
      post: operation(
        "githubWebhook",
        "Take a signed delivery from GitHub",
        { 200: { description: "It is ignored." }, 202: running },
        { ...open, requestBody: body("Delivery") },
      ),
    },
    "/v1/slack/command": {
      post: operation(
        "slackCommand",
        "Take a signed slash command from Slack",
        { 200: json("A message for the user.", { type: "object" }) },
        {
          ...open,
          requestBody: {
            required: true,
            content: { "application/x-www-form-urlencoded": { schema: ref("SlackCommand") } },
          },
        },
      ),
    },
    "/health": {
      get: operation("getHealth", "The state of each dependency", { 200: json("The state.", ref("Health")) }, open),
    },
    "/v1/rules": { get: operation("getRules", "List the rules", { 200: json("The rules.", ref("Rules")) }, open) },
    "/v1/schema": {
      get: operation("getSchema", "The report's JSON Schema", { 200: json("The schema.", { type: "object" }) }, open),
    },
    "/openapi.json": {
      get: operation("getOpenApi", "This document", { 200: json("The document.", { type: "object" }) }, open),
    },
  };
}

export function openApiDocument(origin: string): object {
  return {
    openapi: "3.1.0",
    info: { title: "deep-review", version: "1", description: "Send a diff or a pull request, and read a review." },
    servers: [{ url: origin }],
    // A server with no API keys takes none.
    security: [{ apiKey: [] }, {}],
    paths: paths(),
    components: { schemas: components(), securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}
