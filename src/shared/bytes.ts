export const MEGABYTE = 1024 * 1024;

export function concatenated(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const all = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}

/** All of a stream; or null, without reading on, as soon as it is longer than the limit. */
export async function bytesWithin(body: ReadableStream<Uint8Array> | null, limit: number): Promise<Uint8Array | null> {
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = (await reader?.read()) ?? {};
    if (!value) return concatenated(chunks);
    chunks.push(value);
    size += value.length;
  }
  reader?.cancel().catch(() => undefined);
  return null;
}

export interface ChunkReader {
  /** Null at the end. A chunk is valid until the next is asked for. */
  read(): Promise<Uint8Array | null>;
  cancel(reason?: unknown): Promise<void>;
}

/** workerd hands out 4 KB at a time unless the reader brings its own buffer, which not every stream allows. */
export function readerOf(stream: ReadableStream<Uint8Array>, bufferBytes: number): ChunkReader {
  try {
    const reader = stream.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(bufferBytes);
    const read = async (): Promise<Uint8Array | null> => {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return null;
      buffer = value.buffer;
      return value;
    };
    return { read, cancel: (reason) => reader.cancel(reason) };
  } catch {
    const reader = stream.getReader();
    return { read: async () => (await reader.read()).value ?? null, cancel: (reason) => reader.cancel(reason) };
  }
}
