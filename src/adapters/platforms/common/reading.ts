/** What the code that all hosts share needs of one, to read a pull request at one head. */
import * as z from "zod";
import type { Gap } from "../../../contract/gaps.ts";
import type { History } from "../../../engine/ingest/diff/history.ts";
import { Problem } from "../../../shared/problem.ts";
import type { Requests } from "./requests.ts";
import type { ReadingRoom } from "./room.ts";

export const shaSchema = z.string().regex(/^[\da-f]{40,64}$/);

export interface TreeEntry {
  path: string;
  mode: string;
  sha: string;
  size?: number;
}

export interface Tree {
  /** Files, symlinks and submodules, by path. */
  entries: ReadonlyMap<string, TreeEntry>;
  /** False when the host cut the list or gave none, so that a path's absence proves nothing. */
  isWhole: boolean;
}

export function treeOf(entries: readonly TreeEntry[], isWhole: boolean): Tree {
  const leaves = entries.filter(({ mode }) => !/^0?40000$/.test(mode));
  return { entries: new Map(leaves.map((entry) => [entry.path, entry])), isWhole };
}

export function isSameIn(one: Tree, other: Tree, path: string): boolean {
  const [a, b] = [one.entries.get(path), other.entries.get(path)];
  return a?.sha === b?.sha && a?.mode === b?.mode;
}

export interface WantedBlob {
  commit: string;
  path: string;
  size?: number | undefined;
}

export interface BatchedBlob {
  oid: string;
  isBinary: boolean | null;
  text: string | null;
}

/** A repository's files, at any commit. */
export interface FileSource {
  /** How many files one batch takes; 0 if there are no batches. */
  batchFiles: number;
  /** In the batch's order. All are of one commit. */
  readBatch(batch: readonly WantedBlob[]): Promise<Array<BatchedBlob | null | undefined>>;
  /** Null if there are more than `limit` bytes. */
  readOne(file: WantedBlob, limit: number): Promise<Uint8Array | null>;
  /** Holds at least those of the paths that exist, with their sizes. */
  treeAt(commit: string, paths: readonly string[]): Promise<Tree>;
}

export interface Reading {
  requests: Requests;
  files: FileSource;
  headSha: string;
  room: ReadingRoom;
  /** Whether the host counts the changed lines of a file for which it gives no patch. */
  countsLines: boolean;
  mergeBase(): Promise<string | null>;
  onProgress(message: string): void;
}

/** The single commits of a pull request, for what they add and remove again. */
export interface CommitHistory {
  commits: History;
  gaps: Gap[];
}

export const READING_ATTEMPTS = 2;

export function keepsMoving(): Problem {
  return new Problem(
    "head_moved",
    "The pull request changed twice while it was being read. Try again once the pushes have stopped.",
    409,
  );
}
