import { type ChildProcessByStdio, spawn, spawnSync } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { refusal } from "../failure.ts";

/** Only plumbing is run, which ignores colour, prefixes, textconv and diff tools. These settings it would follow. */
const SETTINGS = ["core.fsmonitor", "core.ignoreStat", "core.splitIndex", "diff.suppressBlankEmpty"].flatMap((name) => [
  "-c",
  `${name}=false`,
]);
const VARIABLES = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_LITERAL_PATHSPECS: "1", GIT_DIFF_OPTS: undefined };

export interface GitOutcome {
  status: number | null;
  output: Buffer;
  complaint: string;
}

/** Git in one folder. No shell is involved. */
export class Git {
  readonly folder: string;
  readonly #variables: NodeJS.ProcessEnv;

  constructor(folder: string, variables: NodeJS.ProcessEnv = {}) {
    this.folder = folder;
    this.#variables = variables;
  }

  with(variables: NodeJS.ProcessEnv): Git {
    return new Git(this.folder, { ...this.#variables, ...variables });
  }

  get #place(): { cwd: string; env: NodeJS.ProcessEnv } {
    return { cwd: this.folder, env: { ...process.env, ...VARIABLES, ...this.#variables } };
  }

  /** For output that is too large to hold. */
  start(
    args: readonly string[],
    input?: Buffer | string,
  ): { output: Readable; end: Promise<Omit<GitOutcome, "output">> } {
    const child = spawn("git", [...SETTINGS, ...args], {
      ...this.#place,
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
    }) as ChildProcessByStdio<Writable | null, Readable, Readable>;
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint += text;
    });
    // Git may end before it has read its input. Its status then says why.
    child.stdin?.on("error", () => undefined).end(input);
    const end = new Promise<Omit<GitOutcome, "output">>((resolve) => {
      child.once("error", ({ message }) => resolve({ status: null, complaint: `Is git installed? (${message})` }));
      child.once("close", (status) => resolve({ status, complaint: complaint.trim() }));
    });
    return { output: child.stdout, end };
  }

  async attempt(args: readonly string[], input?: Buffer | string): Promise<GitOutcome> {
    const { output, end } = this.start(args, input);
    const chunks: Buffer[] = [];
    output.on("data", (chunk: Buffer) => chunks.push(chunk));
    return { ...(await end), output: Buffer.concat(chunks) };
  }

  async bytes(args: readonly string[], input?: Buffer | string): Promise<Buffer> {
    const { status, output, complaint } = await this.attempt(args, input);
    if (status !== 0) throw refusal(`Git failed. ${complaint}`);
    return output;
  }

  bytesNow(args: readonly string[], input: string): Buffer {
    const settings = { ...this.#place, input, maxBuffer: Number.POSITIVE_INFINITY };
    const { status, stdout, stderr } = spawnSync("git", [...SETTINGS, ...args], settings);
    if (status !== 0) throw refusal(`Git failed. ${stderr}`);
    return stdout;
  }

  /** Rows that end in a zero byte, one character for each byte, so that a name in any encoding survives. */
  async rows(args: readonly string[]): Promise<string[]> {
    return (await this.bytes(args)).toString("latin1").split("\0").slice(0, -1);
  }

  /** Null if git has no answer. */
  async line(args: readonly string[]): Promise<string | null> {
    const { status, output } = await this.attempt(args);
    return status === 0 ? output.toString().replace(/\n$/, "") : null;
  }

  async emptyObject(type: "blob" | "tree"): Promise<string> {
    return (await this.bytes(["hash-object", "-t", type, "--stdin"])).toString().trim();
  }
}
