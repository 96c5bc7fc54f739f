/** The limits that Cloudflare enforces and local workerd does not. */
import pLimit from "p-limit";

/** Six requests may wait for their headers. Another is queued unsent, and its signal can abort it there. */
export function withSixConnections(send: typeof fetch) {
  const inTurn = pLimit(6);
  return (input, init) =>
    new Promise((resolve, reject) => {
      init?.signal?.addEventListener("abort", () => reject(init.signal.reason));
      inTurn(() => send(input, init)).then(resolve, reject);
    });
}

/** A Workflow's `step`, without its retries. `timeout` is in milliseconds. */
export const workflowStep = {
  async do(_name, { timeout }, work) {
    if (!(timeout <= 30 * 60_000)) throw new Error("A step's timeout is at most 30 minutes");
    let timer;
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error("Execution timed out")), timeout);
    });
    return Promise.race([work(), late]).finally(() => clearTimeout(timer));
  },
};
