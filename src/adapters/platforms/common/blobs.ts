/** Single files of a commit: in batches through GraphQL, and otherwise one by one. */

import { isBinary } from "../../../engine/ingest/snapshot/kinds.ts";
import { ARCHIVE_LIMITS } from "../../../engine/ingest/snapshot/limits.ts";
import { MEGABYTE } from "../../../shared/bytes.ts";
import { blobIdOf } from "../../../shared/hash.ts";
import type { FileSource, WantedBlob } from "./reading.ts";
import { orNull } from "./requests.ts";

const BATCH_BYTES = MEGABYTE;
const GUESSED_BYTES = 50 * 1024;

const encoder = new TextEncoder();

export type Content = Uint8Array | "binary";

/** The most requests to spend. The files that come first in the list get them. */
export interface RequestAllowance {
  batches: number;
  singles: number;
}

/** A file that is absent, too large, refused or past the allowance is not in the result. */
export async function readBlobs(
  source: FileSource,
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
    batchesOf(wanted, source.batchFiles && batches, source.batchFiles).map(async (batch) => {
      for (const [file, content] of await readBatch(source, batch)) keep(file, content);
    }),
  );
  const rest = wanted.filter((file) => !contents.has(file)).slice(0, singles);
  await Promise.all(rest.map(async (file) => keep(file, await readSingle(source, file))));
  return contents;
}

function batchesOf(files: readonly WantedBlob[], most: number, batchFiles: number): WantedBlob[][] {
  const batches: WantedBlob[][] = [];
  let bytes = 0;
  for (const file of files) {
    const { size = GUESSED_BYTES } = file;
    const open = batches.at(-1);
    bytes += size;
    if (open && open.length < batchFiles && bytes <= BATCH_BYTES) open.push(file);
    else if (batches.length === most) break;
    else {
      batches.push([file]);
      bytes = size;
    }
  }
  return batches;
}

async function readBatch(source: FileSource, batch: readonly WantedBlob[]): Promise<Map<WantedBlob, Content>> {
  const blobs = await orNull(source.readBatch(batch));
  const contents = new Map<WantedBlob, Content>();
  for (const [at, file] of batch.entries()) {
    const blob = blobs?.[at];
    const bytes = encoder.encode(blob?.text ?? "");
    if (blob?.isBinary) contents.set(file, "binary");
    // GraphQL cuts long text and transcodes what is not UTF-8.
    else if (blob && (await blobIdOf(bytes)) === blob.oid) contents.set(file, bytes);
  }
  return contents;
}

async function readSingle(source: FileSource, file: WantedBlob): Promise<Content | null> {
  const bytes = await orNull(source.readOne(file, ARCHIVE_LIMITS.fileBytes));
  return bytes && isBinary(bytes) ? "binary" : bytes;
}
