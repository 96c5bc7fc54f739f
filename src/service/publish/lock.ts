import { Problem } from "../../shared/problem.ts";
import type { Records } from "../../shared/store.ts";
import { pause } from "../../shared/time-limit.ts";

/** Longer than its work can take. After a crash it is free again this late. */
const HOLD_SECONDS = 180;
const WAIT_MS = 30_000;
const RETRY_MS = 200;

/** Does the work while nobody else, in any process, does work under the same key. */
export async function withLock<T>(records: Records, key: string, work: () => Promise<T>): Promise<T> {
  const holder = JSON.stringify({ version: 1, holder: crypto.randomUUID() });
  for (let waited = 0; !(await records.create(key, holder, HOLD_SECONDS)); waited += RETRY_MS) {
    if (waited >= WAIT_MS)
      throw new Problem("busy", "Another request is doing the same. Try again in a few minutes.", 409);
    await pause(RETRY_MS);
  }
  try {
    return await work();
  } finally {
    // If this fails, it expires. If it has expired, it may be somebody else's by now.
    await records
      .read(key)
      .then((found) => found === holder && records.delete(key))
      .catch(() => undefined);
  }
}
