import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Suites share loaded grammars instead of compiling them once a file.
    isolate: false,
    testTimeout: 30_000,
    hookTimeout: 90_000,
  },
});
