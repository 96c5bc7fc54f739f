export const HASH_SEED = 0x811c9dc5;

/** FNV-1a, kept to 30 bits so that it stays a small integer. */
export function hashText(text: string, seed: number = HASH_SEED): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 30)) & 0x3fffffff;
}
