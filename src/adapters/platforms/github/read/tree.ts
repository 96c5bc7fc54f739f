import * as z from "zod";
import { orNull } from "./parts.ts";
import { encoded, type Requests } from "./requests.ts";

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
