import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { code } from "../../../shared/wording.ts";
import { refusal } from "../failure.ts";
import { Git } from "./git.ts";

export interface Remote {
  name: string;
  host: string;
  /** Such as `owner/name`. */
  path: string;
}

const PRECEDENCE = ["origin", "upstream"];
const URL_FORM = /^(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/i;
const SCP_FORM = /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.+)$/;

/** Those on another machine. A password in the address is dropped. */
async function remotesOf(git: Git): Promise<Remote[]> {
  const listing = (await git.line(["remote", "--verbose"])) ?? "";
  return [...listing.matchAll(/^(\S+)\t(.+) \(fetch\)/gm)]
    .flatMap(([, name = "", address = ""]) => {
      const [, host, path] = URL_FORM.exec(address) ?? SCP_FORM.exec(address) ?? [];
      return host && path ? [{ name, host: host.toLowerCase(), path: path.replace(/(\.git)?\/*$/, "") }] : [];
    })
    .sort((left, right) => PRECEDENCE.indexOf(right.name) - PRECEDENCE.indexOf(left.name));
}

const MAX_CHANGE_ID = 300;

export interface GitRepository {
  /** At the root of the working tree. */
  git: Git;
  gitFolder: string;
  /** What linked worktrees share. */
  commonFolder: string;
  indexFile: string;
  /** Null before the first commit. */
  head: string | null;
  /** Null when HEAD is detached. */
  branch: string | null;
  /** The most authoritative first. */
  remotes: Remote[];
}

export function commitOf(git: Git, ref: string): Promise<string | null> {
  return git.line(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

/** Null outside a working tree, and where there is no git. */
export async function findRepository(folder: string): Promise<GitRepository | null> {
  const here = new Git(folder);
  const [places, head, ref, remotes] = await Promise.all([
    here.attempt(["rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--git-path", "index"]),
    commitOf(here, "HEAD"),
    here.line(["symbolic-ref", "--quiet", "HEAD"]),
    remotesOf(here),
  ]);
  if (places.status === null || /not a git repository|must be run in a work tree/.test(places.complaint)) return null;
  if (places.status !== 0) throw refusal(`Git cannot read the repository. ${places.complaint}`);
  const [root = "", gitFolder = "", commonFolder = "", indexFile = ""] = places.output
    .toString()
    .split("\n")
    .map((path) => resolve(folder, path));
  // A hook is given these as relative paths, which would be wrong from the root.
  const git = new Git(root, { GIT_DIR: gitFolder, GIT_WORK_TREE: root, GIT_INDEX_FILE: indexFile });
  return { git, gitFolder, commonFolder, indexFile, head, branch: ref?.replace(/^refs\/heads\//, "") ?? null, remotes };
}

export function needRepository(repository: GitRepository | null, purpose: string): GitRepository {
  if (repository) return repository;
  throw refusal(
    `${purpose} needs git and a repository, and ${code(process.cwd())} is in none. Name files, a pull request as \`owner/repo#12\`, or \`-\` for a diff on standard input.`,
  );
}

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

/** Names a folder without giving its whole path to a server. */
export function nameOfFolder(folder: string): string {
  return `${basename(folder.replace(/[\\/]\.git$/, ""))}-${digestOf(folder)}`;
}

/** The same in every clone that has the same remote, so that a team's decisions on a server are shared. */
export function changeIdOf({ remotes, commonFolder, branch, head }: GitRepository): string {
  const name = `${remotes[0]?.path.toLowerCase() ?? nameOfFolder(commonFolder)}:${branch ?? head}`;
  return name.length > MAX_CHANGE_ID ? `${name.slice(0, MAX_CHANGE_ID - 13)}-${digestOf(name)}` : name;
}
