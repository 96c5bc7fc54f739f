import { MEGABYTE } from "../../shared/bytes.ts";
import { Problem } from "../../shared/problem.ts";

/** It fits in one Upstash request (10 MB), and it is all the room that records have in memory. */
export const MAX_RECORD_BYTES = 8 * MEGABYTE;

export function recordTooLarge(): Problem {
  const limit = `${MAX_RECORD_BYTES / MEGABYTE} MB`;
  return new Problem("record_too_large", `The record was not saved: the store keeps none over ${limit}.`, 503);
}

/** A whole number above zero: Redis refuses any other, and lru-cache reads zero as "for ever". */
export function lifetimeMs(ttlSeconds: number): number {
  return Math.max(1, Math.ceil(ttlSeconds * 1000));
}
