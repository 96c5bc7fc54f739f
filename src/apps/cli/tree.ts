/** The files of one side of a repository. Only those that are new to the index are read before the review asks. */
import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import { LRUCache } from "lru-cache";
import { isBinary, SAMPLE_BYTES } from "../../engine/ingest/snapshot/kinds.ts";
import { hasText, type ListedFile, summaryOf } from "../../engine/ingest/snapshot/listed.ts";
import { groupBy } from "../../shared/collections.ts";
import { code } from "../../shared/wording.ts";
import { refusal } from "./failure.ts";
import { FileIndex, type KnownFile } from "./file-index.ts";
import {
  listIndex,
  READ_BYTES,
  readBlobs,
  readBlobsNow,
  type TrackedFile,
  textOfPath,
  WorkingFolder,
} from "./git/files.ts";
import type { Git } from "./git/git.ts";
import { openHome } from "./home.ts";

/** By git's path. Null where the file exists but cannot be read. */
export type Tree = Map<string, ListedFile | null>;

/** Some file systems keep time in steps of 2 s, so a file that is younger could change again unnoticed. */
const SETTLING_MS = 2500;
/** Starting git takes as long as reading a hundred files with it, so after this many times all are read at once. */
const MAX_SINGLE_READS = 8;

/** `mcp` goes on with what it has read. */
const indexes = new LRUCache<string, Promise<FileIndex>>({
  max: 4,
  memoMethod: (root) => FileIndex.open(openHome().open("command").cache, root),
});

const blobIdOf = (bytes: Buffer): string =>
  createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
const stampOf = ({ size, mtimeMs, ctimeMs, ino }: Stats): string => `${size} ${mtimeMs} ${ctimeMs} ${ino}`;

/** A sample is enough for the service to tell that a file is binary. */
const neededOf = (bytes: Buffer): Buffer =>
  bytes.length > SAMPLE_BYTES && isBinary(bytes) ? Buffer.from(bytes.subarray(0, SAMPLE_BYTES)) : bytes;

class TreeReader {
  readonly tree: Tree = new Map();
  readonly #git: Git;
  readonly #index: FileIndex;
  readonly #folder: WorkingFolder;
  /** The files that git can supply, with their ids there. */
  readonly #inGit = new Map<KnownFile, string>();
  #singleReads = 0;

  constructor(git: Git, index: FileIndex) {
    this.#git = git;
    this.#index = index;
    this.#folder = new WorkingFolder(git.folder);
  }

  async addFromGit(files: readonly TrackedFile[]): Promise<void> {
    const knownAs = ({ path, id }: TrackedFile): KnownFile | null => {
      const known = this.#index.get(path);
      return known?.gitId === id || known?.id === id ? known : null;
    };
    const fresh = groupBy(
      files.filter((file) => !knownAs(file)),
      ({ id }) => id,
    );
    await readBlobs(this.#git, [...fresh.keys()], (gitId, bytes) => {
      for (const { path } of fresh.get(gitId) ?? []) this.#learn(path, bytes, { gitId });
    });
    for (const file of files) this.#add(file.path, knownAs(file), file.id);
  }

  /** False if there is no such file. */
  addFromFolder(path: string, gitId: string | undefined): boolean {
    const stats = this.#folder.stats(path);
    const known = this.#index.get(path);
    // A text that git does not have is read at once, since the user may go on editing it during the review.
    if (stats && known?.stamp === stampOf(stats) && (known.content || known.id === gitId || !hasText(known))) {
      this.#add(path, known, known.id === gitId ? gitId : undefined);
      return true;
    }
    const stamp = stats && Date.now() - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLING_MS ? stampOf(stats) : null;
    const bytes = this.#folder.read(path, READ_BYTES, stats);
    if (bytes !== undefined) this.#add(path, bytes && this.#learn(path, bytes, { stamp }), undefined);
    return bytes !== undefined;
  }

  #learn(path: string, bytes: Buffer, source: Partial<Pick<KnownFile, "gitId" | "stamp">>): KnownFile {
    const content = neededOf(bytes);
    const isWhole = content === bytes && bytes.length < READ_BYTES;
    // A repository may name its objects by SHA-256.
    const id = isWhole && source.gitId?.length === 40 ? source.gitId : blobIdOf(content);
    const last = this.#index.get(path);
    const same = last?.id === id ? last : { ...summaryOf(content), id, gitId: null, stamp: null };
    const known = { ...same, ...source, content };
    if (same === last && last.gitId === known.gitId && last.stamp === known.stamp)
      return Object.assign(last, { content });
    this.#index.set(path, known);
    return known;
  }

  #add(path: string, known: KnownFile | null, gitId: string | undefined): void {
    if (known && gitId) this.#inGit.set(known, gitId);
    const content = (file: KnownFile): Buffer => file.content ?? this.#readLate(path, file);
    this.tree.set(
      path,
      known && {
        id: known.id,
        size: known.size,
        form: known.form,
        filter: known.filter,
        content: () => content(known),
      },
    );
  }

  /** The working tree is the quickest place to find it, and its id proves that it is the same. */
  #readLate(path: string, known: KnownFile): Buffer {
    const found = this.#folder.read(path, known.size);
    const gitId = this.#inGit.get(known);
    if (found && blobIdOf(found) === known.id) known.content = found;
    else if (gitId) this.#readFromGit(++this.#singleReads > MAX_SINGLE_READS ? this.#inGit : [[known, gitId]]);
    if (known.content) return known.content;
    throw refusal(`${code(textOfPath(path))} changed while it was being read. Run the review again.`);
  }

  #readFromGit(files: Iterable<readonly [KnownFile, string]>): void {
    const wanted = [...files].filter(([known]) => !known.content);
    const blobs = readBlobsNow(
      this.#git,
      wanted.map(([, gitId]) => gitId),
    );
    for (const [known, gitId] of wanted) known.content = blobs.get(gitId)?.subarray(0, known.size);
  }
}

async function readTree(
  git: Git,
  listing: Promise<TrackedFile[]>,
  add: (reader: TreeReader, tracked: TrackedFile[]) => Promise<void>,
): Promise<Tree> {
  const [index, tracked] = await Promise.all([indexes.memo(git.folder), listing]);
  const reader = new TreeReader(git, index);
  await add(reader, tracked);
  await index.save(reader.tree);
  return reader.tree;
}

/** Of a commit, or of git's index. */
export function treeInGit(git: Git, listing: Promise<TrackedFile[]>): Promise<Tree> {
  return readTree(git, listing, (reader, tracked) => reader.addFromGit(tracked));
}

export function treeInFolder(git: Git, untracked: readonly string[] | Promise<readonly string[]>): Promise<Tree> {
  return readTree(git, listIndex(git), async (reader, tracked) => {
    const absent = tracked.filter(({ path, id, isSparse }) => !reader.addFromFolder(path, id) && isSparse);
    for (const path of await untracked) reader.addFromFolder(path, undefined);
    await reader.addFromGit(absent);
  });
}
