import { make, type PartInfo } from "multipasta";
import { pathsNamedIn } from "../../engine/ingest/diff/paths.ts";
import { readEntries } from "../../engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../engine/ingest/snapshot/limits.ts";
import type { Snapshot } from "../../engine/ingest/snapshot/snapshot.ts";
import type { TarEntry } from "../../engine/ingest/snapshot/tar.ts";
import { entriesOf } from "../../engine/ingest/snapshot/unpack.ts";
import { concatenated } from "../../shared/bytes.ts";
import { Problem } from "../../shared/problem.ts";
import { decodeText } from "../../shared/text.ts";
import { atPace, MAX_TEXT_BYTES, tooLarge } from "./body.ts";

/** Empty parts take memory too. */
const BYTES_FOR_A_PART = 200;

export interface FormPart {
  name: string;
  filename: string | undefined;
  bytes: Uint8Array;
}

export interface Multipart {
  parts: FormPart[];
  archive: Snapshot | null;
}

/** Adds to an archive's entries the files that the part `blobs` lists. */
export type Complete = (uploaded: AsyncIterable<TarEntry>, blobs: Uint8Array) => Promise<AsyncIterable<TarEntry>>;

/** A piece of a part; `chunk` is null at its end. */
interface PartChunk {
  info: PartInfo;
  chunk: Uint8Array | null;
}

function malformed(): Problem {
  const detail =
    "The multipart body is cut off or does not fit its boundary. With curl, use `-F diff=@-` and let it set Content-Type.";
  return new Problem("malformed_multipart", detail);
}

/** Reads no more of the body than has been asked for, so an archive is never held whole. */
async function* piecesOf(body: ReadableStream<Uint8Array>, contentType: string): AsyncGenerator<PartChunk, void> {
  const ready: PartChunk[] = [];
  let isMalformed = false;
  const parser = make({
    headers: { "content-type": contentType },
    isFile: () => true,
    onFile: (info) => (chunk) => ready.push({ info, chunk }),
    onField: () => {},
    onDone: () => {},
    onError: () => {
      isMalformed = true;
    },
  });
  for await (const chunk of body) {
    parser.write(chunk);
    if (isMalformed) throw malformed();
    yield* ready.splice(0);
  }
  parser.end();
  if (isMalformed) throw malformed();
  yield* ready;
}

async function archiveFrom(
  first: PartChunk,
  pieces: AsyncIterator<PartChunk, void>,
  earlier: FormPart[],
  complete: Complete,
): Promise<Snapshot> {
  let next: PartChunk | null = first;
  let hasEnded = false;
  const take = async (): Promise<Uint8Array | null> => {
    const chunk = (next ?? (await pieces.next()).value)?.chunk ?? null;
    next = null;
    hasEnded = chunk === null;
    return chunk;
  };
  let reading: Promise<unknown> = Promise.resolve();
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const taking = take();
    reading = taking;
    const chunk = await taking;
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  const uploaded = entriesOf(new ReadableStream({ pull }, { highWaterMark: 0 }), ARCHIVE_LIMITS);
  // A second list, or one that comes too late, stays among the fields and is refused there.
  const at = earlier.findIndex(({ name }) => name === "blobs");
  const [blobs] = at < 0 ? [] : earlier.splice(at, 1);
  const snapshot = await readEntries(blobs ? await complete(uploaded, blobs.bytes) : uploaded, ARCHIVE_LIMITS, () =>
    earlier.flatMap(({ name, bytes }) => (name === "diff" ? pathsNamedIn(decodeText(bytes)) : [])),
  );
  // Padding may follow the archive's last entry.
  await reading;
  while (!hasEnded) await take();
  return snapshot;
}

/** Reads the parts as they arrive, in any order. */
export function readMultipart(request: Request, complete: Complete): Promise<Multipart> {
  return atPace(request, (body) => partsOf(piecesOf(body, request.headers.get("content-type") ?? ""), complete));
}

async function partsOf(pieces: AsyncIterator<PartChunk, void>, complete: Complete): Promise<Multipart> {
  const result: Multipart = { parts: [], archive: null };
  let chunks: Uint8Array[] = [];
  let size = 0;
  for (let { value: piece } = await pieces.next(); piece; { value: piece } = await pieces.next()) {
    const { info, chunk } = piece;
    if (info.name === "archive") {
      if (result.archive) throw new Problem("invalid_field", "`archive` is sent twice. Send it once.");
      result.archive = await archiveFrom(piece, pieces, result.parts, complete);
    } else if (chunk) {
      size += chunk.length;
      if (size > MAX_TEXT_BYTES) throw tooLarge();
      chunks.push(chunk);
    } else {
      size += BYTES_FOR_A_PART + info.name.length + (info.filename?.length ?? 0);
      if (size > MAX_TEXT_BYTES) throw tooLarge();
      result.parts.push({ name: info.name, filename: info.filename, bytes: concatenated(chunks) });
      chunks = [];
    }
  }
  return result;
}
