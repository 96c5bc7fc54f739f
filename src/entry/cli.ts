#!/usr/bin/env node
import module from "node:module";

// Node 22.1 and later can keep compiled code between runs.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { main } = await import("../cli/main.ts");
await main(process.argv.slice(2));
