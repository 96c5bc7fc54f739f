/** A project's files on GitLab. It lists a tree 100 entries at a time, so files are asked for by name where that will do. */
import * as z from "zod";
import type { Diff } from "../../../../engine/ingest/diff/types.ts";
import type { Snapshot } from "../../../../engine/ingest/snapshot/snapshot.ts";
import { baseName, folderOf } from "../../../../shared/paths.ts";
import { Problem } from "../../../../shared/problem.ts";
import { type FileSource, type Reading, type Tree, treeOf } from "../../common/reading.ts";
import { orNull, type Requests } from "../../common/requests.ts";
import { eachPage } from "../client.ts";

/** Each path adds to a query's complexity, which GitLab limits. */
const BATCH_FILES = 50;
const MAX_NAMED_FILES = 2000;
const MAX_TREE_PAGES = 100;
const ATTRIBUTES = ".gitattributes";

const entrySchema = z.object({ path: z.string(), mode: z.string(), oid: z.string(), size: z.coerce.number() });
const textSchema = z.object({ path: z.string(), oid: z.string(), rawTextBlob: z.string().nullable() });

/** A path that does not exist is left out. */
async function blobsAt<T extends z.ZodObject>(
  requests: Requests,
  ref: string,
  paths: readonly string[],
  schema: T,
): Promise<Array<z.infer<T>>> {
  const query = `query Blobs($project: ID!, $ref: String!, $paths: [String!]!) {
    project(fullPath: $project) { repository { blobs(ref: $ref, paths: $paths) { nodes { ${Object.keys(schema.shape).join(" ")} } } } }
  }`;
  const answerSchema = z.object({
    project: z.object({ repository: z.object({ blobs: z.object({ nodes: z.array(schema) }) }) }),
  });
  const batches = Array.from({ length: Math.ceil(paths.length / BATCH_FILES) }, (_, at) =>
    requests.graphql(query, { ref, paths: paths.slice(at * BATCH_FILES, (at + 1) * BATCH_FILES) }, answerSchema),
  );
  return (await Promise.all(batches)).flatMap(({ project }) => project.repository.blobs.nodes);
}

export function filesOf(requests: Requests): FileSource {
  return {
    batchFiles: BATCH_FILES,
    async readBatch(batch) {
      const paths = batch.map(({ path }) => path);
      const blobs = await blobsAt(requests, batch[0]?.commit ?? "", paths, textSchema);
      return paths.map((path) => {
        const blob = blobs.find((one) => one.path === path);
        // GitLab's guess at what is binary differs from git's, so a file without text is fetched alone.
        return blob && { oid: blob.oid, isBinary: null, text: blob.rawTextBlob };
      });
    },
    readOne: ({ commit, path }, limit) =>
      requests.bytes(`repository/files/${encodeURIComponent(path)}/raw?ref=${commit}`, "*/*", limit),
    async treeAt(commit, paths) {
      const blobs = await orNull(blobsAt(requests, commit, paths.slice(0, MAX_NAMED_FILES), entrySchema));
      const entries = blobs?.map(({ oid, ...entry }) => ({ ...entry, sha: oid })) ?? [];
      return treeOf(entries, blobs !== null && paths.length <= MAX_NAMED_FILES);
    },
  };
}

/** Such a file can keep itself out of the archive, so those above the changed files are asked for by name. */
async function mayBeThinned({ requests, headSha }: Reading, archive: Snapshot, diff: Diff): Promise<boolean> {
  const folders = new Set([""]);
  for (const { path } of diff.files)
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  const held = archive.list().filter((path) => baseName(path) === ATTRIBUTES);
  const others = [...folders].map((folder) => (folder ? `${folder}/${ATTRIBUTES}` : ATTRIBUTES));
  const [texts, hidden] = await Promise.all([
    Promise.all(held.map((path) => archive.read(path))),
    orNull(
      blobsAt(
        requests,
        headSha,
        others.filter((path) => !held.includes(path)),
        entrySchema,
      ),
    ),
  ]);
  return hidden?.length !== 0 || texts.some((text) => text === null || /\bexport-(ignore|subst)\b/.test(text));
}

/** Null if no attribute keeps files out of the archive, so that the tree need not be listed. */
export async function readExpectedFiles(
  reading: Reading,
  archive: Snapshot | Problem,
  diff: Diff,
): Promise<Tree | null> {
  if (!(archive instanceof Problem) && !(await mayBeThinned(reading, archive, diff))) return null;
  const listedSchema = z.object({ id: z.string(), path: z.string(), mode: z.string() });
  const path = `repository/tree?ref=${reading.headSha}&recursive=true&pagination=keyset`;
  const listed: Array<z.infer<typeof listedSchema>> = [];
  const isWhole = await orNull(
    eachPage(reading.requests, path, listedSchema, MAX_TREE_PAGES, (page) => listed.push(...page)),
  );
  return treeOf(
    listed.map(({ id, ...entry }) => ({ ...entry, sha: id })),
    isWhole === true,
  );
}
