import type { z } from "zod";
import { sha256 } from "./hash.ts";
import type { Cache } from "./store.ts";

const TTL_SECONDS = 7 * 24 * 60 * 60;

export interface CachedKind<T> {
  kind: string;
  /** Raise it whenever the same text would compile to something else. */
  version: number;
  /** Must describe all of `T`, and `T` must survive JSON: otherwise a hit would differ from a miss. */
  schema: z.ZodType<T>;
}

export function decodeCached<T>(stored: string | null | undefined, schema: z.ZodType<T>): { value: T } | null {
  if (typeof stored !== "string") return null;
  try {
    return { value: schema.parse(JSON.parse(stored)) };
  } catch {
    return null;
  }
}

/** What each text compiles to, in order. Only the texts that the cache lacks are compiled, each once. */
export async function cachedByContent<T>(
  cache: Cache,
  { kind, version, schema }: CachedKind<T>,
  texts: readonly string[],
  compile: (text: string) => T,
): Promise<T[]> {
  const wanted = await Promise.all(
    [...new Set(texts)].map(async (text) => ({ text, key: `${kind}:${version}:${await sha256(text)}` })),
  );
  const stored = await cache.getMany(wanted.map(({ key }) => key));
  const results = new Map<string, T>();
  const misses: [key: string, value: string][] = [];
  for (const [index, { text, key }] of wanted.entries()) {
    const hit = decodeCached(stored[index], schema);
    const value = hit ? hit.value : compile(text);
    results.set(text, value);
    if (!hit && value !== undefined) misses.push([key, JSON.stringify(value)]);
  }
  await cache.putMany(misses, TTL_SECONDS);
  return texts.map((text) => results.get(text) as T);
}
