/** An archive from which the sender has left out the files that the server already has. */
import { blobListSchema } from "../../contract/bodies.ts";
import { holdsCredentials } from "../../engine/ingest/secrets/credential-files.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import { damaged } from "../../engine/ingest/snapshot/refusals.ts";
import { createMeter, type TarEntry } from "../../engine/ingest/snapshot/tar.ts";
import { gunzip } from "../../engine/ingest/snapshot/unpack.ts";
import { concatenated, MEGABYTE } from "../../shared/bytes.ts";
import { byText } from "../../shared/collections.ts";
import { jsonObject, parseFields } from "../../shared/fields.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText } from "../../shared/text.ts";
import type { BlobStore } from "./blob-store.ts";

/** Enough for the most files that an archive may have. */
export const MAX_LIST_BYTES = 12 * MEGABYTE;
/** For the batches on their way to and from the store. */
const BYTES_IN_TRANSIT = 8 * MEGABYTE;
const BYTES_FOR_A_FILE = 6 * 1024;

export type BlobList = Array<[path: string, id: string]>;

async function unzipped(bytes: Uint8Array): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of gunzip([bytes])) {
      size += chunk.length;
      if (size > MAX_LIST_BYTES) break;
      chunks.push(chunk.slice());
    }
  } catch {
    throw damaged("the gzip data of `blobs` is incomplete or fails its checks");
  }
  if (size <= MAX_LIST_BYTES) return concatenated(chunks);
  throw new Problem("body_too_large", `\`blobs\` unpacks to more than ${MAX_LIST_BYTES / MEGABYTE} MB.`, 413);
}

/** JSON, which may be gzipped. The list is in the order of the paths. */
export async function readBlobList(bytes: Uint8Array): Promise<BlobList> {
  const json = jsonObject(decodeText(bytes[0] === 0x1f ? await unzipped(bytes) : bytes), "`blobs`");
  const { blobs } = parseFields([["blobs", Object.entries(json)]], blobListSchema);
  return blobs.sort(([left], [right]) => byText(left, right));
}

/** The memory that the listed files will take, which the length of the request does not show. */
export function footprintOfList(list: BlobList): number {
  return BYTES_IN_TRANSIT + Math.min(list.length * BYTES_FOR_A_FILE, ARCHIVE_LIMITS.keptBytes);
}

const fileEntry = (name: string, size: number, content: () => Uint8Array): TarEntry => ({
  name,
  size,
  type: "file",
  read: async (count) => content().subarray(0, count),
});

/**
 * The entries of the whole archive. The listed files go in among the uploaded ones by path, so an archive that is
 * sorted reads the same whatever the server had. What is uploaded is kept for the next time.
 */
export async function* completed(
  uploaded: AsyncIterable<TarEntry>,
  list: BlobList,
  store: BlobStore,
): AsyncGenerator<TarEntry> {
  const charge = createMeter(ARCHIVE_LIMITS);
  const blobs = store.read(list.map(([, id]) => id));
  let next = 0;
  async function* listedBefore(name: string | null): AsyncGenerator<TarEntry> {
    for (let one = list[next]; one && (name === null || one[0] <= name); one = list[++next]) {
      const { value: blob } = await blobs.next();
      if (!blob)
        throw new Problem(
          "blobs_missing",
          "The server no longer has every file in `blobs`. Send them in the archive.",
          409,
        );
      charge(one[0], blob.size);
      yield fileEntry(one[0], blob.size, blob.content);
    }
  }
  for await (const entry of uploaded) {
    yield* listedBefore(entry.name);
    charge(entry.name, entry.size);
    if (entry.type !== "file" || holdsCredentials(entry.name)) yield entry;
    else {
      const bytes = await entry.read(ARCHIVE_LIMITS.fileBytes + 1);
      await store.add(bytes);
      yield fileEntry(entry.name, bytes.length, () => bytes);
    }
  }
  yield* listedBefore(null);
  await store.save();
}
