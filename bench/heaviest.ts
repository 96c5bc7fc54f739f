/** Requests that are within each limit, and whose sum is not. Run it with a heap limit in `V8_FLAGS`. */
import { randomBytes } from "node:crypto";
import { tarGz } from "../test/support/repository.ts";
import { diffOf } from "./generated.ts";
import { post, withWorker } from "./large-inputs.ts";
import { show } from "./measure.ts";

/** One character beyond Latin-1 makes V8 decode all of it in two bytes a character. */
const diffOfSize = (megabytes) => `A note…\n${diffOf(Math.floor((megabytes * 1e6) / diffOf(1, "0000").length))}`;

/** 22 MB that do not compress. */
const fullArchive = () =>
  tarGz(
    Object.fromEntries(
      Array.from({ length: 58 }, (_, at) => [`data/${at}.txt`, randomBytes(380_000).toString("base64")]),
    ),
  );

export async function benchHeaviest() {
  console.log("workerd: the heaviest requests");
  const archive = await fullArchive();
  const rows = `diff --git a/rows.csv b/rows.csv\nnew file mode 100644\n--- /dev/null\n+++ b/rows.csv\n@@ -0,0 +1,100000 @@\n${`+${"a,".repeat(25)}\n`.repeat(100_000)}`;
  for (const [name, diff] of [
    ["15.6 MB of diff and a 22 MB archive", diffOfSize(10.4) + rows],
    ["3 MB of diff and a 22 MB archive", diffOfSize(3)],
  ]) {
    await withWorker(async ({ server, inspector, rest }) => {
      let result;
      const peak = await inspector.highWater(async () => {
        result = await post(server, { archive, diff }, "model=off&specialists=security");
      });
      const gaps = result.answer.gap_details
        ?.filter(({ unfinished }) => unfinished)
        .map(({ code, paths }) => `${code} (${paths.length})`);
      console.log(`${name}: ${result.status} ${gaps ?? result.answer.code}`);
      show("  highest sample, garbage included", peak + rest.wasm, "MB", 128);
    });
  }
}
