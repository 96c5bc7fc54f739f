/** Checks REST requests against GitHub's published description. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { z } from "zod";
import { Violation } from "./http.ts";

// The package's entry would load all ten of its descriptions.
const DESCRIPTION = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");

let description;
let operations;

const followed = (node) =>
  node.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((parent, key) => parent[key], description)
    : node;

/** Inlines references, and forbids undescribed properties: GitHub ignores them, so a misspelling would go unseen. */
function closed(node) {
  if (Array.isArray(node)) return node.map(closed);
  if (typeof node !== "object" || node === null) return node;
  const schema = Object.fromEntries(Object.entries(followed(node)).map(([key, value]) => [key, closed(value)]));
  return schema.type === "object" && schema.properties ? { additionalProperties: false, ...schema } : schema;
}

function operationOf(template, method, { operationId, parameters = [], requestBody }) {
  const described = parameters.map(followed);
  const spansSegments = (name) => described.some((each) => each.name === name && each["x-multi-segment"]);
  const names = [];
  const source = template.replaceAll(".", "\\.").replace(/\{(.+?)\}/g, (_, name) => {
    names.push(name);
    return spansSegments(name) ? "(.*)" : "([^/]+)";
  });
  return {
    id: operationId,
    method: method.toUpperCase(),
    pattern: new RegExp(`^${source}$`),
    literalLength: template.replace(/\{.+?\}/g, "").length,
    names,
    parameters: described,
    requestBody: requestBody && followed(requestBody),
  };
}

function load() {
  description = JSON.parse(readFileSync(DESCRIPTION, "utf8"));
  return Object.entries(description.paths)
    .flatMap(([template, methods]) => Object.entries(methods).map((entry) => operationOf(template, ...entry)))
    .sort((a, b) => b.literalLength - a.literalLength);
}

const validators = new Map();

function check(schema, value, label) {
  if (!validators.has(schema))
    validators.set(schema, z.fromJSONSchema(closed(schema), { defaultTarget: "openapi-3.0" }));
  const { error } = validators.get(schema).safeParse(value);
  if (error) throw new Violation(`Invalid ${label}: ${z.prettifyError(error)}`);
}

function parameterValue(operation, place, name, text) {
  const parameter = operation.parameters.find((each) => each.in === place && each.name === name);
  if (!parameter) throw new Violation(`Unknown ${place} parameter ${name}`);
  const { type } = followed(parameter.schema);
  const isLiteral = ["integer", "boolean"].includes(type) && /^(0|-?[1-9]\d*|true|false)$/.test(text);
  const value = isLiteral ? JSON.parse(text) : text;
  check(parameter.schema, value, `${place} parameter ${name}`);
  return value;
}

function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Violation(`Bad percent-encoding in ${segment}`);
  }
}

/** The operation's id, with its path and query parameters. Throws a `Violation` if the request is not as described. */
export function validated(method: string, path: string, query: URLSearchParams, body: unknown) {
  operations ??= load();
  const operation = operations.find((each) => each.method === method && each.pattern.test(path));
  if (!operation) throw new Violation("No such operation in GitHub's description");
  const params = {};
  const segments = operation.pattern.exec(path).slice(1).map(decoded);
  for (const [index, name] of operation.names.entries())
    params[name] = parameterValue(operation, "path", name, segments[index]);
  for (const [name, text] of query) params[name] = parameterValue(operation, "query", name, text);
  const missing = operation.parameters.find((each) => each.required && !(each.name in params));
  if (missing) throw new Violation(`Missing parameter ${missing.name}`);
  const schema = operation.requestBody?.content["application/json"]?.schema;
  if (body !== undefined && !schema) throw new Violation("The operation takes no JSON body");
  if (schema && (body !== undefined || operation.requestBody.required)) check(schema, body, "body");
  return { id: operation.id, params };
}
