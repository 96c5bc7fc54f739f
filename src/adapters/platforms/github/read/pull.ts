import * as z from "zod";
import type { PullRequest } from "../../../../engine/ingest/pull-request.ts";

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
  head: z.object({ sha: shaSchema, ref: z.string() }),
  base: z.object({ sha: shaSchema, ref: z.string(), repo: z.object({ full_name: z.string() }) }),
});

export type Pull = z.infer<typeof pullSchema>;

export function stateOf({ merged, state }: Pull): PullRequest["state"] {
  return merged ? "merged" : state;
}
