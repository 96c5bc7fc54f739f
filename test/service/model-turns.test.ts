import { getEventListeners } from "node:events";
import { expect, test } from "vitest";
import { leavingConnectionsFree } from "../../src/service/model-turns.ts";

test("a call leaves no listener on its signal, whether it waited for its turn or not", async () => {
  const { signal } = new AbortController();
  const model = leavingConnectionsFree({ ask: async () => "answer" }, 3);
  expect(await Promise.all([model.ask({ signal }), model.ask({ signal })])).toEqual(["answer", "answer"]);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});
