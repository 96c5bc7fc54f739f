import { spawnSync } from "node:child_process";
import { describe, test } from "vitest";

const isInstalled = (program) => spawnSync(program, ["--version"], { stdio: "ignore" }).error === undefined;

/** A suite that needs a program: skipped with a notice on a machine without it, failed under CI. */
export function describeWith(program, name, suite) {
  if (isInstalled(program)) return describe(name, suite);
  if (process.env.CI) {
    return test(name, () => {
      throw new Error(`${program} is not installed, and CI needs it`);
    });
  }
  console.warn(`Skipping "${name}": ${program} is not installed.`);
  return test.skip(`${name} (needs ${program})`, () => {});
}
