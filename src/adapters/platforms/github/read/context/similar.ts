import * as z from "zod";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import { unreviewableByName } from "../../../../../languages/index.ts";
import type { PullReading } from "../pull.ts";
import { nodesOf } from "./threads.ts";

const MAX_PATHS = 5;
const MAX_SIMILAR = 5;

const pullSchema = z.object({ number: z.int(), title: z.string(), url: z.string(), merged: z.boolean() });
const historySchema = nodesOf(z.object({ associatedPullRequests: nodesOf(pullSchema) }));
const answerSchema = z.object({ repository: z.object({ object: z.record(z.string(), historySchema) }) });

type Similar = Omit<z.infer<typeof pullSchema>, "merged">;

/** Those that share the most files come first, and then the newest. */
export async function readSimilar({ requests, pull }: PullReading, diff: Diff): Promise<Similar[]> {
  const paths = diff.files
    .filter(({ status, path }) => status !== "added" && !unreviewableByName(path))
    .sort((a, b) => b.additions + b.deletions - a.additions - a.deletions)
    .slice(0, MAX_PATHS)
    .map(({ path, oldPath }) => oldPath ?? path);
  if (paths.length === 0) return [];
  const fields = "nodes { associatedPullRequests(first: 3) { nodes { number title url merged } } }";
  const query = `query Similar($owner: String!, $name: String!, $base: GitObjectID!, ${paths.map((_, at) => `$p${at}: String!`).join(", ")}) {
    repository(owner: $owner, name: $name) {
      object(oid: $base) {
        ... on Commit { ${paths.map((_, at) => `p${at}: history(first: 6, path: $p${at}) { ${fields} }`).join("\n")} }
      }
    }
  }`;
  const variables = { base: pull.base.sha, ...Object.fromEntries(paths.map((path, at) => [`p${at}`, path])) };
  const { repository } = await requests.graphql(query, variables, answerSchema);

  const seen = new Map<string, { similar: Similar; files: Set<string> }>();
  for (const [file, commits] of Object.entries(repository.object)) {
    for (const { merged, ...similar } of commits.flatMap((commit) => commit.associatedPullRequests)) {
      if (!merged || similar.url === pull.html_url) continue;
      seen.set(similar.url, { similar, files: (seen.get(similar.url)?.files ?? new Set<string>()).add(file) });
    }
  }
  return [...seen.values()]
    .sort((a, b) => b.files.size - a.files.size || b.similar.number - a.similar.number)
    .slice(0, MAX_SIMILAR)
    .map(({ similar }) => similar);
}
