import { Problem } from "../../core/problem.ts";
import { withoutBom } from "../../core/text.ts";
import { blobIdOf } from "./blob-id.ts";
import { normalisePath } from "./paths.ts";
import type { Snapshot } from "./snapshot.ts";
import { createWordFinder } from "./words.ts";

interface TextFile {
  text: string;
  size: number;
  blobId: string;
}

const encoder = new TextEncoder();

/** A snapshot of the texts that a request gives by path. */
export async function snapshotOfFiles(files: Record<string, string>): Promise<Snapshot> {
  const texts = new Map<string, string>();
  for (const [given, text] of Object.entries(files)) {
    const path = normalisePath(given.replaceAll("\\", "/"));
    if (!path) throw invalidPath(given, "is not inside the repository. Give each path from the repository's root");
    if ((texts.get(path) ?? text) !== text)
      throw invalidPath(given, "names a file twice, with different texts. Send one");
    texts.set(path, text);
  }
  return snapshotOfTexts(texts);
}

/** Takes the paths as they are. */
export async function snapshotOfTexts(texts: ReadonlyMap<string, string>): Promise<Snapshot> {
  const paths = [...texts.keys()].sort();
  const files = new Map<string, TextFile>();
  for (const path of paths) {
    const text = texts.get(path) ?? "";
    const bytes = encoder.encode(text);
    files.set(path, { text: withoutBom(text), size: bytes.length, blobId: await blobIdOf(bytes) });
  }
  return {
    list: () => paths,
    blobId: (path) => files.get(path)?.blobId ?? null,
    size: (path) => files.get(path)?.size ?? null,
    read: async (path) => files.get(path)?.text ?? null,
    async search(words, among) {
      const wordsIn = createWordFinder(words);
      const found = [...files].map(
        ([path, { text }]) => [path, among(path) ? wordsIn(text) : []] as [string, string[]],
      );
      return new Map(found.filter(([, held]) => held.length > 0));
    },
    gaps: [],
    hasAllSource: true,
  };
}

function invalidPath(path: string, fault: string): Problem {
  return new Problem("invalid_path", `The path ${JSON.stringify(path.slice(0, 200))} in "files" ${fault}.`);
}
