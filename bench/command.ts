import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buildCommand } from "../scripts/build-package.mjs";
import { medians, show } from "./measure.ts";

/** The built command as a process, from its start to its end, on the clone's last commit. */
export async function benchCommand(clone: string): Promise<void> {
  await buildCommand(resolve("dist"));
  const folder = mkdtempSync(join(tmpdir(), "deep-review-bench-"));
  const node = (args: string[], home = join(folder, "warm")): string => {
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: folder };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: clone, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`It ended with ${status}: ${stderr}`);
    return stdout;
  };
  const review = [resolve("dist/command/cli.js"), "--diff", "HEAD~1"];
  try {
    const { files, graph } = JSON.parse(node([...review, "--json"]));
    const times = await medians(
      {
        floor: () => node(["-e", "0"]),
        cold: () => node(review, mkdtempSync(join(folder, "cold-"))),
        warm: () => node(review),
        skipped: () => node([...review, "--graph", "skip"], mkdtempSync(join(folder, "cold-"))),
      },
      { warmUp: 0, rounds: 5 },
    );
    console.log(`deep-review --diff HEAD~1: ${files.length} changed files, a ${graph.scope} graph of ${graph.files}`);
    show("the floor: node -e 0", times.floor, "ms");
    show("cold cache", times.cold, "ms", 2000);
    show("warm cache", times.warm, "ms", 1000);
    show("cold cache, --graph skip", times.skipped, "ms");
    console.log(`  The load average was ${loadavg()[0]?.toFixed(1)}, of which about 1 is this benchmark.`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
