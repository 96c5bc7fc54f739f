import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Files } from "./git.ts";
import { type Answer, bodyOf, listen, send } from "./github/http.ts";
import { Accounts } from "./gitlab/accounts.ts";
import { answerGraphql } from "./gitlab/graphql.ts";
import { Project } from "./gitlab/project.ts";
import { Refused, Violation } from "./gitlab/refused.ts";
import { answerRest } from "./gitlab/rest.ts";

/** As a self-managed GitLab may be, it is served below a path. */
const PREFIX = "/gitlab";

/** A local GitLab over real git repositories. */
export async function startGitLab() {
  const folder = mkdtempSync(join(tmpdir(), "deep-review-gitlab-"));
  const world = { accounts: new Accounts(), projects: new Map() };

  async function answerTo(request): Promise<Answer> {
    try {
      const url = new URL(gitlab.url + request.path);
      const viewer = world.accounts.viewerOf(request.headers);
      if (request.path === "/api/graphql") return await answerGraphql(world, viewer, request.body);
      return answerRest({ ...world, ...request, url, viewer });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error instanceof Violation) gitlab.violations.push(`${request.method} ${request.path}: ${error.message}`);
      return error.answer;
    }
  }

  let isStopped = false;
  const server = await listen(async (incoming, response) => {
    const { method, url, headers } = incoming;
    if (!url.startsWith(`${PREFIX}/`)) return send(response, { status: 404 });
    const request = { method, path: url.slice(PREFIX.length), headers, body: await bodyOf(incoming) };
    gitlab.requests.push(request);
    const interception = await gitlab.intercept?.(request);
    if (isStopped) return;
    send(
      response,
      interception && interception !== "cut" ? interception : await answerTo(request),
      interception === "cut",
    );
  });

  const gitlab = {
    url: server.url + PREFIX,
    /** Of the user "reviewer". Everyone is a Developer until a project's `roles` says otherwise. */
    token: world.accounts.tokenFor("reviewer"),
    accounts: world.accounts,
    /** Requests that no client should make: those that the stand-in does not know, and notes that act or link. */
    violations: [] as string[],
    requests: [],
    /** Change its properties. Without `marksOmissions` it is a release before 18.4. */
    limits: { patchBytes: 200_000, files: 1000, marksOmissions: true },
    /** May give an answer, or "cut" to handle the request and then drop the connection. */
    intercept: undefined,

    addProject(path: string, files: Files = {}, options = {}) {
      const home = { dir: mkdtempSync(join(folder, "project-")), url: gitlab.url, limits: gitlab.limits };
      const project = new Project({ ...home, accounts: world.accounts }, path, files, options);
      world.projects.set(path.toLowerCase(), project);
      return project;
    },

    async stop() {
      isStopped = true;
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return gitlab;
}
