import { gzipSync } from "node:zlib";
import { packTar, type TarEntry } from "modern-tar";
import { isBinary, isIgnored, SAMPLE_BYTES } from "../../engine/ingest/snapshot/kinds.ts";
import { decodeText } from "../../shared/text.ts";
import { bytesOfPath, type Files } from "./git/files.ts";

export function textOfPath(path: string): string {
  return decodeText(bytesOfPath(path));
}

function entryOf(name: string, content: Buffer | null): TarEntry {
  // The service takes a hard link for a file that it could not read, and so knows that callers may be missing.
  if (!content) return { header: { name, size: 0, type: "link", linkname: name } };
  const body = isBinary(content) ? content.subarray(0, SAMPLE_BYTES) : content;
  return { header: { name, size: body.length, type: "file" }, body };
}

/** Not `git archive`, which would leave out `export-ignore` paths. Compressing repays only on a network. */
export async function archiveOf(files: Files, isRemote: boolean): Promise<Blob> {
  const entries = [...files]
    .filter(([path]) => !isIgnored(path))
    .map(([path, content]) => entryOf(textOfPath(path), content));
  const tar = await packTar(entries);
  return new Blob([isRemote ? gzipSync(tar, { level: 3 }) : tar]);
}
