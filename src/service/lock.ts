import { Problem } from "../shared/problem.ts";
import type { Records } from "../shared/store.ts";
import { pause } from "../shared/time-limit.ts";

/** Its holder keeps renewing it, so the lock of a process that was killed is free again this soon. */
export const LOCK_SECONDS = 10;
const RENEW_MS = 2000;
const RETRY_MS = 200;

/** Does the work while nobody else, in any process, does work under the same key. `open` gives a new session. */
export async function withLock<T>(
  open: () => Records,
  key: string,
  work: () => Promise<T>,
  patienceMs = 30_000,
): Promise<T> {
  const holder = JSON.stringify({ version: 1, holder: crypto.randomUUID() });
  const take = (): Promise<boolean> => open().create(key, holder, LOCK_SECONDS);
  for (let waited = 0; !(await take()); waited += RETRY_MS) {
    if (waited >= patienceMs)
      throw new Problem("busy", "Another request is doing the same. Try again in a minute.", 409);
    await pause(RETRY_MS);
  }
  let renewal: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    renewal = take().catch(() => undefined);
  }, RENEW_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
    // If this fails, it expires. If it has expired, it may be somebody else's by now.
    const records = open();
    await records
      .read(key)
      .then((found) => found === holder && records.delete(key))
      .catch(() => undefined);
  }
}
