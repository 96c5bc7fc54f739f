/** MCP over standard input and output, for the repository that the agent works in. */
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import * as z from "zod";
import type { Assets } from "../../shared/assets.ts";
import { MEGABYTE } from "../../shared/bytes.ts";
import type { Store } from "../../shared/store.ts";
import { code, listed } from "../../shared/wording.ts";
import { mcpServer, type Workspace } from "../mcp/server.ts";
import type { Flags } from "./arguments.ts";
import { connectTo, serverOf } from "./connection.ts";
import { messageOf, refusal } from "./failure.ts";
import { findRepository } from "./git/repository.ts";
import { LastReview, openHome } from "./home.ts";
import { contentOf } from "./review.ts";
import { clearScratch } from "./scratch.ts";
import { hostsOf, pullRequestOf } from "./target.ts";

const SHAPE = {
  base: z
    .string()
    .optional()
    .describe("A branch or commit, such as `main`: read all that has changed since it, committed or not."),
  staged: z.boolean().optional().describe("Read only what is staged."),
  pr: z.string().optional().describe("A pull request: its number, `owner/repo#12`, `group/project!12` or its URL."),
  folder: z.string().optional().describe("The repository, if it is not the folder in which this server was started."),
};

/** As they are encoded. Decoded, they take about twice that. */
const FACTS_BYTES = 128 * MEGABYTE;

/** Facts go by a file's blob id, so those in memory can never be stale. The process has only one team. */
function keepingFacts(store: Store): Store {
  const decoded = new LRUCache<string, object>({ maxSize: FACTS_BYTES });
  return {
    ...store,
    open(team) {
      const session = store.open(team);
      return { ...session, cache: { ...session.cache, decoded } };
    },
  };
}

/** Answers give paths from the root, but an agent also has absolute ones, and those from its own folder. */
function pathFromRoot(file: string, folder: string, root: string): string {
  const found = [resolve(root, file), resolve(folder, file)].find((path) => existsSync(path));
  const path = found ? join(realpathSync(dirname(found)), basename(found)) : resolve(root, file);
  return relative(root, path).replaceAll(sep, "/");
}

export async function mcp(flags: Flags, assets: Assets): Promise<number> {
  const server = serverOf(flags);
  const store = keepingFacts(openHome());
  const connection = await connectTo(server, { store, assets }, flags.has("model"));
  const model = flags.has("model") ? "auto" : "off";
  // Calls share the scratch folders, and one thread would only slow both down.
  const inTurn = pLimit(1);
  let root = process.cwd();
  const workspace: Workspace<typeof SHAPE> = {
    about:
      "With no other argument it reads the working tree against HEAD, untracked files included. Paths start at the repository's root.",
    shape: SHAPE,
    open: ({ base, staged, pr, folder = "." }, work) =>
      inTurn(async () => {
        const given = Object.entries({ base, staged, pr }).flatMap(([name, value]) => (value ? [code(name)] : []));
        if (given.length > 1) throw refusal(`${listed(given)} each say what to read. Give one of them.`);
        const repository = await findRepository(resolve(folder));
        root = repository?.git.folder ?? process.cwd();
        if (pr) {
          const named = await pullRequestOf(pr, undefined, repository);
          return work(connection.withTokens(hostsOf(named)), { ...named, model });
        }
        if (!repository)
          throw refusal(`${code(resolve(folder))} is in no git repository. Give its path as \`folder\`.`);
        // An agent mends a finding and asks again before it commits, so a branch is read with its edits.
        const target = staged ? ({ kind: "staged" } as const) : ({ kind: "working-tree", since: base } as const);
        const content = await contentOf(target, repository, { note: console.error }, true).finally(clearScratch);
        return work(connection.client, { ...content, model });
      }),
    pathOf: (file, { folder = "." }) => pathFromRoot(file, resolve(folder), root),
    // So that `deep-review fix` and the other subcommands act on it.
    onReview: ({ id, stored }) =>
      new LastReview(store, root, server).set(stored === "no" ? null : id).catch(console.error),
    explain: messageOf,
  };
  const handle = serveStdio(() => mcpServer(McpServer, workspace));
  await once(process.stdin, "end");
  await inTurn(() => handle.close());
  return 0;
}
