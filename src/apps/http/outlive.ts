import type { Context } from "hono";

/** A deployed Worker stops when its client leaves, unless it has been told of work that must end tidily. */
export function outliving<T>(c: Context, work: Promise<T>): Promise<T> {
  try {
    c.executionCtx.waitUntil(work.catch(() => undefined));
  } catch {
    // Hono throws where there is no such context, and there the work goes on by itself.
  }
  return work;
}
