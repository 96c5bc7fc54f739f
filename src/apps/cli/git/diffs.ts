/** The diff of each kind of target. None of them writes to the repository. */
import { copyFileSync, existsSync, statSync, utimesSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { code, listed } from "../../../shared/wording.ts";
import { refusal } from "../failure.ts";
import { scratchFolder } from "../scratch.ts";
import { bytesOfPath } from "./files.ts";
import { Git } from "./git.ts";
import { commitOf, type GitRepository } from "./repository.ts";

const PATCH = ["--patch", "--find-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

async function baseOf({ git, head }: GitRepository): Promise<string> {
  return head ?? git.emptyObject("tree");
}

/** An entry with no times looks stale, so git reads its file, and no object has to be written. */
async function diffWithAdded(git: Git, indexFile: string, paths: readonly string[], base: string): Promise<Buffer> {
  const scratch = git.with({ GIT_INDEX_FILE: indexFile });
  if (paths.length > 0) {
    const empty = await git.emptyObject("blob");
    const entries = paths.map((path) => `100644 ${empty}\t${path}\0`).join("");
    await scratch.bytes(
      ["-c", `core.hooksPath=${devNull}`, "update-index", "-z", "--index-info"],
      bytesOfPath(entries),
    );
  }
  return scratch.bytes(["diff-index", ...PATCH, base, "--"]);
}

/** Against HEAD, unless another commit is given. */
export async function diffOfWorkingTree(
  repository: GitRepository,
  untracked: readonly string[],
  base?: string,
): Promise<Buffer> {
  const copy = join(scratchFolder(), "index");
  const stats = statSync(repository.indexFile, { throwIfNoEntry: false });
  if (stats) {
    copyFileSync(repository.indexFile, copy);
    // Git trusts only the entries that are older than the index, so the copy must not be newer.
    utimesSync(copy, stats.atime, Math.floor(stats.mtimeMs / 1000));
  }
  return diffWithAdded(repository.git, copy, untracked, base ?? (await baseOf(repository)));
}

/** The files as if a change had added them. */
export async function diffOfWholeFiles(git: Git, paths: readonly string[]): Promise<Buffer> {
  return diffWithAdded(git, join(scratchFolder(), "index"), paths, await git.emptyObject("tree"));
}

export async function diffOfIndex(repository: GitRepository): Promise<Buffer> {
  const { git } = repository;
  const unmerged = new Set((await git.rows(["ls-files", "--unmerged", "-z"])).map((row) => row.replace(/^.*?\t/, "")));
  if (unmerged.size > 0) {
    const paths = listed([...unmerged].map((path) => code(bytesOfPath(path).toString())));
    throw refusal(`The index has conflicts in ${paths}. Resolve and stage them, or leave out \`--staged\`.`);
  }
  return git.bytes(["diff-index", "--cached", "--ita-invisible-in-index", ...PATCH, await baseOf(repository), "--"]);
}

async function withoutBase(git: Git, ref: string, isKnown: boolean): Promise<string> {
  if (ref.includes(".."))
    return `\`--diff\` takes one ref, not the range ${code(ref)}. It reviews what HEAD has added since that ref.`;
  if (!isKnown && existsSync(ref))
    return `There is no commit ${code(ref)}. For the uncommitted changes in that path, use ${code(`--diff -- ${ref}`)}.`;
  const fault = isKnown ? `${code(ref)} and HEAD have no common ancestor` : `There is no commit ${code(ref)}`;
  if ((await git.line(["rev-parse", "--is-shallow-repository"])) !== "true") return `${fault} in this repository.`;
  const branch = /^(?!HEAD\b)(?:origin\/)?(\w[\w./-]*)$/.exec(ref)?.[1];
  const refspec = branch && !isKnown && !/^[\da-f]{7,}$/.test(branch) ? ` origin ${branch}:${trackingRef(ref)}` : "";
  return `${fault} in this shallow clone. Run ${code(`git fetch --unshallow${refspec}`)}, or check out with \`fetch-depth: 0\`.`;
}

function trackingRef(ref: string): string {
  return ref.startsWith("origin/") ? `refs/remotes/${ref}` : ref;
}

/** The service takes 16 MB of text in all. */
const MAX_SENT_BYTES = 15_000_000;
/** The service cannot read this as a log, and so reports the commits as unread. */
const TOO_LONG = Buffer.from("Too long to send.\n");

async function logOf(git: Git, args: readonly string[], commits: Buffer, room: number): Promise<Buffer> {
  const { output, end } = git.start(
    [...args, "--stdin", "--root", "--no-show-signature", "--format=commit %H"],
    commits,
  );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of output) {
    size += chunk.length;
    if (size > room) return TOO_LONG;
    chunks.push(chunk);
  }
  const { status, complaint } = await end;
  if (status !== 0) throw refusal(`Git failed. ${complaint}`);
  return Buffer.concat(chunks);
}

/** `ref...head`, and its commits where they may hold more than that. `instead` makes another diff from where the two parted. */
export async function diffSince(
  { git, gitFolder }: GitRepository,
  ref: string,
  head: string,
  instead?: (base: string) => Promise<Buffer>,
): Promise<{ diff: Buffer; history?: Buffer }> {
  const commit = await commitOf(git, ref);
  const base = commit && (await git.line(["merge-base", commit, head]));
  if (!base) throw refusal(await withoutBase(git, ref, commit !== null));
  // With no working tree or index, the change's own .gitattributes cannot pass source off as binary.
  const empty = scratchFolder();
  const bare = new Git(empty, { GIT_DIR: gitFolder, GIT_WORK_TREE: empty, GIT_INDEX_FILE: join(empty, "index") });
  const diffTree = ["-c", `core.attributesFile=${devNull}`, "diff-tree", "-r", ...PATCH];
  const [diff, commits] = await Promise.all([
    instead?.(base) ?? bare.bytes([...diffTree, base, head, "--"]),
    git.bytes(["rev-list", "--reverse", "--topo-order", head, `^${commit}`, "--"]),
  ]);
  const saysMore = instead ? commits.length > 0 : commits.toString().trim().includes("\n");
  return { diff, history: saysMore ? await logOf(bare, diffTree, commits, MAX_SENT_BYTES - diff.length) : undefined };
}
