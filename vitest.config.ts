import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Suites share loaded grammars instead of compiling them once a file.
    isolate: false,
    // Many suites wait on servers, so two at once pay even on two cores.
    maxWorkers: Math.max(2, Math.min(4, availableParallelism() - 1)),
    testTimeout: 30_000,
    hookTimeout: 90_000,
  },
});
