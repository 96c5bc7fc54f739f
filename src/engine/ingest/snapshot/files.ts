import { Problem } from "../../../shared/problem.ts";
import { decodeText, refuseMisreadUtf16, withoutBom } from "../../../shared/text.ts";
import { SAMPLE_BYTES } from "./kinds.ts";
import type { Snapshot } from "./snapshot.ts";
import { normalisePath } from "./snapshot.ts";
import { createWordFinder } from "./words.ts";

interface TextFile {
  text: string;
  bytes: Uint8Array;
}

const encoder = new TextEncoder();

/** A snapshot of the texts that a request gives by path. */
export async function snapshotOfFiles(files: Record<string, string | Uint8Array>): Promise<Snapshot> {
  const texts = new Map<string, string | Uint8Array>();
  for (const [given, text] of Object.entries(files)) {
    const path = normalisePath(given.replaceAll("\\", "/"));
    if (!path) throw invalidPath(given, "is not inside the repository. Give each path from the repository's root");
    if ((texts.get(path) ?? text) !== text)
      throw invalidPath(given, "names a file twice, with different texts. Send one");
    const start = typeof text === "string" ? text : decodeText(text.subarray(0, SAMPLE_BYTES));
    refuseMisreadUtf16(start, `The file ${JSON.stringify(path.slice(0, 200))}`);
    texts.set(path, text);
  }
  return snapshotOfTexts(texts);
}

/** Takes the paths as they are. */
export async function snapshotOfTexts(texts: ReadonlyMap<string, string | Uint8Array>): Promise<Snapshot> {
  const paths = [...texts.keys()].sort();
  const files = new Map<string, TextFile>();
  for (const path of paths) {
    const given = texts.get(path) ?? "";
    files.set(
      path,
      typeof given === "string"
        ? { text: withoutBom(given), bytes: encoder.encode(given) }
        : { text: decodeText(given), bytes: given },
    );
  }
  return {
    list: () => paths,
    isKept: (path) => files.has(path),
    bytes: (path) => files.get(path)?.bytes ?? null,
    size: (path) => files.get(path)?.bytes.length ?? null,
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
