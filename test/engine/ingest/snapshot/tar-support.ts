import { packTar } from "modern-tar";
import { readArchive } from "../../../../src/engine/ingest/snapshot/archive.ts";
import { ARCHIVE_LIMITS } from "../../../../src/engine/ingest/snapshot/limits.ts";
import { streamOf } from "./support.ts";

/** For entries that no file system would hold, or in an order of the test's choosing. */
export async function tarOf(files) {
  const entries = (Array.isArray(files) ? files : Object.entries(files)).map(([name, content]) => {
    const body = Buffer.from(content);
    return { header: { name, size: body.length }, body };
  });
  return Buffer.from(await packTar(entries));
}

export const read = (bytes, limits = {}) => readArchive(streamOf(bytes), { ...ARCHIVE_LIMITS, ...limits });
