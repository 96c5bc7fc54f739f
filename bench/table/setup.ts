import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { git } from "../../eval/git.ts";
import { temporaryFolder } from "../measure.ts";

/** Release 0.1, against which the bars were set. */
const EARLIER_COMMIT = "33687b7";

export function buildCommandIn(checkout) {
  const script = 'await (await import("./scripts/build-package.mjs")).buildCommand(process.cwd() + "/dist")';
  execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: checkout });
  return resolve(checkout, "dist/command/cli.js");
}

/** A checkout of that release, with today's packages. Null in a clone that lacks the commit. */
export function earlierRelease() {
  if (git(".", ["cat-file", "--batch-check"], `${EARLIER_COMMIT}\n`).includes("missing")) return null;
  const folder = temporaryFolder();
  execFileSync("tar", ["-x", "-C", folder], { input: git(".", ["archive", EARLIER_COMMIT]) });
  symlinkSync(resolve("node_modules"), resolve(folder, "node_modules"));
  return folder;
}

/** A working tree that the benchmark may edit. Files that the clone lacks are left out, as by a sparse checkout. */
export function workingCopy(clone, commit) {
  const folder = temporaryFolder();
  git(folder, ["clone", "--quiet", "--shared", "--no-checkout", resolve(clone), "."]);
  git(folder, ["update-ref", "--no-deref", "HEAD", commit]);
  git(folder, ["read-tree", commit]);
  const listing = git(folder, ["ls-files", "--format=%(objectname) %(path)"]).toString();
  const lacking = git(folder, ["cat-file", "--batch-check=%(objectname)%(rest)"], listing)
    .toString()
    .match(/^\w+(?= missing$)/gm);
  const paths = listing.split("\n").flatMap((row) => (lacking?.includes(row.slice(0, 40)) ? row.slice(41) : []));
  git(folder, ["update-index", "--skip-worktree", "--", ...paths]);
  git(folder, ["checkout-index", "--all", "--index"]);
  return folder;
}
