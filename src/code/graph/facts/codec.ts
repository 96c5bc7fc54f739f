import { baseName } from "../../../shared/paths.ts";
import type { Dialect } from "../../language.ts";
import { FACTS_VERSION, type FileFacts } from "./facts.ts";

export const HASH_SEED = 0x811c9dc5;

/** FNV-1a, kept to 30 bits so that it stays a small integer. */
export function hashText(text: string, seed: number = HASH_SEED): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 30)) & 0x3fffffff;
}

export function keyOfFacts({ grammar, host }: Pick<Dialect, "grammar" | "host">, blobId: string): string {
  const name = host ?? baseName(grammar).replace(/^tree-sitter-|\.wasm$/g, "");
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
