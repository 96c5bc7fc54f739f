#!/usr/bin/env node
/** Starts the built command with the code that V8 compiled in earlier runs. */
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { isMainThread } from "node:worker_threads";
import { homeFolders } from "../apps/cli/folders.ts";

/** Defined by scripts/build-package.mjs. V8 itself would take the code of any script of the same length. */
declare const SCRIPT_DIGEST: string;

/** Each writing adds the functions that its run called. */
const REWRITTEN_AFTER_MS = 60 * 60 * 1000;
/** Other builds, and other versions of Node, may be in use beside this one. */
const MAX_FILES = 4;
const CHECKSUM_BYTES = 20;

const filename = fileURLToPath(new URL("main.cjs", import.meta.url));
const folder = join(homeFolders().cache, "code");
const place = join(folder, `${SCRIPT_DIGEST}-${process.version}-${process.arch}`);

/** V8 does not check what it is given, and damaged code would crash it. */
const checksumOf = (code: Uint8Array): Buffer => createHash("sha1").update(code).digest();
const writtenAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function readCode(): Buffer | undefined {
  try {
    const stored = readFileSync(place);
    const code = stored.subarray(CHECKSUM_BYTES);
    return checksumOf(code).equals(stored.subarray(0, CHECKSUM_BYTES)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** A run that only prints its help, or is refused, has compiled little. The next one replaces what it wrote. */
function writeCode(script: Script, status: number): void {
  const didLittle = status === 2 || process.argv.some((word) => /^(-h|--help|--version)$/.test(word));
  try {
    const isFresh = Date.now() - writtenAt(place) < REWRITTEN_AFTER_MS;
    if (script.cachedDataRejected === false && (isFresh || didLittle)) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const code = script.createCachedData();
    const draft = `${place}-${process.pid}`;
    writeFileSync(draft, Buffer.concat([checksumOf(code), code]), { mode: 0o600 });
    if (didLittle) utimesSync(draft, new Date(), new Date(Date.now() - REWRITTEN_AFTER_MS));
    renameSync(draft, place);
    const newestFirst = readdirSync(folder)
      .map((name) => join(folder, name))
      .sort((a, b) => writtenAt(b) - writtenAt(a));
    for (const old of newestFirst.slice(MAX_FILES)) rmSync(old, { force: true });
  } catch {
    // A cache may lose anything.
  }
}

const source = `(function (require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
const script = new Script(source, { filename, cachedData: readCode() });
if (isMainThread) process.once("exit", (status) => writeCode(script, status));
script.runInThisContext()(createRequire(filename), filename, dirname(filename));
