/** Turns a repository into the parts of a request. */
import { packTar, type TarEntry } from "modern-tar";
import { ARCHIVE_LIMITS, isIgnored } from "../../engine/ingest/snapshot/limits.ts";
import { byText } from "../../shared/collections.ts";
import { blobIdOf } from "../../shared/hash.ts";

/** A file whose git blob id is known, so that it is read only if the server lacks it. */
export interface IdentifiedFile {
  id: string;
  content(): Uint8Array | Promise<Uint8Array>;
}

/** Every file by its path. Null is one that cannot be read, so that the review knows that callers may be missing. */
export type Repository = ReadonlyMap<string, string | Uint8Array | IdentifiedFile | null>;

export type UploadFile = readonly [path: string, file: IdentifiedFile | null];

/** The service keeps no text of a larger file, so one byte more than it keeps is enough to tell it so. */
const startOf = (bytes: Uint8Array): Uint8Array => bytes.subarray(0, ARCHIVE_LIMITS.fileBytes + 1);

async function identified(file: string | Uint8Array | IdentifiedFile | null): Promise<IdentifiedFile | null> {
  if (typeof file !== "string" && !ArrayBuffer.isView(file)) return file;
  const bytes = startOf(typeof file === "string" ? new TextEncoder().encode(file) : file);
  return { id: await blobIdOf(bytes), content: () => bytes };
}

/** In the order in which the server puts in the files that it has. */
export function filesOf(repository: Repository): Promise<UploadFile[]> {
  const wanted = [...repository].filter(([path]) => !isIgnored(path)).sort(([left], [right]) => byText(left, right));
  return Promise.all(wanted.map(async ([path, file]) => [path, await identified(file)] as const));
}

function zipped(content: Uint8Array | string): Promise<Blob> {
  const stream = new Blob([content as Uint8Array<ArrayBuffer> | string]).stream();
  return new Response(stream.pipeThrough(new CompressionStream("gzip"))).blob();
}

async function archiveOf(files: readonly UploadFile[]): Promise<Blob> {
  const entries: TarEntry[] = [];
  for (const [name, file] of files) {
    const body = file && startOf(await file.content());
    // The service takes a hard link for a file that it could not read.
    entries.push(
      body
        ? { header: { name, size: body.length, type: "file" }, body }
        : { header: { name, size: 0, type: "link", linkname: name } },
    );
  }
  return zipped(await packTar(entries));
}

/** `held` is null for a server that keeps no files, which is sent a plain archive. */
export async function partsOf(
  files: readonly UploadFile[],
  held: ReadonlySet<string> | null,
): Promise<{ blobs?: Blob; archive: Blob }> {
  const isHeld = ([, file]: UploadFile): boolean => file !== null && held?.has(file.id) === true;
  const archive = await archiveOf(files.filter((file) => !isHeld(file)));
  if (!held) return { archive };
  const ids = Object.fromEntries(files.filter(isHeld).map(([path, file]) => [path, file?.id]));
  return { blobs: await zipped(JSON.stringify(ids)), archive };
}
