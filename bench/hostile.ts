import { HOSTILE_INPUTS } from "../test/limits/hostile-inputs.ts";
import { post, withWorker } from "./large-inputs.ts";
import { show } from "./measure.ts";
import { USUAL_DIFF } from "./usual-diff.ts";

/** All go to one isolate, since what matters is the state that they leave it in. */
export async function benchHostile() {
  console.log("workerd: input past the limits");
  await withWorker(async ({ server, inspector, time, rest }) => {
    show("Wasm memory at rest", rest.wasm, "MB");
    for (const { name, make, status, says } of HOSTILE_INPUTS) {
      const { ms, result } = await time(await make());
      if (result.status !== status || !says.test(JSON.stringify(result.answer)))
        throw new Error(`${name}: HTTP ${result.status}, ${JSON.stringify(result.answer.gaps ?? result.answer)}`);
      const { answer } = await post(server, USUAL_DIFF);
      if (answer.overall?.decision !== "BLOCK") throw new Error(`The review after ${name} missed its fault`);
      const { total, wasm } = await inspector.live();
      show(`${name}: ${status}`, ms, "ms");
      show("  live memory afterwards", total, "MB", 96);
      show("  growth of Wasm", wasm - rest.wasm, "MB", 0);
    }
  });
}
