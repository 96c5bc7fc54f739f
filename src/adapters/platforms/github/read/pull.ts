import * as z from "zod";
import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import { encoded, orNull, type Requests } from "./requests.ts";
import type { ReadingRoom } from "./room.ts";

export const shaSchema = z.string().regex(/^[\da-f]{40,64}$/);

export const pullSchema = z.object({
  number: z.int(),
  html_url: z.string(),
  title: z.string(),
  body: z.string().nullable(),
  state: z.enum(["open", "closed"]),
  merged: z.boolean(),
  draft: z.boolean().default(false),
  /** Null while GitHub works it out. */
  mergeable: z.boolean().nullable(),
  user: z.object({ login: z.string() }).nullable(),
  author_association: z.string(),
  commits: z.int(),
  changed_files: z.int(),
  additions: z.int(),
  deletions: z.int(),
  head: z.object({ sha: shaSchema, ref: z.string() }),
  base: z.object({ sha: shaSchema, ref: z.string(), repo: z.object({ full_name: z.string(), private: z.boolean() }) }),
});

type Pull = z.infer<typeof pullSchema>;

export function stateOf({ merged, state }: Pull): PullRequest["state"] {
  return merged ? "merged" : state;
}

const entrySchema = z.object({ path: z.string(), mode: z.string(), sha: z.string(), size: z.int().default(0) });
const treeSchema = z.object({ tree: z.array(entrySchema), truncated: z.boolean() });

export type TreeEntry = z.infer<typeof entrySchema>;

export interface Tree {
  /** Files, symlinks and submodules, by path. */
  entries: ReadonlyMap<string, TreeEntry>;
  /** False when GitHub cut the list or gave none, so that a path's absence proves nothing. */
  isWhole: boolean;
}

export async function readTree(requests: Requests, ref: string): Promise<Tree> {
  const answer = await orNull(requests.get(`git/trees/${encoded(ref)}?recursive=1`, treeSchema));
  const leaves = answer?.tree.filter(({ mode }) => !/^0?40000$/.test(mode)) ?? [];
  return { entries: new Map(leaves.map((entry) => [entry.path, entry])), isWhole: answer?.truncated === false };
}

export function isRegular({ mode }: TreeEntry): boolean {
  return mode.startsWith("100");
}

/** One attempt to read a pull request, at the head that `pull` names. */
export interface PullReading {
  requests: Requests;
  pull: Pull;
  room: ReadingRoom;
  /** Asked for once, and only if it is needed. */
  headTree(): Promise<Tree>;
  onProgress(message: string): void;
}
