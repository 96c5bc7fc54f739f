import { sum } from "../../../shared/collections.ts";
import { Problem } from "../../../shared/problem.ts";
import { decodeText, refuseMisreadUtf16, withoutBom } from "../../../shared/text.ts";
import { SAMPLE_BYTES } from "./kinds.ts";
import type { Snapshot } from "./snapshot.ts";
import { normalisePath } from "./snapshot.ts";
import { createWordFinder } from "./words.ts";

/** A function makes the text each time that it is wanted, so that it takes no memory in between. */
export type FileText = string | Uint8Array | (() => string);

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
export async function snapshotOfTexts(texts: ReadonlyMap<string, FileText>): Promise<Snapshot> {
  const paths = [...texts.keys()].sort();
  const contentOf = (path: string): string | Uint8Array | null => {
    const given = texts.get(path);
    return typeof given === "function" ? given() : (given ?? null);
  };
  const bytes = (path: string): Uint8Array | null => {
    const content = contentOf(path);
    return typeof content === "string" ? encoder.encode(content) : content;
  };
  const textOf = (path: string): string | null => {
    const content = contentOf(path);
    return typeof content === "string" ? withoutBom(content) : content && decodeText(content);
  };
  const sizes = new Map(paths.map((path) => [path, bytes(path)?.length ?? 0]));
  return {
    list: () => paths,
    isKept: (path) => texts.has(path),
    isBinary: () => false,
    bytes,
    size: (path) => sizes.get(path) ?? null,
    read: async (path) => textOf(path),
    async search(words, among) {
      const wordsIn = createWordFinder(words);
      const found = paths.map((path) => [path, among(path) ? wordsIn(textOf(path) ?? "") : []] as [string, string[]]);
      return new Map(found.filter(([, held]) => held.length > 0));
    },
    heldBytes: sum([...texts.values()], (given) => given.length),
    gaps: [],
    hasAllSource: true,
  };
}

function invalidPath(path: string, fault: string): Problem {
  return new Problem("invalid_path", `The path ${JSON.stringify(path.slice(0, 200))} in "files" ${fault}.`);
}
