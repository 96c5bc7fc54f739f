/** Runs work with a signal that also aborts after a time. `AbortSignal.timeout` would leave its timer running. */
export async function within<T>(
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ms);
  if (ms <= 0) limit.abort();
  try {
    return await work(AbortSignal.any([signal, limit.signal]));
  } finally {
    clearTimeout(timer);
  }
}

/** Ends early, without an error, if the signal aborts. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, ms);
    signal?.addEventListener("abort", finish);
    function finish(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      resolve();
    }
  });
}

/** Lets other events through. A Worker has only timers, and on Node the shortest of those idles for a millisecond. */
export function nextTurn(): Promise<void> {
  return "setImmediate" in globalThis ? new Promise((resolve) => setImmediate(resolve)) : pause(0);
}
