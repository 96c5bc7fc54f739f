import { concatenated, readerOf } from "../../../shared/bytes.ts";
import { Problem } from "../../../shared/problem.ts";
import { pause } from "../../../shared/time-limit.ts";
import type { ArchiveLimits } from "./limits.ts";
import { damaged, unpacksTooFar } from "./refusals.ts";
import { type TarEntry, tarEntries } from "./tar.ts";

/** Deflate expands a thousandfold at most, so this bounds what one write can put into memory. */
const SLICE_BYTES = 16 * 1024;
const READ_BYTES = 256 * 1024;
const MAX_PADDING = 1024 * 1024;

/**
 * Inflates one slice at a time, and the next only when the last has been taken: workerd's DecompressionStream
 * has no back-pressure, so a pipe would inflate the whole upload into memory. A chunk is valid until the next is asked for.
 */
export async function* gunzip(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const output = createOutput(readable);
  async function* feed(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      yield* output.until(writer.write(bytes.subarray(at, at + SLICE_BYTES) as Uint8Array<ArrayBuffer>));
    }
  }

  // macOS tar pads what it writes to a pipe with zeros, which DecompressionStream refuses. They are held back.
  let zeros = 0;
  for await (const chunk of chunks) {
    const end = chunk.findLastIndex((byte) => byte !== 0) + 1;
    if (end > 0 || zeros > MAX_PADDING) {
      if (zeros > 0) yield* feed(new Uint8Array(zeros));
      yield* feed(chunk.subarray(0, end));
      zeros = 0;
    }
    zeros += chunk.length - end;
  }
  // A gzip file ends in its unpacked size, whose high bytes are the only zeros that belong to it.
  for (let size = -1; size < output.size(); ) {
    size = output.size();
    yield* output.until(pause(0));
  }
  yield* feed(new Uint8Array(Math.min(zeros, Math.clz32(output.size()) >> 3)));
  yield* output.until(writer.close().then(() => new Promise<void>(() => {})));
}

interface Output {
  /** Yields what comes out until `event` has happened or the stream has ended. */
  until(event: Promise<void>): AsyncGenerator<Uint8Array>;
  size(): number;
}

function createOutput(stream: ReadableStream<Uint8Array>): Output {
  const { read } = readerOf(stream, READ_BYTES);
  let reading: Promise<Uint8Array | null> | undefined;
  let size = 0;
  let mayHoldMore = false;
  return {
    size: () => size,
    async *until(event) {
      for (;;) {
        reading ??= read();
        const chunk = await Promise.race([reading, mayHoldMore ? event.then(() => pause(0)) : event]);
        mayHoldMore = chunk?.length === READ_BYTES;
        if (!chunk) return;
        reading = undefined;
        size += chunk.length;
        yield chunk;
      }
    },
  };
}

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
    parts.push(value);
    size += value.length;
  }
  return concatenated(parts);
}
