import { diffOf, repositoryOf } from "./generated.ts";
import { withWorker } from "./large-inputs.ts";
import { show } from "./measure.ts";

const usual = (times) => ({ name: `${times} × the usual diff`, units: times, unit: "diff", make: () => diffOf(times) });
const repository = (files, changed = 1) => ({
  name: `${files} files, ${changed} changed`,
  units: files,
  unit: "file",
  make: () => repositoryOf(files, { changed }),
});

export const SCALING_CASES = [...[1, 10, 100].map(usual), ...[300, 3000, 20_000].map((files) => repository(files))];

/** The largest that must fit. bench/heaviest.ts has the largest diffs. */
export const LARGEST_CASES = [repository(3001, 3000)];

/** Time and memory each have an isolate of their own, so that both meet a cold cache. */
export async function benchScaling(cases = [...SCALING_CASES, ...LARGEST_CASES]) {
  console.log("workerd: scaling");
  for (const { name, units, unit, make } of cases) {
    const input = await make();
    const { ms, stall, result } = await withWorker(({ time }) => time(input));
    if (result.status !== 200 || result.answer.stored === "no")
      throw new Error(`${name}: ${JSON.stringify(result.answer.gaps ?? result.answer)}`);
    show(name, ms, "ms");
    show(`  for each ${unit}`, (1000 * ms) / units, "µs");
    show("  longest stall", stall, "ms");
    await withWorker(async ({ liveDuring, rest }) => {
      const { total } = await liveDuring(input);
      show("  live memory", total, "MB", 96);
      show(`  above rest, for each ${unit}`, (1024 * (total - rest.total)) / units, "KB");
    });
  }
}
