/** Runs GraphQL over plain objects, for the stand-ins of both GitHub and Linear. */
import { execute, GraphQLError, getNamedType, getOperationAST, getVariableValues, parse, validate } from "graphql";
import { z } from "zod";

const requestSchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

/** An error that the real service gives to a valid query. `fields` are added to its JSON. */
export class FieldError extends Error {
  constructor(message: string, fields: object) {
    super(message);
    this.fields = fields;
  }
}

function connectionOf(items, { first, last, after, before }, defaultSize) {
  const cursorOf = (index) => btoa(`cursor:${index}`);
  const indexOf = (cursor) => {
    const index = /^cursor:(\d+)$/.exec(Buffer.from(cursor, "base64").toString())?.[1];
    if (index === undefined) throw new Error(`\`${cursor}\` does not appear to be a valid cursor.`);
    return Number(index);
  };
  const rest = items
    .map((node, index) => ({ node, index, cursor: cursorOf(index) }))
    .slice(after == null ? 0 : indexOf(after) + 1, before == null ? undefined : indexOf(before));
  const edges = last ? rest.slice(-last) : rest.slice(0, first ?? defaultSize);
  const pageInfo = {
    startCursor: edges[0]?.cursor ?? null,
    endCursor: edges.at(-1)?.cursor ?? null,
    hasPreviousPage: edges[0]?.index > 0,
    hasNextPage: edges.at(-1)?.index < items.length - 1,
  };
  return { edges, nodes: edges.map(({ node }) => node), pageInfo, totalCount: items.length };
}

/** A property is a value, or a function of the arguments. A connection is given as an array, and is paged here. */
const resolverWith =
  (defaultPageSize) =>
  (source, args, _context, { fieldName, parentType, returnType }) => {
    const property = source[fieldName];
    if (property === undefined) throw new Error(`The stand-in does not support ${parentType}.${fieldName}`);
    const value = typeof property === "function" ? property(args) : property;
    const isConnection = value && getNamedType(returnType).name.endsWith("Connection");
    return isConnection ? connectionOf(value, args, defaultPageSize) : value;
  };

function prepared(schema, body, check) {
  const request = requestSchema.safeParse(body).data;
  if (!request) throw new GraphQLError("The body must be JSON with a `query` string.");
  const document = parse(request.query);
  const [invalid] = validate(schema, document);
  if (invalid) throw invalid;
  const operation = getOperationAST(document, request.operationName);
  if (!operation) throw new GraphQLError("No operation is named.");
  const { errors, coerced } = getVariableValues(schema, operation.variableDefinitions, request.variables ?? {});
  if (errors) throw errors[0];
  check?.({ schema, document, operation, variables: coerced });
  return { document, variableValues: request.variables, operationName: request.operationName };
}

/** Every error but a `FieldError` is added to `violations`. `check` may throw a `GraphQLError` before anything runs. */
export async function runGraphql({ schema, root, body, violations, check, defaultPageSize }) {
  let result;
  try {
    const fieldResolver = resolverWith(defaultPageSize);
    result = await execute({ schema, rootValue: root, fieldResolver, ...prepared(schema, body, check) });
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    result = { errors: [error] };
  }
  for (const { message, originalError } of result.errors ?? [])
    if (!(originalError instanceof FieldError)) violations.push(`GraphQL: ${message}`);
  return { ...result, errors: result.errors?.map((error) => ({ ...error.toJSON(), ...error.originalError?.fields })) };
}
