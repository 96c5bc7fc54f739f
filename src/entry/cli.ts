import { isMainThread } from "node:worker_threads";
import { diskAssets } from "./disk-assets.ts";

/** Defined in the built command, whose threads start from the same file as it does. */
declare const VENDOR_FOLDER: string | undefined;

async function runCommand(): Promise<void> {
  const [{ main }, { ParserThreads }] = await Promise.all([
    import("../apps/cli/main.ts"),
    import("../apps/cli/parser-threads.ts"),
  ]);
  const threads = typeof VENDOR_FOLDER === "string" ? new ParserThreads(new URL("cli.js", import.meta.url)) : undefined;
  await main(process.argv.slice(2), { ...diskAssets, threads });
}

if (isMainThread) void runCommand();
else void import("../apps/cli/parser-threads.ts").then(({ parseInThread }) => parseInThread(diskAssets));
