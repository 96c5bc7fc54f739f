import { Problem } from "../../../shared/problem.ts";
import { gunzip } from "./gunzip.ts";
import type { ArchiveLimits } from "./limits.ts";
import { damaged, unpacksTooFar } from "./refusals.ts";
import { type TarEntry, tarEntries } from "./tar.ts";

type StreamReader = ReadableStreamDefaultReader<Uint8Array>;
type Chunks = AsyncGenerator<Uint8Array>;

const BATCH_BYTES = 64 * 1024;

/** The entries of a tar or tar.gz stream. Every fault of the upload comes out as a Problem. */
export async function* entriesOf(body: ReadableStream<Uint8Array>, limits: ArchiveLimits): AsyncGenerator<TarEntry> {
  const upload = body.getReader();
  try {
    yield* tarEntries(tarOf(upload, limits), limits);
  } finally {
    // Not awaited: a refusal must not wait for the rest of the upload.
    upload.cancel().catch(() => {});
  }
}

async function* tarOf(upload: StreamReader, limits: ArchiveLimits): Chunks {
  const first = await readBatch(upload);
  const batches = batchesOf(first, upload);
  const isGzip = first[0] === 0x1f && first[1] === 0x8b;
  let size = 0;
  try {
    for await (const chunk of isGzip ? gunzip(batches) : batches) {
      size += chunk.length;
      if (size > limits.unpackedBytes) throw unpacksTooFar(limits);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Problem ? error : damaged("its gzip data is incomplete or fails its checks");
  }
}

async function* batchesOf(first: Uint8Array, upload: StreamReader): Chunks {
  for (let batch = first; batch.length > 0; batch = await readBatch(upload)) yield batch;
}

/** An upload arrives 4 KB at a time, and every later step has a cost for each chunk. Empty at the end. */
async function readBatch(upload: StreamReader): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  while (size < BATCH_BYTES) {
    const { done, value } = await upload.read().catch((error: unknown) => {
      throw error instanceof Problem ? error : damaged("the upload broke off");
    });
    if (done) break;
    if (size === 0 && value.length >= BATCH_BYTES) return value;
    parts.push(value);
    size += value.length;
  }
  const batch = new Uint8Array(size);
  let filled = 0;
  for (const part of parts) {
    batch.set(part, filled);
    filled += part.length;
  }
  return batch;
}
