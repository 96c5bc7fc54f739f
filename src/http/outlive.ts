import type { Context } from "hono";
import { getRuntimeKey } from "hono/adapter";

/** A deployed Worker stops when its client leaves, unless it has been told of work that must end tidily. */
export function outliving<T>(c: Context, work: Promise<T>): Promise<T> {
  if (getRuntimeKey() === "workerd") c.executionCtx.waitUntil(work.catch(() => undefined));
  return work;
}
