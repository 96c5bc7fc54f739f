import type { z } from "zod";
import { decodeCached } from "./cached.ts";
import { Problem } from "./problem.ts";

export const RECORD_DAMAGED = "record_damaged";

/** Unlike a cached value, a record cannot be made again, so one that cannot be read is an error. */
export function decodeRecord<T>(stored: string, schema: z.ZodType<T>): T {
  const decoded = decodeCached(stored, schema);
  if (decoded) return decoded.value;
  throw new Problem(RECORD_DAMAGED, "A record in the store is damaged, or was written by a newer version.", 502);
}
