import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";
import { defineConfig } from "vitest/config";

/** The layers that only compute. The tests of the others wait on processes, sockets and timers. */
const QUICK_FOLDERS = /^test\/(shared|contract|code|languages|engine|render)\//;
/** What starts workerd, Deno, Redis, Chromium or a stand-in server, or builds the package. */
const HEAVY =
  /^(miniflare|playwright-core)$|^test\/support\/(server|redis-server|anthropic|openai|github)\.ts$|^scripts\//;

/** Whether a test imports any of that, itself or through its helpers. */
function isHeavy(test: string): boolean {
  const reached = new Set([test]);
  for (const file of reached) {
    if (HEAVY.test(file)) return true;
    if (!file.startsWith("test/")) continue;
    for (const [, path = ""] of readFileSync(file, "utf8").matchAll(/^(?:import .*|\}) from "(.*)";$/gm)) {
      const target = path.startsWith(".") ? posix.join(posix.dirname(file), path) : path;
      if (!target.startsWith("test/") || existsSync(target)) reached.add(target);
    }
  }
  return false;
}

function quickTests(): string[] {
  return readdirSync("test", { recursive: true, encoding: "utf8" })
    .map((path) => `test/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".test.ts") && QUICK_FOLDERS.test(path) && !isHeavy(path));
}

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "quick" ? quickTests() : ["test/**/*.test.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Suites share loaded grammars instead of compiling them once a file.
    isolate: false,
    // Many suites wait on servers, so two at once pay even on two cores.
    maxWorkers: Math.max(2, Math.min(4, availableParallelism() - 1)),
    testTimeout: 30_000,
    hookTimeout: 90_000,
  },
}));
