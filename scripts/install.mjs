// Installs the dependencies if they are missing or out of date, so that every npm script works in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const read = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8"));

const { packages } = read("package-lock.json");
const wanted = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
const isInstalled = (name) => {
  const manifest = `node_modules/${name}/package.json`;
  return existsSync(new URL(manifest, root)) && read(manifest).version === packages[`node_modules/${name}`].version;
};

if (!wanted.every(isInstalled)) {
  console.log("Installing dependencies…");
  const options = { cwd: fileURLToPath(root), stdio: "inherit", shell: process.platform === "win32" };
  process.exitCode = spawnSync("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], options).status ?? 1;
}
