import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Files } from "./git.ts";
import { Accounts, nextId } from "./github/accounts.ts";
import { Codeload } from "./github/codeload.ts";
import { answerGraphql } from "./github/graphql.ts";
import { type Answer, bodyOf, listen, Refused, send, Violation } from "./github/http.ts";
import { freshRateLimit, rateLimitHeaders, spend } from "./github/rate-limit.ts";
import { Repository, type RepositoryOptions } from "./github/repository.ts";
import { answerRest } from "./github/rest.ts";

export interface GitHubRequest {
  method: string;
  /** With its query. */
  path: string;
  host: "api" | "codeload";
  authorization: string | undefined;
  headers: Record<string, string>;
  body: unknown;
}

/** "hang" never handles the request. "cut" handles it, then drops the connection halfway through the answer. */
type Interception = Answer | "hang" | "cut" | undefined;

const isGraphql = ({ method, path }) => method === "POST" && ["/graphql", "/api/graphql"].includes(path);

/** A local GitHub over real git repositories. It also answers below `/api/v3`, as an enterprise's server does. */
export async function startGitHub() {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-github-"));
  const world = { accounts: new Accounts(), codeload: new Codeload(), repositories: new Map() };
  let open = 0;

  async function answerTo(request: GitHubRequest): Promise<Answer> {
    try {
      if (request.host === "codeload") return world.codeload.answer(new URL(world.codeload.url + request.path));
      if (!request.headers["user-agent"]) throw new Violation("A User-Agent header is required", 403);
      const limited = spend(github.rateLimit, isGraphql(request));
      if (limited) return limited;
      if (isGraphql(request)) return await answerGraphql(world, request, github.violations);
      return answerRest(world, request, new URL(github.url + request.path));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error instanceof Violation) github.violations.push(`${request.method} ${request.path}: ${error.message}`);
      return error.answer;
    }
  }

  const serve = (host) => async (incoming, response) => {
    github.mostAtOnce = Math.max(github.mostAtOnce, ++open);
    response.once("close", () => open--);
    const { method, url: path, headers } = incoming;
    const request = { method, path, host, headers, authorization: headers.authorization, body: await bodyOf(incoming) };
    github.requests.push(request);
    const interception = await github.intercept?.(request);
    if (interception === "hang" || stopped) return;
    const answer = interception && interception !== "cut" ? interception : await answerTo(request);
    const limitHeaders = host === "api" && rateLimitHeaders(github.rateLimit, isGraphql(request));
    send(response, { ...answer, headers: { ...limitHeaders, ...answer.headers } }, interception === "cut");
  };

  let stopped = false;
  const [api, codeload] = await Promise.all([listen(serve("api")), listen(serve("codeload"))]);
  world.codeload.url = codeload.url;

  const github = {
    url: api.url,
    codeloadUrl: codeload.url,
    /** Of the user "reviewer", who may read and write everything. */
    token: world.accounts.addUser("reviewer"),
    app: world.accounts.app,
    /** Requests that break GitHub's published descriptions, or that the stand-in does not support. */
    violations: [] as string[],
    requests: [] as GitHubRequest[],
    /** Git runs synchronously, so requests overlap reliably only while `intercept` delays them. */
    mostAtOnce: 0,
    /** Change its properties; repositories keep this object. */
    limits: {
      diffFiles: 300,
      diffLines: 20_000,
      /** A diff past those two can also be a 500 or a 503. */
      diffRefusal: 406,
      patchBytes: 500_000,
      listedFiles: 3000,
      comparedFiles: 300,
      treeEntries: 100_000,
      blobTextBytes: 512_000,
    },
    rateLimit: freshRateLimit(),
    intercept: undefined as undefined | ((request: GitHubRequest) => Interception | Promise<Interception>),
    addUser: (login: string, access?: { repos?: string[]; readOnly?: boolean }) =>
      world.accounts.addUser(login, access),
    revoke: (token: string) => world.accounts.revoke(token),

    /** Replaces any repository of that name. */
    addRepository(fullName: string, files: Files = {}, options: RepositoryOptions = {}) {
      const sibling = [...world.repositories.values()].find(({ owner }) => fullName.startsWith(`${owner}/`));
      const home = {
        dir: mkdtempSync(join(folder, "repository-")),
        limits: github.limits,
        installationId: sibling?.installationId ?? nextId(),
      };
      const repo = new Repository(home, fullName, files, options);
      world.repositories.set(fullName.toLowerCase(), repo);
      return repo;
    },

    async stop() {
      stopped = true;
      await Promise.all([api.stop(), codeload.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return github;
}
