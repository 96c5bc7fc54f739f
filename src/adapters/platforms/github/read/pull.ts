import * as z from "zod";
import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";
import { type Reading, shaSchema, type Tree } from "../../common/reading.ts";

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

/** One attempt to read a pull request, at the head that `pull` names. */
export interface PullReading extends Reading {
  pull: Pull;
  /** Asked for once, and only if it is needed. */
  headTree(): Promise<Tree>;
}
