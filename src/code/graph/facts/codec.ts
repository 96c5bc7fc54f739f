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

const encoder = new TextEncoder();

/** It covers the key too, so that an entry cannot stand in for another file or version. Four bytes go into each step. */
function checksumOf(key: string, json: string): string {
  const bytes = encoder.encode(json);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let hash = hashText(`${key} ${bytes.subarray(words.byteLength)}`);
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(hash ^ (words[at] ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return String(hash >>> 0);
}

export function encodeFacts(key: string, facts: FileFacts): string {
  const json = JSON.stringify(facts);
  return `${checksumOf(key, json)} ${json}`;
}

/** Null for an entry that is damaged. A checksum is used, since checking a million numbers with zod takes seconds. */
export function decodeFacts(key: string, stored: string): FileFacts | null {
  const split = stored.indexOf(" ");
  const json = stored.slice(split + 1);
  return stored.slice(0, split) === checksumOf(key, json) ? (JSON.parse(json) as FileFacts) : null;
}
