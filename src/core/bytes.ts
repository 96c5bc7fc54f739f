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
