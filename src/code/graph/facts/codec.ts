import { baseName } from "../../../shared/paths.ts";
import { FACTS_VERSION, type FileFacts } from "./facts.ts";
import { hashText } from "./hash.ts";

export function keyOfFacts(grammar: string, blobId: string): string {
  const name = baseName(grammar).replace(/^tree-sitter-|\.wasm$/g, "");
  return `facts:${FACTS_VERSION}:${name}:${blobId}`;
}

/** The checksum covers the key too, so that an entry cannot stand in for another file or another version. */
export function encodeFacts(key: string, facts: FileFacts): string {
  const json = JSON.stringify(facts);
  return `${hashText(json, hashText(key))} ${json}`;
}

/** Null for an entry that is damaged. A checksum is used, since checking a million numbers with zod takes seconds. */
export function decodeFacts(key: string, stored: string): FileFacts | null {
  const split = stored.indexOf(" ");
  const json = stored.slice(split + 1);
  return stored.slice(0, split) === String(hashText(json, hashText(key))) ? (JSON.parse(json) as FileFacts) : null;
}
