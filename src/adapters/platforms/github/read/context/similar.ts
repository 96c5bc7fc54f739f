import * as z from "zod";
import type { Diff } from "../../../../../engine/ingest/diff/types.ts";
import { mostSimilar, tellingPaths } from "../../../common/context.ts";
import type { PullReading } from "../pull.ts";
import { nodesOf } from "./threads.ts";

const MAX_PATHS = 5;

const pullSchema = z.object({ number: z.int(), title: z.string(), url: z.string(), merged: z.boolean() });
const historySchema = nodesOf(z.object({ associatedPullRequests: nodesOf(pullSchema) }));
const answerSchema = z.object({ repository: z.object({ object: z.record(z.string(), historySchema) }) });

type Similar = Omit<z.infer<typeof pullSchema>, "merged">;

export async function readSimilar({ requests, pull }: PullReading, diff: Diff): Promise<Similar[]> {
  const paths = tellingPaths(diff, MAX_PATHS);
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
  return mostSimilar(
    Object.values(repository.object).map((commits) =>
      commits
        .flatMap((commit) => commit.associatedPullRequests)
        .flatMap(({ merged, ...similar }) => (merged && similar.url !== pull.html_url ? similar : [])),
    ),
  );
}
