import { buildSchema, graphql } from "graphql";
import { Violation } from "./refused.ts";

/** The part of GitLab's schema that reads files. */
const SCHEMA = buildSchema(`
  scalar BigInt
  type RepositoryBlob { oid: String!  path: String!  mode: String  size: BigInt  rawTextBlob: String }
  type RepositoryBlobConnection { nodes: [RepositoryBlob] }
  type Repository { blobs(paths: [String!]!, ref: String): RepositoryBlobConnection }
  type Project { repository: Repository }
  type Query { project(fullPath: ID!): Project }
`);
/** Each path counts twice towards a complexity of 200. */
const MAX_PATHS = 90;

function blobsOf({ git }, { ref, paths }) {
  if (paths.length > MAX_PATHS) throw new Error("Query exceeds max complexity");
  const entries = git.entries(ref, true).filter(({ type, path }) => type === "blob" && paths.includes(path));
  return entries.map(({ sha, path, mode, size }) => ({
    oid: sha,
    path,
    mode,
    size: String(size),
    rawTextBlob: () => (git.blob(sha).includes(0) ? null : git.blob(sha).toString()),
  }));
}

export async function answerGraphql({ projects }, viewer, { query, variables }) {
  const project = ({ fullPath }) => {
    const one = projects.get(fullPath.toLowerCase());
    return one?.showsCodeTo(viewer) ? { repository: { blobs: (args) => ({ nodes: blobsOf(one, args) }) } } : null;
  };
  const body = await graphql({ schema: SCHEMA, source: query, variableValues: variables, rootValue: { project } });
  if (body.errors) throw new Violation(body.errors[0].message);
  return { body };
}
