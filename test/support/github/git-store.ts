import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Files } from "../git.ts";

const FIRST_COMMIT_TIME = 1_700_000_000;

const quoted = (path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, "\n"];

/** A bare repository that sees none of the user's git settings. */
export class GitStore {
  #dir;
  #commits = 0;
  #answers = new Map();

  constructor(dir: string) {
    this.#dir = dir;
    this.text(["init", "--quiet", "--bare", "--initial-branch=main", "--template="]);
  }

  #options(input?, variables = {}) {
    const env = {
      PATH: process.env.PATH,
      LC_ALL: "C",
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
      ...variables,
    };
    return { cwd: this.#dir, env, input, stdio: "pipe", maxBuffer: 1 << 30 };
  }

  bytes(args: string[], input?, variables?): Buffer {
    return execFileSync("git", args, this.#options(input, variables));
  }

  text(args: string[], input?, variables?): string {
    return this.bytes(args, input, variables).toString().trim();
  }

  /** Null if git says no. */
  attempt(args: string[]): string | null {
    const { status, stdout } = spawnSync("git", args, this.#options());
    return status === 0 ? stdout.toString().trim() : null;
  }

  /** For commands that name objects by id only, whose answers never change. */
  remembered(...args: string[]): Buffer {
    const key = args.join("\0");
    if (!this.#answers.has(key)) this.#answers.set(key, this.bytes(args));
    return this.#answers.get(key);
  }

  /** Reads the objects of a local clone in place. */
  borrowFrom(clone: string) {
    const gitDir = resolve(clone, this.text(["-C", resolve(clone), "rev-parse", "--git-common-dir"]));
    writeFileSync(join(this.#dir, "objects/info/alternates"), `${join(gitDir, "objects")}\n`);
    if (existsSync(join(gitDir, "shallow"))) copyFileSync(join(gitDir, "shallow"), join(this.#dir, "shallow"));
  }

  resolve(name: string, type = "commit"): string | null {
    const verify = (text) => this.attempt(["rev-parse", "--quiet", "--verify", "--end-of-options", text]);
    if (name.includes("\0")) return null;
    // In `commit:path`, a suffix would be read as part of the path.
    const id = name.includes(":") ? verify(name) : name;
    return id && verify(`${id}^{${type}}`);
  }

  setRef(ref: string, sha: string) {
    this.text(["update-ref", ref, sha]);
  }

  mergeBase(base: string, head: string): string | null {
    const key = `${base}...${head}`;
    if (!this.#answers.has(key)) this.#answers.set(key, this.attempt(["merge-base", base, head]));
    return this.#answers.get(key);
  }

  entries(tree: string, recursive = false) {
    const listing = this.remembered("ls-tree", "-z", "--long", ...(recursive ? ["-r", "-t"] : []), tree).toString();
    return [...listing.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)].map(([, mode, type, sha, size, path]) => ({
      path,
      mode,
      type,
      sha,
      ...(type === "blob" && { size: Number(size) }),
    }));
  }

  blob(sha: string): Buffer {
    return this.remembered("cat-file", "blob", sha);
  }

  /** The id of a file in a commit. Its folder is read at once, since a process for each file makes a long query slow. */
  fileIn(commit: string, path: string): string | undefined {
    if (!this.#answers.has(commit))
      this.#answers.set(
        commit,
        this.resolve(commit) ? this.entries(commit, true).filter(({ type }) => type === "blob") : [],
      );
    const files = this.#answers.get(commit);
    const sha = files.find((file) => file.path === path)?.sha;
    if (!sha || this.#answers.has(`cat-file\0blob\0${sha}`)) return sha;
    const beside = files.filter((file) => dirname(file.path) === dirname(path) && file.size < 10_000);
    const batch = this.bytes(["cat-file", "--batch=%(objectname)"], beside.map((file) => `${file.sha}\n`).join(""));
    let at = 0;
    for (const file of beside) {
      at += file.sha.length + 1;
      this.#answers.set(`cat-file\0blob\0${file.sha}`, batch.subarray(at, at + file.size));
      at += file.size + 1;
    }
    return sha;
  }

  /** Newest first. */
  log(...args: string[]) {
    const records = this.remembered("log", "-z", "--format=%H%n%T%n%P%n%an%n%ae%n%ct%n%B", ...args).toString();
    return records
      .split("\0")
      .filter(Boolean)
      .map((record) => {
        const [sha, tree, parents, name, email, time, ...lines] = record.split("\n");
        const date = new Date(Number(time) * 1000).toISOString().replace(".000", "");
        const message = lines.join("\n").trimEnd();
        return { sha, tree, parents: parents.split(" ").filter(Boolean), name, email, date, message };
      });
  }

  /** Oldest first. */
  commitsBetween(base: string, head: string) {
    return this.log(`${base}..${head}`).reverse();
  }

  #nextTime() {
    return `${FIRST_COMMIT_TIME + 60 * this.#commits++} +0000`;
  }

  commit(parent: string | null, edits: Files, message: string, author: string): string {
    const modes = new Map(parent ? this.entries(parent, true).map(({ path, mode }) => [path, mode]) : []);
    const modeOf = (path) => (modes.get(path) === "100755" ? "100755" : "100644");
    const stream = [
      `commit refs/scratch\nmark :1\ncommitter ${author} <${author}@example.com> ${this.#nextTime()}\n`,
      ...data(message),
      parent ? `from ${parent}\n` : "",
      ...Object.entries(edits).flatMap(([path, content]) =>
        content === null ? [`D ${quoted(path)}\n`] : [`M ${modeOf(path)} inline ${quoted(path)}\n`, ...data(content)],
      ),
      "\nget-mark :1\n",
    ];
    return this.text(["fast-import", "--quiet", "--force"], Buffer.concat(stream.map((part) => Buffer.from(part))));
  }

  commitTree(tree: string, parents: string[], message: string, author: string): string {
    const identity = Object.entries({ NAME: author, EMAIL: `${author}@example.com`, DATE: this.#nextTime() });
    const variables = ["AUTHOR", "COMMITTER"].flatMap((role) =>
      identity.map(([key, value]) => [`GIT_${role}_${key}`, value]),
    );
    const args = ["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent])];
    return this.text(args, message, Object.fromEntries(variables));
  }

  /** Null if the two conflict. */
  mergedTree(base: string, head: string): string | null {
    return this.attempt(["merge-tree", "--write-tree", base, head]);
  }

  /** Throws on a conflict. */
  rebased(base: string, head: string): string {
    this.text(["read-tree", base]);
    return this.commitsBetween(base, head).reduce((tip, { sha, parents, message, name }) => {
      const patch = this.bytes(["diff", "--binary", "--full-index", parents[0], sha]);
      this.text(["apply", "--cached", "--3way", "--allow-empty"], patch);
      return this.commitTree(this.text(["write-tree"]), [tip], message, name);
    }, base);
  }
}
