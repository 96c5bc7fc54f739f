#!/usr/bin/env node
import module from "node:module";

// Node 22.1 and later can keep compiled code between runs.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { main } = await import("../apps/cli/main.ts");
const { diskAssets } = await import("./disk-assets.ts");
await main(process.argv.slice(2), diskAssets);
