/** A repository's files on GitHub. Batches go through GraphQL, which needs a token. */
import * as z from "zod";
import { type FileSource, type Tree, treeOf, type WantedBlob } from "../../common/reading.ts";
import { orNull, type Requests } from "../../common/requests.ts";
import { encoded } from "../client.ts";

const entrySchema = z.object({ path: z.string(), mode: z.string(), sha: z.string(), size: z.int().default(0) });
const treeSchema = z.object({ tree: z.array(entrySchema), truncated: z.boolean() });
const blobSchema = z.object({ oid: z.string(), isBinary: z.boolean().nullable(), text: z.string().nullable() });
const batchSchema = z.object({ repository: z.record(z.string(), blobSchema.nullable().catch(null)) });

export async function readTree(requests: Requests, ref: string): Promise<Tree> {
  const answer = await orNull(requests.get(`git/trees/${encoded(ref)}?recursive=1`, treeSchema));
  return treeOf(answer?.tree ?? [], answer?.truncated === false);
}

async function readBatch(requests: Requests, batch: readonly WantedBlob[]): ReturnType<FileSource["readBatch"]> {
  const query = `query Blobs($owner: String!, $name: String!, ${batch.map((_, at) => `$f${at}: String!`).join(", ")}) {
    repository(owner: $owner, name: $name) {
      ${batch.map((_, at) => `f${at}: object(expression: $f${at}) { ... on Blob { oid isBinary text } }`).join("\n")}
    }
  }`;
  const variables = Object.fromEntries(batch.map(({ commit, path }, at) => [`f${at}`, `${commit}:${path}`]));
  const { repository } = await requests.graphql(query, variables, batchSchema);
  return batch.map((_, at) => repository[`f${at}`]);
}

export function filesOf(requests: Requests): FileSource {
  const trees = new Map<string, Promise<Tree>>();
  return {
    batchFiles: requests.hasToken ? 100 : 0,
    readBatch: (batch) => readBatch(requests, batch),
    readOne: ({ commit, path }, limit) =>
      requests.bytes(`contents/${encoded(path)}?ref=${commit}`, "application/vnd.github.raw+json", limit),
    treeAt(commit) {
      const tree = trees.get(commit) ?? readTree(requests, commit);
      trees.set(commit, tree);
      return tree;
    },
  };
}
