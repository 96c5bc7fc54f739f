/** GitHub's GraphQL endpoint: its published schema, and its limits on connections. */
import { readFileSync } from "node:fs";
import { buildClientSchema, GraphQLError, getArgumentValues, getNamedType, Kind } from "graphql";
import { runGraphql } from "./execute.ts";
import { rootFor } from "./graphql-root.ts";
import { type Answer, Refused } from "./http.ts";

// The package's entry builds a schema of its own as it loads, and does not export it.
const SCHEMA = new URL("../../../node_modules/@octokit/graphql-schema/schema.json", import.meta.url);
const MAX_PAGE = 100;
const MAX_NODES = 500_000;

let schema;

/** The fields selected, through fragments, each with its definition. */
function fieldsOf(query, type, selectionSet) {
  return (selectionSet?.selections ?? []).flatMap((node) => {
    if (node.kind === Kind.FIELD)
      return node.name.value.startsWith("__") ? [] : [{ node, field: type.getFields()[node.name.value] }];
    const isNamed = ({ kind, name }) => kind === Kind.FRAGMENT_DEFINITION && name.value === node.name.value;
    const { typeCondition, selectionSet } = node.selectionSet ? node : query.document.definitions.find(isNamed);
    return fieldsOf(query, typeCondition ? query.schema.getType(typeCondition.name.value) : type, selectionSet);
  });
}

function pageSizeOf(query, { node, field }, children): number {
  const { first, last } = getArgumentValues(field, node, query.variables);
  const size = first ?? last ?? null;
  const refuse = (reason) => {
    throw new GraphQLError(`The \`${field.name}\` connection ${reason}.`);
  };
  if (size === null && children.some((child) => ["nodes", "edges"].includes(child.field.name)))
    refuse("needs a `first` or `last` value");
  if (first != null && last != null) refuse("cannot take both `first` and `last`");
  if (size !== null && (size < 1 || size > MAX_PAGE)) refuse(`takes 1 to ${MAX_PAGE} records, not ${size}`);
  return size ?? 0;
}

/** The most nodes that these fields could return. */
function nodeCount(query, fields): number {
  return fields.reduce((sum, selected) => {
    const type = getNamedType(selected.field.type);
    const children = fieldsOf(query, type, selected.node.selectionSet);
    const below = nodeCount(query, children);
    return sum + (type.name.endsWith("Connection") ? pageSizeOf(query, selected, children) * (1 + below) : below);
  }, 0);
}

function check(query) {
  const { operation, selectionSet } = query.operation;
  const count = nodeCount(query, fieldsOf(query, query.schema.getRootType(operation), selectionSet));
  if (count > MAX_NODES) throw new GraphQLError(`The query asks for up to ${count} nodes. The limit is ${MAX_NODES}.`);
}

export async function answerGraphql(world, { authorization, body }, violations: string[]): Promise<Answer> {
  const viewer = world.accounts.viewerOf(authorization);
  if (viewer.login === null) throw new Refused(401, "This endpoint requires you to be authenticated.");
  schema ??= buildClientSchema(JSON.parse(readFileSync(SCHEMA, "utf8")), { assumeValid: true });
  return { body: await runGraphql({ schema, root: rootFor(world, viewer), body, violations, check }) };
}
