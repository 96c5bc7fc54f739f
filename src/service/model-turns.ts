import pLimit from "p-limit";
import type { Model } from "../engine/model-review/model.ts";

/** One is for Redis, whose time limit would run out in the runtime's queue, and one for a job's look at its host. */
const KEPT_FREE = 2;

/**
 * The model for one review, whose calls take turns until their replies begin, and so never hold every connection.
 * A call that is aborted while it waits ends at once.
 */
export function leavingConnectionsFree(model: Model, connections: number): Model {
  const inTurn = pLimit(connections - KEPT_FREE);
  return {
    ...model,
    async ask(request) {
      const { signal, onStart } = request;
      let release = (): void => undefined;
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      await new Promise<void>((resolve) => {
        // On workerd a listener that stays keeps its signal, and with it the whole conversation, for ever.
        const begin = (): void => {
          signal.removeEventListener("abort", begin);
          resolve();
        };
        signal.addEventListener("abort", begin);
        if (signal.aborted) begin();
        inTurn(() => {
          begin();
          return released;
        });
      });
      const started = (promptTokens: number): void => {
        release();
        onStart?.(promptTokens);
      };
      return model.ask({ ...request, onStart: started }).finally(release);
    },
  };
}
