/** Single files of a commit: in batches through GraphQL, which needs a token, and otherwise one by one. */

import * as z from "zod";
import { isBinary } from "../../../../engine/ingest/snapshot/kinds.ts";
import { ARCHIVE_LIMITS } from "../../../../engine/ingest/snapshot/limits.ts";
import { MEGABYTE } from "../../../../shared/bytes.ts";
import { blobIdOf } from "../../../../shared/hash.ts";
import { encoded, orNull, type Requests } from "./requests.ts";

const BATCH_FILES = 100;
const BATCH_BYTES = MEGABYTE;
const GUESSED_BYTES = 50 * 1024;

const blobSchema = z.object({ oid: z.string(), isBinary: z.boolean().nullable(), text: z.string().nullable() });
const batchSchema = z.object({ repository: z.record(z.string(), blobSchema.nullable().catch(null)) });
const encoder = new TextEncoder();

export interface WantedBlob {
  commit: string;
  path: string;
  size?: number | undefined;
}

export type Content = Uint8Array | "binary";

/** The most requests to spend. The files that come first in the list get them. */
export interface RequestAllowance {
  batches: number;
  singles: number;
}

/** A file that is absent, too large, refused or past the allowance is not in the result. */
export async function readBlobs(
  requests: Requests,
  files: readonly WantedBlob[],
  { batches, singles }: RequestAllowance,
): Promise<Map<WantedBlob, Content>> {
  const wanted = files.filter(({ size = 0 }) => size <= ARCHIVE_LIMITS.fileBytes);
  const contents = new Map<WantedBlob, Content>();
  let room = (batches + 2) * BATCH_BYTES;
  const keep = (file: WantedBlob, content: Content | null): void => {
    if (content === null || (content !== "binary" && content.length > room)) return;
    if (content !== "binary") room -= content.length;
    contents.set(file, content);
  };
  await Promise.all(
    batchesOf(wanted, requests.hasToken ? batches : 0).map(async (batch) => {
      for (const [file, content] of await readBatch(requests, batch)) keep(file, content);
    }),
  );
  const rest = wanted.filter((file) => !contents.has(file)).slice(0, singles);
  await Promise.all(rest.map(async (file) => keep(file, await readSingle(requests, file))));
  return contents;
}

function batchesOf(files: readonly WantedBlob[], most: number): WantedBlob[][] {
  const batches: WantedBlob[][] = [];
  let bytes = 0;
  for (const file of files) {
    const { size = GUESSED_BYTES } = file;
    const open = batches.at(-1);
    bytes += size;
    if (open && open.length < BATCH_FILES && bytes <= BATCH_BYTES) open.push(file);
    else if (batches.length === most) break;
    else {
      batches.push([file]);
      bytes = size;
    }
  }
  return batches;
}

async function readBatch(requests: Requests, batch: readonly WantedBlob[]): Promise<Map<WantedBlob, Content>> {
  const query = `query Blobs($owner: String!, $name: String!, ${batch.map((_, at) => `$f${at}: String!`).join(", ")}) {
    repository(owner: $owner, name: $name) {
      ${batch.map((_, at) => `f${at}: object(expression: $f${at}) { ... on Blob { oid isBinary text } }`).join("\n")}
    }
  }`;
  const variables = Object.fromEntries(batch.map(({ commit, path }, at) => [`f${at}`, `${commit}:${path}`]));
  const answer = await orNull(requests.graphql(query, variables, batchSchema));
  const contents = new Map<WantedBlob, Content>();
  for (const [at, file] of batch.entries()) {
    const blob = answer?.repository[`f${at}`];
    const bytes = encoder.encode(blob?.text ?? "");
    if (blob?.isBinary) contents.set(file, "binary");
    // GraphQL cuts long text and transcodes what is not UTF-8.
    else if (blob && (await blobIdOf(bytes)) === blob.oid) contents.set(file, bytes);
  }
  return contents;
}

async function readSingle(requests: Requests, { commit, path }: WantedBlob): Promise<Content | null> {
  const bytes = await orNull(
    requests.bytes(
      `contents/${encoded(path)}?ref=${commit}`,
      "application/vnd.github.raw+json",
      ARCHIVE_LIMITS.fileBytes,
    ),
  );
  return bytes && isBinary(bytes) ? "binary" : bytes;
}
