#!/usr/bin/env node
// Runs the command from a copy of this repository that never changes, as pre-commit and GitHub Actions make one. The
// first run builds it. pre-commit's own `language: node` installs globally from git, for which npm cannot run a build.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const BUILT = inRoot("dist/command/built");

function install() {
  // In this folder, so that the reviewed repository's npm settings have no say.
  const options = { cwd: inRoot(""), stdio: ["ignore", 2, 2], shell: process.platform === "win32" };
  const words = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  if (spawnSync("npm", words, options).status === 0) return;
  console.error("deep-review: `npm ci` failed, so the command could not be built. It needs npm and its registry.");
  process.exit(2);
}

if (!existsSync(BUILT)) {
  console.error("Building deep-review, once…");
  // npm writes this file last, so an install that was interrupted is made again.
  const wasInstalled = existsSync(inRoot("node_modules/.package-lock.json"));
  if (!wasInstalled) install();
  await (await import("./build-package.mjs")).buildCommand(inRoot("dist"));
  writeFileSync(BUILT, "");
  // The command holds all that it needs, and the tools that built it are many times its size.
  if (!wasInstalled) rmSync(inRoot("node_modules"), { recursive: true, force: true });
}
await import("../dist/command/cli.js");
